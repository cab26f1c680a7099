import CodascopeBasics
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

  /// Adds a finding with a cause of its own, and keeps the order.
  mutating func add(_ cause: Cause, at node: Node?, offset: Int) {
    let place = occurrences.indices.partitionPoint { occurrences[$0].offset > offset }
    occurrences.insert(Occurrence(node: node, cause: causes.count, offset: offset), at: place)
    causes.append(cause)
    causes[causes.count - 1].count = 1
  }

  package mutating func addCaveat(_ text: String, reason: Reason = .unknown, in document: Document) {
    let cause = Cause(.caveat, [.text(text)]).about(owner: nil, property: nil, reason: reason)
    add(cause, at: document.nodeCount > 0 ? .root : nil, offset: document.bodyStart)
  }

  mutating func sortOccurrences() { occurrences.sort { $0.offset < $1.offset } }

  package mutating func remove(where isRemoved: (Cause) -> Bool) {
    let removed = causes.map(isRemoved)
    occurrences.removeAll { removed[Int($0.cause)] }
    for index in causes.indices where removed[index] { causes[index].count = 0 }
  }

  /// Puts strategy fixes, by cause, ahead of those that change the model.
  package mutating func addFixes(_ strategyFixes: [Int: [Fix]], hasSources: Bool) {
    for index in causes.indices {
      let verified = strategyFixes[index] ?? []
      causes[index].fixes =
        verified + ModelFixes(cause: causes[index], hasStrategyFix: !verified.isEmpty, hasSources: hasSources).fixes
    }
  }
}
