import JSONDocument

/// Gathers findings, and groups those that have the same problem.
package struct FindingCollector {
  /// In order: a later check may leave alone what an earlier one has explained.
  private static let checks: [any Check] = [ErrorCheck(), InterruptionCheck()] + Warnings.checks + [UnreadKeyCheck()]

  package let document: Document
  /// The values that strategies apply to.
  var evidence: Evidence = Evidence()
  /// The values, and the objects that lack a key, that have an error.
  var faultyNodes: Set<Node> = []
  package private(set) var table: FindingTable = FindingTable()

  private let keepsErrors: Bool
  private var groups: [AnyHashable: Int] = [:]

  /// - Parameter keepsErrors: Whether each finding keeps the error that was thrown.
  package init(document: Document, keepsErrors: Bool = false) {
    self.document = document
    self.keepsErrors = keepsErrors
  }

  static func table(for decode: RecordedDecode, keepsErrors: Bool) -> FindingTable {
    var collector = FindingCollector(document: decode.document, keepsErrors: keepsErrors)
    for check in checks { check.run(on: decode, into: &collector) }
    collector.addDocumentFindings(of: decode)
    collector.evidence.dates += decode.dates.map(\.node)
    collector.evidence.coverage = decode.coverage
    collector.evidence.convertsKeys = decode.session.settings.convertsKeys
    collector.evidence.dateRules = decode.session.settings.dateRules
    return collector.finish()
  }

  /// The number of the problem's group.
  package mutating func group(for problem: some Problem) -> Int {
    if let known = groups[problem] { return known }
    groups[problem] = table.groups.count
    return addGroup(FindingGroup(problem))
  }

  package mutating func addGroup(_ group: FindingGroup) -> Int {
    table.groups.append(group)
    return table.groups.count - 1
  }

  package mutating func add(
    _ problem: some Problem, at node: Node?, offset: Int? = nil, detail: FindingTable.Detail? = nil,
    isThrown: Bool = false
  ) {
    add(toGroup: group(for: problem), at: node, offset: offset, detail: detail, isThrown: isThrown)
  }

  /// - Parameter offset: Where its caret goes, if not at the start of the value.
  package mutating func add(
    toGroup group: Int, at node: Node?, offset: Int? = nil, detail: FindingTable.Detail? = nil, isThrown: Bool = false
  ) {
    var detail = detail
    if !keepsErrors { detail?.error = nil }
    let offset = offset ?? node.map { document.range(of: $0).lowerBound } ?? 0
    let detailNumber = detail.flatMap { table.store($0) }
    table.occurrences.append(
      Occurrence(node: node, group: group, offset: offset, detail: detailNumber, isThrown: isThrown))
    countAgain(group)
  }

  /// For a note, which is listed once.
  mutating func countAgain(_ group: Int) { table.groups[group].count += 1 }

  mutating func setPopulation(_ population: Int?, ofGroup group: Int) { table.groups[group].population = population }

  package mutating func finish() -> FindingTable {
    table.occurrences.sort { $0.offset < $1.offset }
    table.evidence = evidence
    return table
  }
}

extension RecordedDecode {
  /// How many scalars reached the model.
  fileprivate var coverage: Int {
    (0..<document.nodeCount).count { usage[Node($0)].contains(.consumed) && !document.kind(of: Node($0)).isContainer }
  }
}
