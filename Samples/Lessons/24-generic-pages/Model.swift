import Foundation

typealias Page<Item> = [Item]

struct Recipe: Decodable {
  let title: String
  let minutes: Int
}
