import Foundation

enum Message: Decodable {
  case text(Text)
  case image(Image)

  enum CodingKeys: CodingKey {
    case type
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    switch try container.decode(String.self, forKey: .type) {
    case "text": self = .text(try Text(from: decoder))
    case "image": self = .image(try Image(from: decoder))
    case let type: throw UnknownType(name: type)
    }
  }
}

struct UnknownType: Error {
  let name: String
}

struct Text: Decodable {
  let body: String
}

struct Image: Decodable {
  let file: String
  let width: Int
}
