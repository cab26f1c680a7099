import Foundation

struct Parcel: Decodable {
  let code: String
  let status: Status
}

enum Status: String, Decodable {
  case shipped, delivered
}
