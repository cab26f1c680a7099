import Foundation

struct Device: Decodable {
  let id: String
  let name: String
}
