import Foundation

struct Cafe: Decodable {
  let name: String
  let street: String
  let city: String
}
