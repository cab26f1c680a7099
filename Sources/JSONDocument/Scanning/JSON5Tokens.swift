import CodascopeBasics

// What `allowsJSON5` adds between and in place of JSON's tokens.
extension Text {
  /// Stops at the slash of a comment that never ends, which the scanner then refuses.
  func skipJSON5Space(from start: Int) -> Int {
    var offset = start
    while true {
      switch self[offset] {
      case .space, 0x09...0x0D, 0xA0:
        offset += 1
      case .slash where self[offset + 1] == .slash:
        while offset < count, self[offset] != .newline, self[offset] != .carriageReturn { offset += 1 }
      case .slash where self[offset + 1] == UInt8(ascii: "*"):
        guard let close = (offset + 2..<count).first(where: { has("*/", at: $0) }) else { return offset }
        offset = close + 2
      default:
        return offset
      }
    }
  }

  @inline(never)
  func json5Key(from start: Int) -> Token {
    if self[start] == .apostrophe { return string(from: start, quote: .apostrophe, json5: true) }
    var offset = start
    while let (scalar, length) = bareKeyScalar(at: offset) {
      let mayStart = self[offset] == .backslash || scalar == "$" || scalar == "_" || scalar.isKeyLetter
      guard offset > start || mayStart, scalar.continuesKey else { break }
      offset += length
    }
    return offset > start ? Token(end: offset, spelling: .odd) : .unterminated
  }

  private func bareKeyScalar(at offset: Int) -> (Unicode.Scalar, Int)? {
    let byte = self[offset]
    if byte == .backslash {
      if let unit = codeUnit(at: offset) { return Unicode.Scalar(unit).map { ($0, 6) } }
      guard has("\\x", at: offset), let high = self[offset + 2].hexValue, let low = self[offset + 3].hexValue else {
        return nil
      }
      return (Unicode.Scalar(high << 4 | low), 4)
    }
    if byte < 0x80 { return (Unicode.Scalar(byte), 1) }
    let length = scalarLength(at: offset)
    return string(offset..<offset + length).unicodeScalars.first.map { ($0, length) }
  }
}

extension Unicode.Scalar {
  fileprivate var isKeyLetter: Bool {
    if isASCII { return UInt8(value).isLetter }
    switch properties.generalCategory {
    case .uppercaseLetter, .lowercaseLetter, .titlecaseLetter, .modifierLetter, .otherLetter, .letterNumber: return true
    default: return false
    }
  }

  fileprivate var continuesKey: Bool {
    if isKeyLetter { return true }
    switch properties.generalCategory {
    case .nonspacingMark, .spacingMark, .decimalNumber, .connectorPunctuation: return true
    default: return self == "$" || self == "\\" || self == "\u{200C}" || self == "\u{200D}"
    }
  }
}
