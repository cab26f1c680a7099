import Foundation
import JSONDocument

/// A `DecodingError` that was caught or logged elsewhere, reduced to what is needed to find its place.
package struct PrintedError: Sendable {
  private struct Step {
    let key: String
    /// An array's index, or a dictionary key that looks like a number.
    let index: Int?
  }

  private let kind: Finding.Kind
  private var path: [Step] = []
  private var missingKey: String?
  private var text: String = ""

  init(_ error: DecodingError) {
    kind = error.kind
    path = error.context?.codingPath.map { Step(key: $0.stringValue, index: $0.intValue) } ?? []
    missingKey = error.missingKey?.stringValue
    text = error.context?.debugDescription ?? ""
  }

  /// Reads Swift 6.3's `… Path: items[0].id. Debug description: …` and the older `keyNotFound(CodingKeys(…), …)`.
  package init(parsing printed: String) throws(Complaint) {
    // A log line that is itself a JSON string has its quotes escaped.
    let isEscaped = printed.contains("stringValue: \\\"") && !printed.contains("stringValue: \"")
    var rest = Substring(isEscaped ? printed.replacingOccurrences(of: "\\\"", with: "\"") : printed)
    let kinds: [Finding.Kind] = [.typeMismatch, .valueNotFound, .keyNotFound, .dataCorrupted]
    guard
      let (kind, head) = kinds.compactMap({ kind in rest.range(of: kind.rawValue).map { (kind, $0) } }).min(by: {
        $0.1.lowerBound < $1.1.lowerBound
      })
    else {
      throw Complaint(
        "the text has no DecodingError with a path in it; localizedDescription never has one, so log the error itself")
    }
    self.kind = kind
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
    text = Self.takeQuoted(from: &tail, by: "\"") ?? ""
  }

  /// Each `stringValue: "a", intValue: nil`; an index may also print as `_JSONKey(stringValue: "Index 0", intValue: 0)`.
  private static func keys(in text: Substring) -> [Step] {
    var (rest, steps) = (text, [Step]())
    while let label = rest.range(of: "stringValue: ") {
      rest = rest[label.upperBound...]
      guard let key = takeQuoted(from: &rest, by: "\"") else { continue }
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
      } else if let key = Self.takeQuoted(from: &rest, by: "`") {
        path.append(Step(key: key, index: nil))
      } else {
        let key = rest.prefix { $0 != "." && $0 != "[" }
        path.append(Step(key: String(key), index: nil))
        rest = rest.dropFirst(key.count)
      }
    }
  }

  private static func takeQuoted(from rest: inout Substring, by quote: Character) -> String? {
    guard rest.first == quote else { return nil }
    rest.removeFirst()
    var text = ""
    while let character = rest.popFirst(), character != quote {
      text.append(character == "\\" ? rest.popFirst() ?? character : character)
    }
    return text
  }

  /// The document's own findings, and this error at its place.
  package func verdict(in document: Document, at pointer: String) throws(Complaint) -> Verdict {
    var verdict = Verdict(document)
    let isPathless = path.isEmpty && text.hasPrefix(DecodingError.invalidJSONText.dropLast())
    guard document.faults.isEmpty || document.dialect.isLines else { return verdict }
    guard !isPathless else {
      throw Complaint(
        "the error has no usable path: JSONDecoder drops it when a number does not fit its type; give the model to find the value"
      )
    }
    let tops = document.dialect.isLines ? Array(document.children(of: .root)) : [.root]
    let routes = tops.compactMap { document.node(atPointer: pointer, from: $0) }.map { follow(from: $0, in: document) }
    guard let route = routes.first(where: { $0.left.isEmpty && fits($0.node, in: document) }) ?? routes.first else {
      throw Complaint("the document has nothing at \(pointer)")
    }
    // A read past the end of an array, or of an absent `super`, names a value that is not there.
    guard
      route.left.isEmpty || route.left.count == 1 && kind == .valueNotFound && document.kind(of: route.node).isContainer
    else {
      let step = route.left[0]
      let place = route.node == .root ? "the root" : document.pointer(of: route.node)
      throw Complaint(
        "the error's path does not fit this document: \(place) has no \(step.index.map { "index \($0)" } ?? "key \(step.key.jsonQuoted)")"
      )
    }
    var cause = Cause(
      kind,
      [
        .text(
          missingKey.map { "the key \($0.jsonQuoted) is missing" }
            ?? (text.isEmpty ? "the model refused this value" : text))
      ])
    cause.key = missingKey
    if let missingKey, let near = member(missingKey, of: route.node, in: document).flatMap(document.key) {
      cause.hint =
        near == missingKey
        ? "the key is here, so the error is from another response, or a key strategy renamed it"
        : "the object has \(near.jsonQuoted)"
    }
    var node = route.node
    if text == DateReader.iso8601FailureText, document.kind(of: node).isContainer {
      node = badDate(in: node, document) ?? node
      cause.hint =
        node == route.node
        ? "JSONDecoder leaves the date's own key out of this path"
        : "JSONDecoder leaves the date's own key out of the path; this is the likeliest value"
    }
    verdict.pathStart += Document.steps(ofPointer: pointer)?.count ?? 0
    verdict.readings.codingNames = route.names
    verdict.add([(cause, node, document.range(of: node).lowerBound)])
    return verdict
  }

  private func follow(from top: Node, in document: Document) -> (node: Node, left: [Step], names: [String: String]) {
    var (node, names) = (top, [String: String]())
    for (position, step) in path.enumerated() {
      let child =
        document.kind(of: node) == .array
        ? step.index.flatMap { document.child(of: node, at: $0) } : member(step.key, of: node, in: document)
      guard let child else { return (node, Array(path[position...]), names) }
      if let key = document.key(of: child), key != step.key { names[key] = step.key }
      node = child
    }
    return (node, [], names)
  }

  /// A path has keys as a strategy converted them, and conversions change only case and separators.
  private func member(_ key: String, of object: Node, in document: Document) -> Node? {
    guard document.kind(of: object) == .object else { return nil }
    return document.member(of: object, named: key)
      ?? document.children(of: object).first { document.key(of: $0)?.looseSpelling == key.looseSpelling }
  }

  /// Among records that all have the path, whether this one could have thrown the error.
  private func fits(_ node: Node, in document: Document) -> Bool {
    if let missingKey { return member(missingKey, of: node, in: document) == nil }
    let found: [Kind: String] = [
      .string: "a string", .number: "number", .array: "an array", .object: "a dictionary", .null: "null",
    ]
    return !text.contains("found ") || text.contains("found \(found[document.kind(of: node)] ?? "bool")")
  }

  private func badDate(in container: Node, _ document: Document) -> Node? {
    document.children(of: container).first {
      guard document.kind(of: $0) == .string, case let text = document.excerpt(of: $0, limit: 64).text else {
        return false
      }
      return text.count >= 8 && !PatternGuesser.patterns(for: text).isEmpty && DateReader.iso8601Date(from: text) == nil
    }
  }
}
