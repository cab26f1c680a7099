import JSONDocument

/// A verdict with the document it is about: all that a report needs.
package struct FileReport: Sendable {
  package var file: String
  package let model: String?
  package let document: Document
  package var verdict: Verdict

  package init(file: String, model: String?, document: Document, verdict: Verdict) {
    self.file = file
    self.model = model
    self.document = document
    self.verdict = verdict
  }

  /// Every error and warning, and the first of each note, with its cause's number and its record in JSON Lines.
  func forEachFinding(_ body: (Finding, _ cause: Int, _ record: Int?) -> Void) {
    var (lines, paths) = (LineMap(document), PathSpeller(document: document, verdict: verdict))
    var isListed = [Bool](repeating: false, count: verdict.causes.count)
    for occurrence in verdict.occurrences {
      let index = Int(occurrence.cause)
      let kind = verdict.causes[index].kind
      guard kind.severity != .note || !isListed[index] else { continue }
      isListed[index] = true
      let (location, path) = (lines.location(at: Int(occurrence.offset)), paths.path(of: occurrence.node ?? .root))
      let finding = Finding(
        kind: kind, key: verdict.causes[index].key, pointer: path.pointer, codingPath: path.coding, line: location.line,
        column: location.column, message: verdict.message(of: occurrence, in: document),
        hint: verdict.causes[index].hint,
        count: kind.severity == .note ? verdict.causes[index].count : nil, fixes: verdict.causes[index].fixes)
      body(finding, index, path.record)
    }
  }
}
