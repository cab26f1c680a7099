import CodascopeBasics

/// Cuts Swift into words and single symbols, and skips comments and strings. It is far quicker than the parser because
/// it gives up wherever the text alone does not say what a byte means.
struct SwiftLexer {
  enum Token {
    case word(Range<Int>)
    /// A name in backticks, without them.
    case quotedName(Range<Int>)
    case symbol(UInt8)
    case string
  }

  /// Thrown for text that may be a regular expression, is not ASCII outside strings and comments, or is left open.
  struct NeedsParser: Error {}

  private static let star: UInt8 = UInt8(ascii: "*")
  private static let pound: UInt8 = UInt8(ascii: "#")
  private static let backtick: UInt8 = UInt8(ascii: "`")
  /// Interpolations are skipped by recursion.
  private static let deepestInterpolation: Int = 20

  let text: [UInt8]
  private(set) var offset: Int = 0
  private var interpolationDepth: Int = 0

  init(_ text: [UInt8]) { self.text = text }

  /// Zero past the end.
  func byte(at offset: Int) -> UInt8 { offset < text.count ? text[offset] : 0 }

  /// Nil at the end of the text.
  mutating func next() throws(NeedsParser) -> Token? {
    while offset < text.count {
      let start = offset
      let first = text[start]
      offset += 1
      if first.isJSONSpace { continue }
      if first.isNamePart {
        while byte(at: offset).isNamePart { offset += 1 }
        return .word(start..<offset)
      }
      switch first {
      case .slash where byte(at: offset) == .slash:
        while offset < text.count, !isLineEnd(text[offset]) { offset += 1 }
      case .slash where byte(at: offset) == Self.star:
        try skipBlockComment()
      case .slash where mayOpenRegularExpression(at: start), 0x80..., 0,
        UInt8(ascii: "$") where isInName(start):
        throw NeedsParser()
      case .quote, Self.pound:
        return try stringOrPound(at: start)
      case Self.backtick:
        guard let end = text[offset...].firstIndex(of: Self.backtick) else { throw NeedsParser() }
        offset = end + 1
        return .quotedName(start + 1..<end)
      default:
        return .symbol(first)
      }
    }
    return nil
  }

  private func isLineEnd(_ byte: UInt8) -> Bool { byte == .newline || byte == .carriageReturn }

  /// A dollar sign usually starts a name such as `$0`, but may also stand inside one.
  private func isInName(_ place: Int) -> Bool { place > 0 && text[place - 1].isNamePart }

  /// A division has an operand straight before it, or a space after it. So has `/=`, after its second byte.
  private func mayOpenRegularExpression(at slash: Int) -> Bool {
    let before = slash > 0 ? text[slash - 1] : .space
    let followsOperand = before.isNamePart || before == UInt8(ascii: ")") || before == .closeBracket
    let isAssignment = byte(at: slash + 1) == UInt8(ascii: "=") && byte(at: slash + 2) == .space
    return before == Self.pound || !(followsOperand || isAssignment || byte(at: slash + 1).isJSONSpace)
  }

  private mutating func skipBlockComment() throws(NeedsParser) {
    offset += 1
    var depth = 1
    while depth > 0 {
      guard offset < text.count else { throw NeedsParser() }
      let opens = text[offset] == .slash && byte(at: offset + 1) == Self.star
      let closes = text[offset] == Self.star && byte(at: offset + 1) == .slash
      if opens { depth += 1 }
      if closes { depth -= 1 }
      offset += opens || closes ? 2 : 1
    }
  }

  private mutating func stringOrPound(at start: Int) throws(NeedsParser) -> Token {
    var pounds = 0
    while byte(at: start + pounds) == Self.pound { pounds += 1 }
    let opening = start + pounds
    guard byte(at: opening) == .quote else { return .symbol(Self.pound) }
    let quotes = has(3, .quote, at: opening) ? 3 : 1
    // `#"""#` is a raw string of one quote. A true multi-line string starts on the next line.
    guard quotes == 1 || isLineEnd(byte(at: opening + 3)) else { throw NeedsParser() }
    offset = opening + quotes
    while !(has(quotes, .quote, at: offset) && has(pounds, Self.pound, at: offset + quotes)) {
      guard offset < text.count, quotes == 3 || !isLineEnd(text[offset]) else { throw NeedsParser() }
      let isEscape = text[offset] == .backslash && has(pounds, Self.pound, at: offset + 1)
      offset += isEscape ? pounds + 2 : 1
      if isEscape, byte(at: offset - 1) == UInt8(ascii: "(") { try skipInterpolation() }
    }
    offset += quotes + pounds
    return .string
  }

  private func has(_ count: Int, _ wanted: UInt8, at start: Int) -> Bool {
    (start..<start + count).allSatisfy { byte(at: $0) == wanted }
  }

  private mutating func skipInterpolation() throws(NeedsParser) {
    guard interpolationDepth < Self.deepestInterpolation else { throw NeedsParser() }
    interpolationDepth += 1
    defer { interpolationDepth -= 1 }
    var parentheses = 1
    while parentheses > 0 {
      switch try next() {
      case nil: throw NeedsParser()
      case .symbol(UInt8(ascii: "(")): parentheses += 1
      case .symbol(UInt8(ascii: ")")): parentheses -= 1
      default: break
      }
    }
  }
}
