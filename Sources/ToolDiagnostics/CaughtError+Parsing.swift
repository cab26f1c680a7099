import CodascopeBasics
import DecodingDiagnostics
import Foundation

extension CaughtError {
  /// Reads Swift 6.3's `… Path: items[0].id. Debug description: …` and the older `keyNotFound(CodingKeys(…), …)`.
  package init(parsing printed: String) throws(UserFacingError) {
    // A log line that is itself a JSON string has its quotes escaped.
    let isEscaped = printed.contains("stringValue: \\\"") && !printed.contains("stringValue: \"")
    var rest = Substring(isEscaped ? printed.replacingOccurrences(of: "\\\"", with: "\"") : printed)
    let kinds: [Finding.Kind] = [.typeMismatch, .valueNotFound, .keyNotFound, .dataCorrupted]
    let mentions = kinds.compactMap { kind in rest.range(of: kind.rawValue).map { (kind: kind, range: $0) } }
    guard let (kind, head) = mentions.min(by: { $0.range.lowerBound < $1.range.lowerBound }) else {
      throw UserFacingError(
        "the text has no DecodingError with a path in it; localizedDescription never has one, so log the error itself")
    }
    self.init(kind: kind)
    rest = rest[head.upperBound...]
    if let context = rest.range(of: "codingPath: [") {
      readOlderForm(head: rest[..<context.lowerBound], rest[context.upperBound...])
    } else {
      readNewerForm(rest)
    }
  }

  private mutating func readOlderForm(head: Substring, _ rest: Substring) {
    if kind == .keyNotFound { missingKey = Self.keys(in: head).first?.key }
    let description = rest.range(of: "], debugDescription: ")
    path = Self.keys(in: rest[..<(description?.lowerBound ?? rest.endIndex)])
    var tail = description.map { rest[$0.upperBound...] } ?? ""
    text = tail.takeQuoted(by: "\"") ?? ""
  }

  /// Each `stringValue: "a", intValue: nil`; an index may also print as `_JSONKey(stringValue: "Index 0", intValue: 0)`.
  private static func keys(in text: Substring) -> [Step] {
    var rest = text
    var steps: [Step] = []
    while let label = rest.range(of: "stringValue: ") {
      rest = rest[label.upperBound...]
      guard let key = rest.takeQuoted(by: "\"") else { continue }
      let number = rest.prefix { $0 != ")" }.drop { !$0.isNumber }
      steps.append(Step(key: key, index: Int(number)))
    }
    return steps
  }

  private mutating func readNewerForm(_ whole: Substring) {
    let description = whole.range(of: "Debug description: ")
    var rest = whole[..<(description?.lowerBound ?? whole.endIndex)]
    if let description {
      let tail = whole[description.upperBound...].prefix { !$0.isNewline }
      text = String(tail[..<(tail.range(of: ". Underlying error")?.lowerBound ?? tail.endIndex)])
    }
    if kind == .keyNotFound, let start = rest.range(of: "Key '"),
      let end = rest[start.upperBound...].range(of: "' not found")
    {
      missingKey = String(rest[start.upperBound..<end.lowerBound])
    }
    guard let label = rest.range(of: "Path: ") else { return }
    rest = rest[label.upperBound...].prefix { !$0.isNewline }
    while let last = rest.last, last == " " || last == "." { rest.removeLast() }
    while let first = rest.first {
      if first == "." {
        rest.removeFirst()
      } else if first == "[" {
        let digits = rest.dropFirst().prefix { $0 != "]" }
        path.append(Step(key: String(digits), index: Int(digits)))
        rest = rest.dropFirst(digits.count + 2)
      } else if let key = rest.takeQuoted(by: "`") {
        path.append(Step(key: key, index: nil))
      } else {
        let key = rest.prefix { $0 != "." && $0 != "[" }
        path.append(Step(key: String(key), index: nil))
        rest = rest.dropFirst(key.count)
      }
    }
  }
}
