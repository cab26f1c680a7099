import Foundation

struct Parcel: Decodable {
  let code: String
  let status: Status
}

enum Status: Decodable {
  case shipped, delivered
  case other(String)

  init(from decoder: any Decoder) throws {
    switch try decoder.singleValueContainer().decode(String.self) {
    case "shipped": self = .shipped
    case "delivered": self = .delivered
    case let text: self = .other(text)
    }
  }
}
