import CodascopeBasics
import JSONDocument

/// Gathers occurrences under their causes, and adds the findings that need no model.
struct VerdictBuilder {
  let document: Document
  /// Members that lose to an earlier one only after their keys are converted may be added here.
  var duplicates: [Node] = []
  private(set) var verdict: Verdict = Verdict()
  private var named: [String: Int] = [:]
  private var owners: [Int: Node] = [:]

  init(document: Document) { self.document = document }

  mutating func addCause(_ cause: Cause, ownedBy owner: Node? = nil) -> Int {
    verdict.causes.append(cause)
    owners[verdict.causes.count - 1] = owner
    return verdict.causes.count - 1
  }

  func knownCause(named name: String) -> Int? { named[name] }

  mutating func addCause(_ cause: Cause, named name: String) -> Int {
    named[name] = verdict.causes.count
    return addCause(cause)
  }

  mutating func add(_ cause: Int, at node: Node?, offset: Int? = nil, detail: String? = nil) {
    if let detail, verdict.details.last != detail { verdict.details.append(detail) }
    let offset = offset ?? node.map { document.range(of: $0).lowerBound } ?? 0
    verdict.occurrences.append(
      Occurrence(node: node, cause: cause, offset: offset, detail: detail == nil ? -1 : verdict.details.count - 1))
    countAgain(cause)
  }

  mutating func countAgain(_ cause: Int) { verdict.causes[cause].count += 1 }

  mutating func finish(population: (Node) -> Int? = { _ in nil }) -> Verdict {
    for (cause, owner) in owners { verdict.causes[cause].population = population(owner) }
    verdict.sortOccurrences()
    return verdict
  }

  /// - Parameter hasError: Whether a node's malformed token is already reported as an error.
  mutating func addDocumentFindings(hasError: (Node) -> Bool = { _ in false }) {
    if let limit = document.refusal {
      return add(addCause(Cause(.syntax, [.text("the document is refused: \(limit)")])), at: nil)
    }
    if document.bodyStart > document.textStart {
      let cause = addCause(Cause(.caveat, [.text("the HTTP headers above the body were skipped")]))
      add(cause, at: document.nodeCount > 0 ? .root : nil, offset: document.textStart)
    }
    for fault in document.faults {
      let (message, hint) = fault.cause.wording
      let cause =
        knownCause(named: message)
        ?? addCause(
          Cause(.syntax, [.text(message)], hint: hint).about(
            owner: nil, property: nil, reason: fault.cause.isJSON5 ? .json5 : .unknown), named: message)
      add(cause, at: fault.node ?? document.node(at: fault.offset), offset: fault.offset)
    }
    guard document.faults.isEmpty || document.dialect.isLines else { return }
    for irregularity in document.irregularities
    where document.text[irregularity.offset] == .comma || !hasError(irregularity.node) {
      let (message, hint, offset) = Wording.irregularity(at: irregularity.offset, in: document)
      add(
        knownCause(named: message) ?? addCause(Cause(.nonStandard, [.text(message)], hint: hint), named: message),
        at: irregularity.node, offset: offset)
    }
    let exact = document.duplicateMembers()
    let converted = duplicates.isEmpty ? [] : Set(duplicates).subtracting(exact).sorted()
    for (members, how) in [
      (exact, "appears earlier in this object"), (converted, "is the same as an earlier one once converted"),
    ] where !members.isEmpty {
      let cause = addCause(
        Cause(.duplicateKey, [.text("the key "), .detail, .text(" \(how), so this value is ignored")]))
      for member in members {
        add(cause, at: member, offset: document.start(of: member), detail: (document.key(of: member) ?? "").jsonQuoted)
      }
    }
  }
}

extension Verdict {
  /// The findings of a document with no model.
  package init(_ document: Document) {
    var builder = VerdictBuilder(document: document)
    builder.addDocumentFindings()
    self = builder.finish()
    pathStart = document.dialect.isLines ? 1 : 0
  }
}
