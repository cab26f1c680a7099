import Foundation

struct Page<Element: Codable>: Codable {
  let results: [Element]
  let totalCount: Int
}

struct Album: Codable {
  let id: UUID
  let title: String
  let releasedOn: Date
  let songs: [Song]
  let playsByCountry: [String: Int]
}

struct Song: Codable {
  let title: String
  let seconds: Int
  let isExplicit: Bool?
}
