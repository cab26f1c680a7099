import Foundation

struct Stock: Decodable {
  let featured: SKU
  let counts: [SKU: Int]
}

struct SKU: Decodable, Hashable {
  let code: String
}
