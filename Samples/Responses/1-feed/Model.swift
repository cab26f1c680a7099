import Foundation

struct Feed: Codable {
  let title: String
  let items: [Item]
  let nextPage: URL?
}

struct Item: Codable {
  enum State: String, Codable {
    case draft, live
  }

  let id: Int
  let title: String
  let state: State
  let postedAt: Date
  let author: Author
  let tags: [String]
}

struct Author: Codable {
  let name: String
  let avatarURL: URL?
}
