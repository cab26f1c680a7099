import CodascopeBasics
import Foundation
import JSONDocument

/// Hands single odd tokens to the system's `JSONDecoder`, so that its quirks are ours without being copied.
enum FoundationReader {
  /// Older Apple systems refuse them under `.iso8601`.
  static let acceptsFractionalSeconds: Bool = iso8601Date(from: "2001-01-01T00:00:00.5Z") != nil

  static func value<Value: Decodable>(_ type: Value.Type, token: Bytes, json5: Bool) -> Value? {
    guard !wouldTrap(type, token: token) else { return nil }
    let decoder = JSONDecoder()
    decoder.allowsJSON5 = json5
    // The brackets keep Foundation from reading past the end, and from guessing at an encoding.
    return try? decoder.decode([Value].self, from: Data("[ ".utf8) + token + "]".utf8).first
  }

  static func key(token: Bytes, json5: Bool, strategy: JSONDecoder.KeyDecodingStrategy = .useDefaultKeys) -> String? {
    let decoder = JSONDecoder()
    decoder.allowsJSON5 = json5
    decoder.keyDecodingStrategy = strategy
    return try? decoder.decode(OnlyKey.self, from: Data("{ ".utf8) + token + ":0}".utf8).name
  }

  static func camelCase(_ name: String) -> String {
    var name = name
    var token = [UInt8]()
    if let plain = name.withUTF8({ $0.plainCamelCase }) { return plain }
    token.appendJSON(name)
    return token.withUnsafeBufferPointer { key(token: $0, json5: false, strategy: .convertFromSnakeCase) } ?? name
  }

  static func iso8601Date(from text: String) -> Date? {
    let decoder = JSONDecoder()
    decoder.dateDecodingStrategy = .iso8601
    return try? decoder.decode(Date.self, from: Data(text.jsonQuoted.utf8))
  }

  /// `JSONDecoder` traps on a number that passes its checks but fails to convert.
  private static func wouldTrap(_ type: Any.Type, token: Bytes) -> Bool {
    guard type != String.self else { return false }
    let text = String(decoding: token, as: UTF8.self)
    let double = Double(text)
    let isHex = token.contains { $0 | 0x20 == UInt8(ascii: "x") }
    if type == Double.self || type == Float.self { return !isHex && double == nil }
    guard type != Decimal.self else { return false }
    // A large integer that is not plain digits goes through Decimal, which knows no hex and few exponents.
    guard let double else { return isHex || Decimal(string: text) == nil }
    guard double.magnitude >= 0x1p53 else { return false }
    guard isHex else { return Decimal(string: text) == nil }
    let digits = text.drop { $0 != "x" && $0 != "X" }.dropFirst()
    func fits<Integer: FixedWidthInteger>(_: Integer.Type) -> Bool {
      Integer((double < 0 ? "-" : "") + digits, radix: 16) != nil
    }
    return (type as? any FixedWidthInteger.Type).map { !fits($0) } ?? false
  }

  private struct OnlyKey: Decodable {
    let name: String?

    init(from decoder: any Decoder) throws {
      name = try decoder.container(keyedBy: PathKey.self).allKeys.first?.stringValue
    }
  }
}
