import Foundation

struct Product: Decodable {
  let name: String
  let stock: Int
  let onSale: Bool

  enum CodingKeys: CodingKey {
    case name, stock, onSale
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    name = try container.decode(String.self, forKey: .name)
    stock = try container.coerceInt(forKey: .stock)
    onSale = try container.coerceBool(forKey: .onSale)
  }
}

extension KeyedDecodingContainer {
  func coerceInt(forKey key: Key) throws -> Int {
    if let number = try? decode(Int.self, forKey: key) { return number }
    let text = try decode(String.self, forKey: key)
    guard let number = Int(text) else {
      throw DecodingError.dataCorruptedError(forKey: key, in: self, debugDescription: "\(text) is not an integer")
    }
    return number
  }

  func coerceBool(forKey key: Key) throws -> Bool {
    if let flag = try? decode(Bool.self, forKey: key) { return flag }
    let number = try decode(Int.self, forKey: key)
    guard number == 0 || number == 1 else {
      throw DecodingError.dataCorruptedError(forKey: key, in: self, debugDescription: "\(number) is neither 0 nor 1")
    }
    return number == 1
  }
}
