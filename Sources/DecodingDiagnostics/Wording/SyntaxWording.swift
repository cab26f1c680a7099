import CodascopeBasics
import JSONDocument

extension SyntaxFault.Cause {
  package var wording: (message: String, hint: String?) {
    let json5 = "only JSON5 allows this; set allowsJSON5"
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
    case .comment: ("JSON has no comments", "JSON5 allows // and /* */; set allowsJSON5")
    case .unclosedComment: ("this comment is never closed", nil)
    case .singleQuotes: ("JSON strings need double quotes, not single quotes", json5)
    case .curlyQuotes:
      ("JSON strings need straight quotes, not curly quotes", "an editor or chat app probably replaced them")
    case .severalValues:
      (
        "there are several top-level values",
        "JSONDecoder reads one value; with one record a line, decode each line by itself"
      )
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

extension SyntaxProblem {
  var wording: Wording {
    switch self {
    case .refused(let limit): Wording(.syntax, "the document is refused: \(limit.description)")
    case .fault(let cause): Wording(.syntax, "\(cause.wording.message)", hint: cause.wording.hint)
    }
  }
}
