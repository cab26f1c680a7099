import Foundation

enum Leg: Decodable {
  case walk(Walk)
  case ride(Ride)

  enum CodingKeys: CodingKey {
    case type
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    switch try container.decode(String.self, forKey: .type) {
    case "walk": self = .walk(try Walk(from: decoder))
    case "ride": self = .ride(try Ride(from: decoder))
    case let other:
      throw DecodingError.dataCorruptedError(forKey: .type, in: container, debugDescription: "No leg is a \(other)")
    }
  }
}

struct Walk: Decodable {
  let metres: Int
}

struct Ride: Decodable {
  let line: String
  let departs: Date
  let platform: UInt8
  let stepFree: Bool
}
