import CodascopeBasics

/// Where a token ends and how it is spelled.
struct Token {
  let end: Int
  let spelling: Spelling

  static var unterminated: Token { Token(end: -1, spelling: .odd) }
  static func cutShort(atEscape offset: Int) -> Token { Token(end: -2 - offset, spelling: .odd) }

  @inline(__always) var isBroken: Bool { end < 0 }
  /// Where an escape meets the closing quote before it has all its digits.
  var shortEscapeOffset: Int? { end < -1 ? -2 - end : nil }
}

// Tokens end exactly where `JSONDecoder` ends them. It checks a token's content only when a model reads
// it, so malformed content is marked `odd` here rather than refused.
extension Text {
  @inline(__always)
  func skipSpace(from start: Int, json5: Bool) -> Int {
    if json5 { return skipJSON5Space(from: start) }
    var offset = start
    // A line break and its indentation are the usual case, and need no second look.
    if self[offset] == .newline { offset = skipIndentation(from: offset &+ 1) }
    while _slowPath(self[offset] <= .space) {
      guard self[offset].isJSONSpace else { break }
      offset = skipIndentation(from: offset &+ 1)
    }
    return offset
  }

  /// Indentation repeats, so branches that the processor can predict beat arithmetic that it must wait for.
  @inline(__always)
  private func skipIndentation(from start: Int) -> Int {
    var offset = start
    while word(at: offset) == UInt64(repeating: .space) { offset &+= 8 }
    if word(at: offset) & 0xFFFF_FFFF == 0x2020_2020 { offset &+= 4 }
    while self[offset] == .space { offset &+= 1 }
    return offset
  }

  /// The string whose opening quote is at `start`.
  @inline(__always)
  func string(from start: Int, quote: UInt8 = .quote, json5: Bool) -> Token {
    var offset = start &+ 1
    while true {
      let word = word(at: offset)
      let stops = word.stringStops(quote: quote)
      if stops != 0 {
        offset &+= stops.firstFlagged
        if _fastPath(self[offset] == quote) { return Token(end: offset &+ 1, spelling: .plain) }
        return restOfString(from: offset, quote: quote, json5: json5)
      }
      offset &+= 8
    }
  }

  @inline(never)
  private func restOfString(from start: Int, quote: UInt8, json5: Bool) -> Token {
    var offset = start
    var hasEscapes = false
    var isOdd = false
    var highBits = UInt64(0)
    while true {
      let word = word(at: offset)
      let stops = word.firstByte(equalTo: quote) | word.firstByte(equalTo: .backslash) | word.firstByte(below: .space)
      highBits |= word
      guard stops != 0 else {
        offset &+= 8
        continue
      }
      offset &+= stops.firstFlagged
      if self[offset] == quote { break }
      if self[offset] != .backslash {
        offset = offset + 1
        isOdd = true
      } else if let escape = escape(at: offset) {
        offset = offset &+ escape.length
        hasEscapes = true
      } else {
        let letter = self[offset + 1]
        let digits = letter == UInt8(ascii: "u") ? 4 : json5 && letter == UInt8(ascii: "x") ? 2 : 0
        if (0..<digits).contains(where: { self[offset + 2 + $0] == quote }) { return .cutShort(atEscape: offset) }
        offset = offset + 2 + digits
        isOdd = true
      }
      if offset >= count { return .unterminated }
    }
    isOdd = isOdd || (json5 && hasEscapes) || (highBits & .highBits != 0 && !UTF8Check.accepts(self[start..<offset]))
    return Token(end: offset &+ 1, spelling: isOdd ? .odd : hasEscapes ? .compound : .plain)
  }

  /// The well-formed escape whose backslash is at `offset`; a surrogate pair counts as one.
  @inline(__always)
  func escape(at offset: Int) -> (value: UInt32, length: Int)? {
    switch self[offset &+ 1] {
    case .quote, .backslash, .slash: return (UInt32(self[offset &+ 1]), 2)
    case UInt8(ascii: "n"): return (0x0A, 2)
    case UInt8(ascii: "t"): return (0x09, 2)
    case UInt8(ascii: "r"): return (0x0D, 2)
    case UInt8(ascii: "b"): return (0x08, 2)
    case UInt8(ascii: "f"): return (0x0C, 2)
    default:
      guard let first = codeUnit(at: offset) else { return nil }
      guard first & 0xF800 == 0xD800 else { return (first, 6) }
      guard first < 0xDC00, let second = codeUnit(at: offset &+ 6), second & 0xFC00 == 0xDC00 else { return nil }
      return (0x10000 &+ (first & 0x3FF) &<< 10 &+ second & 0x3FF, 12)
    }
  }

  /// The value of the `\u` escape at `offset`. Its four digits are read at once, as their kinds are hard to predict.
  @inline(__always)
  func codeUnit(at offset: Int) -> UInt32? {
    guard self[offset] == .backslash, self[offset &+ 1] == UInt8(ascii: "u") else { return nil }
    let digits = word(at: offset &+ 2) & 0xFFFF_FFFF
    let letters = (digits | UInt64(repeating: 0x20)).bytes(in: UInt8(ascii: "a")...UInt8(ascii: "f"))
    guard letters | digits.bytes(in: UInt8(ascii: "0")...UInt8(ascii: "9")) == 0x8080_8080 else { return nil }
    // The low half of a letter is nine less than its value. The first digit is the most significant.
    let values = UInt32(truncatingIfNeeded: (digits & 0x0F0F_0F0F) &+ (letters &>> 7) &* 9).byteSwapped
    let pairs = (values | values &>> 4) & 0x00FF_00FF
    return (pairs | pairs &>> 8) & 0xFFFF
  }

  @_transparent
  func number(from start: Int, json5: Bool) -> Token {
    let first = self[start] == .minus ? start &+ 1 : start
    var offset = skipDigits(from: first)
    var isValid = offset > first && (self[first] != .digitZero || offset == first &+ 1)
    var spelling = Spelling.plain
    if self[offset] == .period {
      let fraction = offset &+ 1
      offset = skipDigits(from: fraction)
      isValid = isValid && offset > fraction
      spelling = .compound
    }
    if _slowPath(self[offset].isExponentMark) {
      let sign = self[offset &+ 1]
      let exponent = offset &+ (sign == .plus || sign == .minus ? 2 : 1)
      offset = skipDigits(from: exponent)
      isValid = isValid && offset > exponent
      spelling = .compound
    }
    if _fastPath(isValid && (self[offset] == .comma || !continuesNumber(at: offset, json5: json5))) {
      return Token(end: offset, spelling: spelling)
    }
    while continuesNumber(at: offset, json5: json5) { offset &+= 1 }
    return Token(end: offset, spelling: .odd)
  }

  @inline(__always)
  private func continuesNumber(at offset: Int, json5: Bool) -> Bool {
    let byte = self[offset]
    return byte.isDigit || byte == .period || byte == .plus || byte == .minus
      || (json5 ? byte.isLetter : byte.isExponentMark)
  }

  @inline(__always)
  private func skipDigits(from start: Int) -> Int {
    var offset = start
    while true {
      let others = word(at: offset).firstNonDigit
      if others != 0 { return offset &+ others.firstFlagged }
      offset &+= 8
    }
  }

  /// The key at `start`, in any spelling that the dialect allows.
  @inline(__always)
  func key(from start: Int, json5: Bool) -> Token {
    if _fastPath(self[start] == .quote) { return string(from: start, json5: json5) }
    return json5 ? json5Key(from: start) : .unterminated
  }
}

extension UInt64 {
  /// Flags the first quote, backslash, control character or byte outside ASCII.
  @inline(__always)
  fileprivate func stringStops(quote: UInt8) -> UInt64 {
    let one = UInt64(repeating: 1)
    let quotes = (self ^ UInt64(repeating: quote)) &- one
    let backslashes = (self ^ UInt64(repeating: .backslash)) &- one
    return (quotes | backslashes | (self &- UInt64(repeating: .space)) | self) & .highBits
  }
}
