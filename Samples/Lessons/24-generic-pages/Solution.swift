import Foundation

struct Page<Item: Decodable>: Decodable {
  let results: [Item]
  let nextPage: Int?
}

struct Recipe: Decodable {
  let title: String
  let minutes: Int
}
