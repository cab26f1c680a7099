/// Documents full of the spellings on which decoders differ.
extension Seeded {
  package static let keys: [String] = [
    "a", "b", "id", "user_id", "userId", "image_URL", "is_3d", "a_2fa", "line_1", "_x_", "1", "2", "é", "e\u{301}",
    "\\u0061", "super",
    "a/b~", "", "K", "\u{212A}", "kebab-key", String(repeating: "long_", count: 30),
  ]

  private static let numbers: [String] = [
    "0", "-0", "1", "-1", "255", "256", "88.0", "88.01", "1e2", "100e-2", "1e-400", "1e309", "0e1", "0.00e1", "-0.0",
    "1e39", "1e-46", "1E+2",
    "9223372036854775807", "9223372036854775808", "-9223372036854775808", "18446744073709551615", "9007199254740993",
    "9007199254740993.5", "0.99999999999999999", "16777217", "1741600800", "0.000000000000000000000000000001", "1e127",
    "1e128",
  ]

  private static let strings: [String] = [
    "", "a", "naïve 東京 🙂", "line\\nbreak \\\"q\\\" \\\\ \\/", "\\ud83d\\ude42", "\\u0000", "NaN", "inf", "-inf", "QUJD",
    "QQ==", "QQ", "====",
    "https://example.com/a b", "http://[", "3F2B8C1E-7A40-4D59-9B16-0C5E2A7D8F31",
    "3f2b8c1e-7a40-4d59-9b16-0c5e2a7d8f3g",
    "2024-12-14T10:00:00Z", "2024-02-30T10:00:00Z", "2024-12-14T10:00:00.123+08:00", "2024-1-2T3:4:5Z", "2024-12-14",
    "2024-12-14 10:00:00", "12",
  ]

  package mutating func json(depth: Int = 3, malformed: Bool = false, json5: Bool = false) -> String {
    let space = pick(
      ["", "", " ", "\n  ", "\r\n\t", String(repeating: " ", count: 11)] + (json5 ? ["/* c */", "// c\n"] : []))
    switch number(depth == 0 ? 0...5 : 0...11) {
    case 0: return pick(["null", "true", "false"])
    case 1, 2:
      if malformed, chance(10) { return pick(["01", "-", "1.", "-.5", "1e", "1.2.3", "1-2"]) }
      if json5, chance(30) { return pick(["+1", ".5", "5.", "0xFF", "-0x10", "Infinity", "-Infinity", "NaN", "Nope"]) }
      return chance(60) ? pick(Self.numbers) : decimal()
    case 3...5:
      if malformed, chance(10) { return pick([#""\ud800""#, #""\q""#, "\"a\tb\"", #""\uZZZZ""#]) }
      return json5 && chance(30) ? pick([#"'a"b'"#, #"'it\'s'"#, #""\x41""#, "'a\\\nb'"]) : "\"\(pick(Self.strings))\""
    case 6...8:
      let elements = (0..<number(0...4)).map { _ in space + json(depth: depth - 1, malformed: malformed, json5: json5) }
      return "[" + elements.joined(separator: ",") + (malformed && chance(5) ? "," : "") + space + "]"
    default:
      let members = (0..<number(0...6)).map { _ in
        let key =
          json5 && chance(30)
          ? pick(["a", "$b", "'id'", "é", "user_id"]) : malformed && chance(2) ? #""\q""# : "\"\(pick(Self.keys))\""
        return space + key + pick(["", " "]) + ":" + space + json(depth: depth - 1, malformed: malformed, json5: json5)
      }
      return "{" + members.joined(separator: ",") + space + "}"
    }
  }

  package mutating func decimal() -> String {
    let whole = chance(30) ? "0" : String(number(1...9)) + digits(number(0...12))
    let fraction = chance(80) ? "." + String(repeating: "0", count: pick([0, 0, 0, 5])) + digits(number(1...17)) : ""
    return pick(["", "-"]) + whole + fraction
      + (chance(25) ? pick(["e", "E-", "e+", "e-"]) + String(number(0...35)) : "")
  }

  /// With one to three bytes changed, added or removed, or cut short.
  package mutating func mutated(_ text: String) -> [UInt8] {
    var bytes = Array(text.utf8)
    for _ in 0..<number(1...3) where !bytes.isEmpty {
      let place = number(0...bytes.count - 1)
      let byte = pick(Array("{}[],:\"\\ 0-e.'/ut".utf8) + [0xFF, 0xC3, 0x01])
      switch number(0...9) {
      case 0: bytes.removeLast(bytes.count - place)
      case 1...3: bytes.remove(at: place)
      case 4...6: bytes.insert(byte, at: place)
      default: bytes[place] = byte
      }
    }
    return bytes
  }
}
