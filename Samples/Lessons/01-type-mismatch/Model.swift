import Foundation

struct Order: Decodable {
  let number: String
  let lines: [Line]
}

struct Line: Decodable {
  let product: String
  let quantity: String
}
