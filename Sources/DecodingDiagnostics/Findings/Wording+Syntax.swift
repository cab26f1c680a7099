import CodascopeBasics
import JSONDocument

extension SyntaxFault.Cause {
  package var wording: (message: String, hint: String?) {
    let json5 = "only JSON5 allows this (--json5, allowsJSON5)"
    return switch self {
    case .empty: ("the document is empty", "a response with no body, such as a 204, has nothing to decode")
    case .markup:
      ("this is HTML or XML, not JSON", "a server or proxy probably sent an error page; check the HTTP status")
    case .codeFence: ("this is a Markdown code fence, not JSON", "remove the lines of backticks")
    case .gzip: ("this is gzip-compressed data, not JSON", "pass it through gunzip, or fetch it with curl --compressed")
    case .brokenEncoding: ("the text starts as UTF-16 or UTF-32 but is not valid in it", "save it as UTF-8")
    case .markedUTF32: ("JSONDecoder refuses little-endian UTF-32 with a byte order mark", "save it as UTF-8")
    case .notUTF8: ("these bytes are not UTF-8", "the file is binary or in another encoding; save it as UTF-8")
    case .tooDeepToDecode: ("nesting goes deeper than the 512 levels that JSONDecoder accepts", nil)
    case .truncated(.closingQuote): ("the text is truncated: it ends inside this string", "the body was cut off")
    case .truncated(let expecting):
      ("the text is truncated: it ends where \(expecting.wording) should follow", "the body was cut off")
    case .unclosedString:
      ("this string is never closed", "a closing quote is missing here or earlier, or the body was cut off")
    case .comment: ("JSON has no comments", "JSON5 allows // and /* */ (--json5, allowsJSON5)")
    case .unclosedComment: ("this comment is never closed", nil)
    case .singleQuotes: ("JSON strings need double quotes, not single quotes", json5)
    case .curlyQuotes:
      ("JSON strings need straight quotes, not curly quotes", "an editor or chat app probably replaced them")
    case .severalValues:
      ("there are several top-level values", "for one record a line, read it as JSON Lines (--lines)")
    case .missingComma: ("a comma is missing before this", nil)
    case .bareKey(let name): ("the key \(name) needs double quotes", json5)
    case .pythonLiteral(let word):
      (
        "\(word) is Python; JSON spells it \(word == "None" ? "null" : word.lowercased())",
        "write it with json.dumps rather than print or str"
      )
    case .nonFiniteNumber(let word): ("\(word) is not a JSON number", json5)
    case .unexpected(let found, let expecting): ("expected \(expecting.wording) but found \(found.jsonQuoted)", nil)
    }
  }

  /// Whether reading the text as JSON5 is worth a try.
  var isJSON5: Bool {
    switch self {
    case .comment, .singleQuotes, .bareKey, .nonFiniteNumber, .unexpected: true
    default: false
    }
  }
}

extension Expectation {
  fileprivate var wording: String {
    switch self {
    case .value: "a value"
    case .key: "a key in double quotes"
    case .colon: "a colon"
    case .commaOrBrace: "a comma or }"
    case .commaOrBracket: "a comma or ]"
    case .closingQuote: "a closing quote"
    case .hexDigits: "an escape with all its hex digits"
    case .end: "the end of the text"
    }
  }
}

extension Wording {
  /// What is wrong with the comma or token at `offset`, and the exact place.
  static func irregularity(at offset: Int, in document: Document) -> (message: String, hint: String, offset: Int) {
    let lazily = "JSONDecoder fails on it only if the model reads it"
    guard document.text[offset] != .comma else {
      return ("a trailing comma is not JSON", "JSONDecoder lets it pass, but most other parsers refuse it", offset)
    }
    guard document.text[offset] == .quote || document.text[offset] == .apostrophe else {
      return (document.text[offset] == .openBrace ? "a key is malformed" : "this number is malformed", lazily, offset)
    }
    guard let (flaw, place) = document.flaw(inStringAt: offset) else {
      return ("this string has an escape that JSONDecoder refuses", lazily, offset)
    }
    return switch flaw {
    case .notUTF8: ("this string has bytes that are not UTF-8", lazily, place)
    case .controlCharacter: ("this string has a raw control character, such as a line break or tab", lazily, place)
    case .badEscape: ("this string has an escape that JSON does not know", lazily, place)
    case .loneSurrogate: ("this string has half of a surrogate pair", lazily, place)
    }
  }
}
