import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument

/// One finding of a saved report, less the parts that repeat in every finding of its group.
struct SavedFinding: Decodable {
  let kind: String
  let severity: String?
  let key: String?
  let pointer: String?
  let record: Int?
  let message: String
  let hint: String?
  let count: Int?
  let isThrown: Bool?
  let follows: String?

  /// A kind that a later version has added keeps its name and severity.
  var knownKind: Finding.Kind {
    Finding.Kind(rawValue: kind) ?? Finding.Kind(kind, severity.flatMap(Finding.Severity.init) ?? .note)
  }
}

/// Puts the findings of a saved report at their places in a document, and groups them as the run that wrote it did.
struct SavedFindingPlacer {
  /// What the findings of one group have in common. The format does not name groups.
  private struct SavedProblem: Problem {
    let kind: Finding.Kind
    let key: String?
    let hint: String?
    /// The message up to where it quotes the document.
    let messageStart: Substring
    /// Of the texts of the declaration and the fixes.
    let digests: [Digest?]

    var wording: Wording { Wording(kind, "\(.detail)", hint: hint, key: key) }
  }

  private struct Place: Hashable {
    let kind: Finding.Kind
    let node: Node
    /// Only caveats share a kind and a place. Others may have been worded by another version.
    let message: String?

    init(kind: Finding.Kind, node: Node?, message: @autoclosure () -> String) {
      self.kind = kind
      self.node = node ?? .root
      self.message = kind == .caveat ? message() : nil
    }
  }

  private let report: Document
  private let reader: NodeReader
  private let document: Document
  private var collector: FindingCollector
  private var resolver: PointerResolver
  /// What needs no model is found afresh.
  private let foundAfresh: Set<Place>
  private var groups: [SavedProblem: Int] = [:]
  private var strayCount: Int = 0

  init(from report: Document, onto document: Document) {
    self.report = report
    self.document = document
    reader = NodeReader(report)
    resolver = PointerResolver(document: document)
    collector = FindingCollector(document: document)
    collector.addDocumentFindings()
    let fresh = collector.table
    foundAfresh = Set(
      fresh.occurrences.map {
        Place(kind: fresh.group(of: $0).kind, node: $0.node, message: fresh.message(of: $0, in: document))
      })
  }

  /// - Parameter entry: A finding in the report.
  mutating func place(_ entry: Node) {
    guard let saved = try? reader.decode(SavedFinding.self, at: entry) else { return }
    let (node, isExact) = resolver.node(at: saved.pointer ?? "", record: saved.record)
    guard !foundAfresh.contains(Place(kind: saved.knownKind, node: node, message: saved.message)) else { return }
    if !isExact { strayCount += 1 }
    let text = saved.message + (isExact ? "" : " (at \(saved.pointer ?? ""), which this file lacks)")
    let earlier = saved.follows.flatMap { resolver.node(at: $0, record: saved.record).node }
    collector.add(
      toGroup: group(of: saved, entry: entry, at: node), at: node, detail: .init(text: text, follows: earlier),
      isThrown: saved.isThrown == true)
  }

  private mutating func group(of saved: SavedFinding, entry: Node, at node: Node?) -> Int {
    let kind = saved.knownKind
    let quotes =
      kind.severity == .note ? nil : node.map { [document.wording(ofValueAt: $0), document.wording(ofTokenAt: $0)] }
    let quote = quotes?.lazy.compactMap { saved.message.range(of: $0, options: [.backwards, .literal]) }.first
    let declaration = report.member(of: entry, named: "declaration")
    let fixes = report.member(of: entry, named: "fixes")
    let problem = SavedProblem(
      kind: kind, key: saved.key, hint: saved.hint,
      messageStart: saved.message[..<(quote?.lowerBound ?? saved.message.endIndex)],
      digests: [declaration, fixes].map { $0.map { Digest(report.text[report.range(of: $0)]) } })
    if let known = groups[problem] { return known }

    var group = FindingGroup(problem)
    group.declaration = declaration.flatMap { try? reader.decode(Declaration.self, at: $0) }
    group.fixes = fixes.flatMap { try? reader.decode([Fix].self, at: $0) } ?? []
    // A note is listed once, however many places it stands for.
    if kind.severity == .note, let count = saved.count, (1...Limit.maximumSize).contains(count) {
      group.count = count - 1
    }
    let number = collector.addGroup(group)
    groups[problem] = number
    return number
  }

  mutating func finish() -> FindingTable {
    var table = collector.finish()
    table.pathStart = document.dialect.isLines ? 1 : 0
    if strayCount > 0 { table.add(ToolCaveat.findingsWithoutPlace(count: strayCount), in: document) }
    return table
  }
}
