import Foundation

struct Stock: Decodable {
  let featured: SKU
  let counts: [SKU: Int]
}

struct SKU: Decodable, Hashable {
  let code: String

  init(from decoder: any Decoder) throws {
    code = try decoder.singleValueContainer().decode(String.self)
  }
}

extension SKU: CodingKeyRepresentable {
  var codingKey: any CodingKey { code.codingKey }

  init?(codingKey: some CodingKey) {
    code = codingKey.stringValue
  }
}
