import CodascopeBasics
import JSONDocument

/// Findings in compact form. What repeats is said once, in a `FindingGroup`; pointers, lines and quoted values are
/// read from the document when they are shown.
package struct FindingTable: Sendable {
  /// What differs between the findings of a group.
  package struct Detail: Codable, Sendable {
    /// For the gap in the message, such as a model's own words.
    var text: String?
    /// How `JSONDecoder` prints it, for the error that is thrown.
    package var foundationText: String?
    /// The node of the earlier error that it may follow from.
    var follows: Int?
    var error: (any Error)?

    private enum CodingKeys: CodingKey { case text, foundationText, follows }

    package init(text: String? = nil, follows: Node? = nil, error: (any Error)? = nil) {
      self.text = text
      self.follows = follows?.index
      self.error = error
    }

    /// Whether it is at most a text, which the findings of a group can share.
    fileprivate var isPlain: Bool { foundationText == nil && follows == nil && error == nil }
  }

  package var verdict: Verdict = .decodes
  package var groups: [FindingGroup] = []
  /// In document order.
  package var occurrences: [Occurrence] = []
  package var details: [Detail] = []
  package var readings: Readings = Readings()
  package var evidence: Evidence = Evidence()
  /// How many steps lead from the root to where coding paths start.
  package var pathStart: Int = 0

  package init() {}

  package func group(of occurrence: Occurrence) -> FindingGroup { groups[occurrence.group] }
  package func detail(of occurrence: Occurrence) -> Detail? { occurrence.detail.map { details[$0] } }

  package func count(of severity: Finding.Severity) -> Int {
    groups.reduce(0) { $0 + ($1.kind.severity == severity ? $1.count : 0) }
  }

  package func count(of kind: Finding.Kind) -> Int { groups.reduce(0) { $0 + ($1.kind == kind ? $1.count : 0) } }

  package var hasErrorsOrWarnings: Bool { count(of: .error) + count(of: .warning) > 0 }

  package func message(of occurrence: Occurrence, in document: Document) -> String {
    groups[occurrence.group].message.text { gap in
      switch gap {
      case .subject: groups[occurrence.group].subject.title(property: groups[occurrence.group].declaration?.property)
      case .value: occurrence.node.map(document.wording(ofValueAt:)) ?? "nothing"
      case .token: occurrence.node.map(document.wording(ofTokenAt:)) ?? ""
      case .detail: detail(of: occurrence)?.text ?? ""
      }
    }
  }

  /// The detail's number; nil if there is nothing in it.
  mutating func store(_ detail: Detail) -> Int? {
    if detail.isPlain, detail.text == nil { return nil }
    let isRepeat = detail.isPlain && details.last?.isPlain == true && details.last?.text == detail.text
    if !isRepeat { details.append(detail) }
    return details.count - 1
  }

  /// Adds a finding that is a group of its own, by default about the whole document.
  package mutating func add(
    _ problem: some Problem, at node: Node? = nil, in document: Document, detail: Detail? = nil, isThrown: Bool = false
  ) {
    let offset = node.map { document.range(of: $0).lowerBound } ?? document.bodyStart
    let occurrence = Occurrence(
      node: node ?? (document.nodeCount > 0 ? .root : nil), group: groups.count, offset: offset,
      detail: detail.flatMap { store($0) }, isThrown: isThrown)
    occurrences.insert(occurrence, at: occurrences.indices.partitionPoint { occurrences[$0].offset > offset })
    groups.append(FindingGroup(problem))
    groups[groups.count - 1].count = 1
  }

  /// Drops warnings and notes. Errors stay, whatever the test says.
  package mutating func remove(where isRemoved: (FindingGroup) -> Bool) {
    let removed = groups.map { $0.kind.severity != .error && isRemoved($0) }
    occurrences.removeAll { removed[$0.group] }
    for index in groups.indices where removed[index] { groups[index].count = 0 }
  }

  /// Puts strategy fixes, by group, ahead of those that change the model.
  package mutating func addFixes(_ strategyFixes: [Int: [Fix]], in document: Document) {
    for (index, finder) in RemedyFinder.all(for: self, in: document).enumerated() where groups[index].kind != .notRun {
      let group = groups[index]
      // Only the sources show whether there is an initial value, and a snippet for each alternative would bury the first.
      let remedy = finder.remedies.first { $0 != .useInitialValue }.flatMap { $0.hasSnippet(for: group) ? $0 : nil }
      groups[index].fixes =
        (strategyFixes[index] ?? [])
        + (remedy.map { [Fix(title: $0.title(for: group), swift: $0.snippet(for: group))] } ?? [])
    }
  }
}
