import CodascopeBasics

/// What the scanner wanted when it stopped.
package enum Expectation: Sendable {
  case value, key, colon, commaOrBrace, commaOrBracket, closingQuote, hexDigits, end
}

/// Where and why a text is not JSON that `JSONDecoder` accepts.
package struct SyntaxFault: Sendable {
  package enum Cause: Hashable, Sendable {
    case empty, markup, codeFence, gzip, brokenEncoding, markedUTF32, notUTF8, tooDeepToDecode
    case truncated(Expectation)
    /// A raw line break inside a string that is never closed, or closed on a later line by accident.
    case unclosedString
    case comment, unclosedComment, singleQuotes, curlyQuotes, severalValues, missingComma
    case bareKey(String)
    case pythonLiteral(String)
    case nonFiniteNumber(String)
    case unexpected(String, Expectation)
  }

  package let offset: Int
  package let cause: Cause
  /// The record that it spoils, in JSON Lines.
  package let node: Node?
}

extension SyntaxFault {
  init(in text: Text, body: Int, at offset: Int, expecting: Expectation, node: Node?) {
    if expecting == .closingQuote {
      var end = text.count
      while end > offset, text[end - 1].isJSONSpace { end -= 1 }
      let isCutOff = text.firstOffset(of: .newline, in: offset..<end) == nil
      self.init(offset: offset, cause: isCutOff ? .truncated(expecting) : .unclosedString, node: node)
    } else if offset >= text.count {
      var end = text.count
      while end > body, text[end - 1].isJSONSpace { end -= 1 }
      self.init(offset: end, cause: end == body ? .empty : .truncated(expecting), node: node)
    } else {
      self.init(offset: offset, cause: Self.cause(in: text, at: offset, expecting: expecting), node: node)
    }
  }

  private static func cause(in text: Text, at offset: Int, expecting: Expectation) -> Cause {
    let byte = text[offset]
    if expecting == .hexDigits { return .unexpected(text.string(offset..<offset + 2), expecting) }
    if byte == UInt8(ascii: "<"), expecting == .value { return .markup }
    if text.has("```", at: offset) { return .codeFence }
    if byte == 0x1F, text[offset + 1] == 0x8B { return .gzip }
    if text.has("/*", at: offset) {
      return text.skipJSON5Space(from: offset) == offset ? .unclosedComment : .comment
    }
    if text.has("//", at: offset) || byte == UInt8(ascii: "#") { return .comment }
    if byte == .apostrophe { return .singleQuotes }
    if byte >= 0x80, text.scalarLength(at: offset) == 0 { return .notUTF8 }
    var end = offset + (byte >= 0x80 ? text.scalarLength(at: offset) : 1)
    while byte.isLetter || byte == .underscore, end < min(text.count, offset + 40),
      text[end].isNamePart
    {
      end += 1
    }
    let found = text.string(offset..<end)
    if ["“", "”", "‘", "’", "„"].contains(found) { return .curlyQuotes }
    let literals = ["true", "false", "null"]
    let startsValue = "{[\"-".utf8.contains(byte) || byte.isDigit || literals.contains(found)
    switch expecting {
    case .key where byte.isLetter || byte == .underscore: return .bareKey(found)
    case .value where ["True", "False", "None"].contains(found): return .pythonLiteral(found)
    case .value where end == text.count && literals.contains { $0.hasPrefix(found) }: return .truncated(.value)
    case _ where ["NaN", "Infinity", "nan", "inf"].contains(found): return .nonFiniteNumber(found)
    case .end where startsValue: return .severalValues
    case .commaOrBrace where byte == .quote, .commaOrBracket where startsValue: return .missingComma
    default: return .unexpected(found, expecting)
    }
  }
}
