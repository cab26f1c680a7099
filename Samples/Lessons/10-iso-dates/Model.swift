import Foundation

struct Scan: Decodable {
  let place: String
  let time: Date
}
