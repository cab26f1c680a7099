import DecodingDiagnostics
import JSONDocument
import Terminal

extension App {
  func listFindings() {
    guard let findings = page.findings, !findings.verdict.occurrences.isEmpty else {
      return say("There are no findings.")
    }
    var firsts: [Int32: Int] = [:]
    for (index, occurrence) in findings.all.enumerated() where firsts[occurrence.cause] == nil {
      firsts[occurrence.cause] = index
    }
    var seen = [Bool](repeating: false, count: findings.verdict.causes.count)
    var rows: [(severity: Int, item: Picker.Item)] = []
    for occurrence in findings.verdict.occurrences where !seen[Int(occurrence.cause)] {
      seen[Int(occurrence.cause)] = true
      let cause = findings.verdict.cause(of: occurrence)
      let message = findings.verdict.message(of: occurrence, in: findings.report.document)
      let label = "\(Theme.mark(cause.kind.severity)) \(cause.kind.rawValue): \(message)"
      var item = Picker.Item(
        label, detail: Line(cause.repetition.map { String($0.dropFirst("the same in ".count)) } ?? "", Theme.faint)
      ) { [unowned self] in
        page.isUntouched = false
        if let first = firsts[occurrence.cause] {
          page.go(toFinding: first)
        } else if let node = occurrence.node {
          page.go(to: Row(node: node))
        }
      }
      item.style = Theme.style(cause.kind.severity)
      rows.append((Finding.Severity.allCases.firstIndex(of: cause.kind.severity) ?? 0, item))
    }
    let picker = Picker(
      title: "Findings, one row for each cause", items: rows.sorted { $0.severity < $1.severity }.map(\.item))
    picker.onRefresh = { [unowned self] in
      // The rows point into findings that are gone.
      if page.findings?.all.count != findings.all.count || page.findings?.report.document !== findings.report.document {
        panel = nil
      }
    }
    panel = picker
  }
}
