import Foundation

struct Product: Decodable {
  let name: String
  let stock: Int
  let onSale: Bool
}
