import Foundation

enum Message: Decodable {
  case text(Text)
  case image(Image)
  case location(Location)

  enum CodingKeys: CodingKey {
    case type
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    switch try container.decode(String.self, forKey: .type) {
    case "text": self = .text(try Text(from: decoder))
    case "image": self = .image(try Image(from: decoder))
    case "location": self = .location(try Location(from: decoder))
    case let type:
      throw DecodingError.dataCorruptedError(forKey: .type, in: container, debugDescription: "Unknown type \(type)")
    }
  }
}

struct Text: Decodable {
  let body: String
}

struct Image: Decodable {
  let file: String
  let width: Int
}

struct Location: Decodable {
  let latitude: Double
  let longitude: Double
}
