import DecodingDiagnostics
import JSONDocument
import Terminal

extension App {
  func listFindings() {
    guard let findings = page.findings, !findings.table.occurrences.isEmpty else {
      return say("There are no findings.")
    }
    var firsts: [Int: Int] = [:]
    for (index, occurrence) in findings.all.enumerated() where firsts[occurrence.group] == nil {
      firsts[occurrence.group] = index
    }
    var seen = [Bool](repeating: false, count: findings.table.groups.count)
    var rows: [(severity: Int, item: Picker.Item)] = []
    for occurrence in findings.table.occurrences where !seen[occurrence.group] {
      seen[occurrence.group] = true
      let group = findings.table.group(of: occurrence)
      let message = findings.table.message(of: occurrence, in: findings.report.document)
      let label = "\(Theme.mark(group.kind.severity)) \(group.kind.rawValue): \(message)"
      var item = Picker.Item(
        label, detail: Line(group.extent ?? "", Theme.faint)
      ) { [unowned self] in
        page.isUntouched = false
        if let first = firsts[occurrence.group] {
          page.go(toFinding: first)
        } else if let node = occurrence.node {
          page.go(to: Row(node: node))
        }
      }
      item.style = Theme.style(group.kind.severity)
      rows.append((Finding.Severity.allCases.firstIndex(of: group.kind.severity) ?? 0, item))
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
