import Foundation
import JSONDocument

/// Findings in compact form. What repeats is said once, in a `Cause`; pointers, lines and quoted values are
/// read from the document when they are shown.
package struct Verdict: Sendable {
  package var causes: [Cause] = []
  /// In document order.
  package var occurrences: [Occurrence] = []
  /// Texts that differ between occurrences of one cause, such as a model's own messages.
  package var details: [String] = []
  package var readings: Readings = Readings()
  /// How many steps lead from the root to where coding paths start.
  package var pathStart: Int = 0

  package init() {}

  package func cause(of occurrence: Occurrence) -> Cause { causes[Int(occurrence.cause)] }

  package func count(of severity: Finding.Severity) -> Int {
    causes.reduce(0) { $0 + ($1.kind.severity == severity ? $1.count : 0) }
  }

  package func message(of occurrence: Occurrence, in document: Document) -> String {
    let cause = cause(of: occurrence)
    return cause.message.reduce(into: "") { text, part in
      switch part {
      case .text(let literal): text += literal
      case .value: text += occurrence.node.map { Wording.value(at: $0, in: document) } ?? "nothing"
      case .token: text += occurrence.node.map { Wording.token(at: $0, in: document) } ?? ""
      case .detail: text += occurrence.detail >= 0 ? details[Int(occurrence.detail)] : ""
      }
    }
  }

  /// Values that the model asked for as dates: first those that failed, then those that did not.
  package func dateNodes(limit: Int) -> [Node] {
    occurrences.lazy.filter { causes[Int($0.cause)].reason == .date }.prefix(limit).compactMap(\.node)
      + readings.dates.prefix(limit).map { Node($0.node) }
  }

  /// Adds findings that each have a cause of their own, and keeps the order.
  package mutating func add(_ findings: [(cause: Cause, node: Node?, offset: Int)]) {
    for var finding in findings {
      finding.cause.count = max(1, finding.cause.count)
      occurrences.append(Occurrence(node: finding.node, cause: causes.count, offset: finding.offset))
      causes.append(finding.cause)
    }
    sortOccurrences()
  }

  package mutating func addCaveat(_ text: String, in document: Document) {
    add([(Cause(.caveat, [.text(text)]), document.nodeCount > 0 ? .root : nil, document.bodyStart)])
  }

  mutating func sortOccurrences() { occurrences.sort { $0.offset < $1.offset } }

  package mutating func remove(kinds: Set<Finding.Kind>) {
    let removed = causes.map { kinds.contains($0.kind) }
    occurrences.removeAll { removed[Int($0.cause)] }
    for index in causes.indices where removed[index] { causes[index].count = 0 }
  }

  /// Puts strategy fixes, by cause, ahead of those that change the model.
  package mutating func addFixes(_ strategyFixes: [Int: [Fix]]) {
    for index in causes.indices {
      let verified = strategyFixes[index] ?? []
      causes[index].fixes = verified + ModelFixes(cause: causes[index], hasStrategyFix: !verified.isEmpty).fixes
    }
  }
}

/// One finding.
package struct Occurrence: BitwiseCopyable, Sendable {
  private let index: Int32
  package let cause: Int32
  /// Where its caret goes.
  package let offset: UInt32
  fileprivate let detail: Int32

  init(node: Node?, cause: Int, offset: Int, detail: Int = -1) {
    index = Int32(node?.index ?? -1)
    self.cause = Int32(cause)
    self.offset = UInt32(offset)
    self.detail = Int32(detail)
  }

  /// Nil for a fault in a text that has no value at all.
  package var node: Node? { index < 0 ? nil : Node(Int(index)) }
}

/// What a group of findings has in common.
package struct Cause: Codable, Sendable {
  package enum Part: Codable, Sendable {
    case text(String)
    /// The value with its kind, as in `the string "41"`, or just as it is spelled.
    case value, token
    case detail
  }

  /// Where a model declares what it asked for.
  package struct Declaration: Codable, Sendable {
    package let file: String
    package let line: Int
    package let text: String
    package let property: String?

    package init(file: String, line: Int, text: String, property: String?) {
      self.file = file
      self.line = line
      self.text = text
      self.property = property
    }
  }

  package let kind: Finding.Kind
  package var message: [Part]
  package var hint: String?
  package var reason: Reason = .unknown
  /// The missing key.
  package var key: String?
  /// The type that asked, the key it asked by, and the type it asked for.
  package var owner: String?
  package var property: String?
  package var expected: String?
  /// Whether the value is an element of the property, rather than the property itself.
  var isElement: Bool = false
  var isOptional: Bool = false
  package var count: Int = 0
  /// How many values of the owner's type the document has.
  package var population: Int?
  /// How `JSONDecoder` prints the first of them.
  package var foundationText: String?
  package var declaration: Declaration?
  package var fixes: [Fix] = []
  /// The name of the lesson that explains it.
  package var lesson: String?

  init(_ kind: Finding.Kind, _ message: [Part], hint: String? = nil) {
    self.kind = kind
    self.message = message
    self.hint = hint
  }

  /// Adds the declaration, and calls the property by its Swift name where that is not its key.
  package mutating func declare(_ declaration: Declaration) {
    self.declaration = declaration
    guard let owner, let property, let name = declaration.property, name != property else { return }
    message = message.map { part in
      guard case .text(let text) = part else { return part }
      return .text(text.replacingOccurrences(of: "\(owner).\(property)", with: "\(owner).\(name)"))
    }
  }

  /// "the same in 37 of 120 items", if there is more than one.
  package var repetition: String? {
    guard count > 1 else { return nil }
    guard let population, population >= count, !isElement else { return "the same in \(count.grouped) places" }
    return "the same in \(count.grouped) of \(population.grouped) items"
  }
}

/// What each node was read as.
package struct Readings: Sendable {
  package struct Instant: BitwiseCopyable, Sendable {
    let node: Int
    let seconds: Double
  }

  /// By node; empty if they were not kept.
  package var marks: [Mark] = []
  /// In document order.
  package var dates: [Instant] = []
  package var typeNames: [String] = []
  /// The model's spelling of members whose key a strategy changed, by the document's spelling.
  package var codingNames: [String: String] = [:]
  /// The objects whose keys no strategy touches, in document order.
  package var dictionaries: [Int32] = []

  package func typeName(of node: Node) -> String? {
    guard node.index < marks.count, case let mark = marks[node.index], mark.type > 0 else { return nil }
    return typeNames[mark.type - 1] + (mark.contains(.optional) ? "?" : "")
  }

  package func date(at node: Node) -> Date? {
    let index = dates.indices.partitionPoint { dates[$0].node >= node.index }
    return index < dates.count && dates[index].node == node.index
      ? Date(timeIntervalSinceReferenceDate: dates[index].seconds) : nil
  }

  /// Whether the model finished with the parent and never asked for this member.
  package func isUnread(_ node: Node, in parent: Node) -> Bool {
    node.index < marks.count && marks[node.index].isEmpty && marks[parent.index].wasReadToTheEnd
  }

  package func codingName(of member: Node, in parent: Node, _ document: Document) -> String? {
    guard let key = document.key(of: member) else { return nil }
    guard let converted = codingNames[key] else { return key }
    let index = dictionaries.indices.partitionPoint { dictionaries[$0] >= parent.index }
    return index < dictionaries.count && dictionaries[index] == parent.index ? key : converted
  }
}

extension Mark {
  var wasReadToTheEnd: Bool { contains(.keyed) && !contains(.unfinished) }
}
