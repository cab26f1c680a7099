import CodascopeBasics
import Foundation
import JSONDocument

/// A `DecodingError` that was caught or logged elsewhere, reduced to what is needed to find its place.
package struct CaughtError: Sendable {
  package struct Step: Sendable {
    package let key: String
    /// An array's index, or a dictionary key that looks like a number.
    package let index: Int?

    package init(key: String, index: Int?) {
      self.key = key
      self.index = index
    }
  }

  enum Hint: Hashable {
    case keyIsPresent
    case similarKey(String)
    case dateKeyLeftOut(isGuessed: Bool)
  }

  struct Place {
    var node: Node
    var hint: Hint?
    /// The path's spelling of the keys that a strategy changed.
    let codingNames: [String: String]
  }

  package let kind: Finding.Kind
  package var path: [Step] = []
  /// False for a form that leaves the path out.
  package var hasPath: Bool = true
  package var missingKey: String?
  /// Its debug description.
  package var text: String = ""
  private var error: DecodingError?

  package init(kind: Finding.Kind) { self.kind = kind }

  init(_ error: DecodingError) {
    kind = error.kind
    path = error.context?.codingPath.map { Step(key: $0.stringValue, index: $0.intValue) } ?? []
    missingKey = error.missingKey?.stringValue
    text = error.context?.debugDescription ?? ""
    self.error = error
  }

  package var isPlaceKnown: Bool { hasPath && (!path.isEmpty || !says(DecodingError.invalidJSONText)) }

  /// A pasted text may have been wrapped, or have lost its full stop.
  private func says(_ words: String) -> Bool { text.looseSpelling.contains(words.filter { $0 != "." }.looseSpelling) }

  /// The document's own findings, and this error at its place.
  package func table(in document: Document, at pointer: String) throws(UserFacingError) -> FindingTable {
    var table = FindingTable(document)
    guard document.faults.isEmpty || document.dialect.isLines else { return table }
    let tops = document.values(atPointer: pointer)
    guard !tops.isEmpty else { throw UserFacingError("the document has nothing at \(pointer)") }
    let place = try place(from: tops, in: document)
    table.verdict = .fails
    table.pathStart += Document.steps(ofPointer: pointer)?.count ?? 0
    table.readings.codingNames = place.codingNames
    let detail = FindingTable.Detail(text: text.isEmpty ? "the model refused this value" : text, error: error)
    let problem = UnexplainedError(kind: kind, missingKey: missingKey, hint: place.hint)
    table.add(problem, at: place.node, in: document, detail: detail, isThrown: true)
    return table
  }

  /// Where the path leads from the first of `tops` that could have thrown the error. There must be at least one.
  func place(from tops: [Node], in document: Document) throws(UserFacingError) -> Place {
    // Where there is only one object, a missing key can be missing from no other.
    guard isPlaceKnown || missingKey != nil && document.containerCount == 1 else {
      let reason = hasPath ? "JSONDecoder drops it when a number does not fit its type" : "this message leaves it out"
      throw UserFacingError("the error has no usable path: \(reason); give the model to find the value")
    }
    let routes = tops.map { follow(from: $0, in: document) }
    let route = routes.first { $0.left.isEmpty && fits($0.node, in: document) } ?? routes[0]
    // A read past the end of an array, or of an absent `super`, names a value that is not there.
    let namesGap = route.left.count == 1 && kind == .valueNotFound && document.kind(of: route.node).isContainer
    if let step = route.left.first, !namesGap {
      let place = route.node == .root ? "the root" : document.pointer(of: route.node)
      let missing = step.index.map { "index \($0)" } ?? "key \(step.key.jsonQuoted)"
      throw UserFacingError("the error's path does not fit this document: \(place) has no \(missing)")
    }
    var place = Place(node: route.node, codingNames: route.names)
    if let missingKey, let near = member(missingKey, of: route.node, in: document).flatMap(document.key) {
      place.hint = near == missingKey ? .keyIsPresent : .similarKey(near)
    }
    if says(DateReader.iso8601FailureText), document.kind(of: route.node).isContainer {
      place.node = badDate(in: route.node, document) ?? route.node
      place.hint = .dateKeyLeftOut(isGuessed: place.node != route.node)
    }
    return place
  }

  private func follow(from top: Node, in document: Document) -> (node: Node, left: [Step], names: [String: String]) {
    var node = top
    var names: [String: String] = [:]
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
    return !says("found") || says("found \(document.kind(of: node).foundationName)")
  }

  private func badDate(in container: Node, _ document: Document) -> Node? {
    document.children(of: container).first {
      guard document.kind(of: $0) == .string else { return false }
      let text = document.excerpt(of: $0, limit: 64).text
      return text.count >= 8 && !PatternGuesser.patterns(for: text).isEmpty && DateReader.iso8601Date(from: text) == nil
    }
  }
}
