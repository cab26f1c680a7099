import Foundation

struct Device: Decodable {
  let id: UUID
  let name: String
}
