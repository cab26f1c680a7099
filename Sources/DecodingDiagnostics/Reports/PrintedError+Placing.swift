import CodascopeBasics
import Foundation
import JSONDocument

extension PrintedError {
  /// The document's own findings, and this error at its place.
  package func verdict(in document: Document, at pointer: String) throws(Complaint) -> Verdict {
    var verdict = Verdict(document)
    let isPathless = path.isEmpty && text.hasPrefix(DecodingError.invalidJSONText.dropLast())
    guard document.faults.isEmpty || document.dialect.isLines else { return verdict }
    guard !isPathless else {
      throw Complaint(
        "the error has no usable path: JSONDecoder drops it when a number does not fit its type; "
          + "give the model to find the value"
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
      let missing = step.index.map { "index \($0)" } ?? "key \(step.key.jsonQuoted)"
      throw Complaint("the error's path does not fit this document: \(place) has no \(missing)")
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
    verdict.add(cause, at: node, offset: document.range(of: node).lowerBound)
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
    return !text.contains("found ") || text.contains("found \(document.kind(of: node).foundationName)")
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
