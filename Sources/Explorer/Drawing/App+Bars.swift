import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument
import Terminal

// The lines above and below the tree.
extension App {
  func problemLines(most: Int) -> [Line] {
    guard let problem = page.problem else { return [] }
    let lines = problem.lines.enumerated().flatMap {
      Line(($0 == 0 ? " ✗ " : "   ") + $1, $0 == 0 ? Theme.error.bold : Theme.error).wrapped(
        to: size.columns, indent: 3)
    }
    return lines.count <= most
      ? lines : lines.prefix(max(1, most - 1)) + (most > 1 ? [Line("   … i shows all of it", Theme.faint)] : [])
  }

  var headerLine: Line {
    let strategies = choices.strategies
    let settings: [(String, String?)] = [
      ("at ", choices.pointer.isEmpty ? nil : choices.pointer), ("decoder ", choices.decoder),
      ("keys ", strategies.keys?.rawValue),
      ("dates ", strategies.dates?.map(\.name).joined(separator: ", ")), ("data ", strategies.data?.rawValue),
      ("floats ", strategies.floats?.name),
      ("", strategies.allowsJSON5 ? "JSON5" : nil),
    ]
    let model = Line((choices.model ?? page.findings?.report.model).map { "   " + $0 } ?? "", Theme.type.bold)
    var (rest, brief) = (model, model)
    for case (let title, let value?) in settings {
      rest += Line("   " + title, Theme.faint) + Line(value)
      brief += Line(
        "  " + value.replacingOccurrences(of: "convertFrom", with: "").replacingOccurrences(of: "formatted:", with: ""))
    }
    let right = verdictLine.clipped(to: size.columns * 2 / 3)
    if Line(page.shortName).width + rest.width + right.width + 2 > size.columns { rest = brief }
    // The folder gives way before the settings do.
    let isRoomy = course == nil && Line(page.name).width + rest.width + right.width + 3 < size.columns
    let name = isRoomy ? page.name : page.shortName
    return (Line(" " + name, Theme.heading) + rest).justified(with: right, width: size.columns)
  }

  private var verdictLine: Line {
    if let reader = page.reader, let size = reader.size, size > 0 {
      let tenths = min(10, page.document.text.count * 10 / size)
      return Line(
        String(repeating: "█", count: tenths) + String(repeating: "·", count: 10 - tenths)
          + " \(min(100, page.document.text.count * 100 / size))% ", Theme.faint)
    }
    if page.hasFirstLookOnly, let findings = page.findings {
      return Line("at least ", Theme.warning)
        + Theme.counts(findings.errorCount, findings.warningCount) + Line("… ")
    }
    if let (text, seconds) = jobs.slowActivity {
      return Line("\(text)…\(seconds > 0 ? " \(seconds) s" : "") ", Theme.warning)
    }
    let reading = Line(page.reader == nil ? "" : "reading… ", Theme.faint)
    guard hasDocument, let findings = page.findings else { return reading }
    if page.problem != nil {
      return Line(
        findings.report.model == nil && choices.model != nil ? "not decoded " : "out of date ", Theme.error.bold)
    }
    guard findings.report.model != nil || !findings.all.isEmpty else {
      return reading + Line(jobs.isBusy(.report) ? "" : "no model ", Theme.faint)
    }
    let caveats = findings.table.groups.count { $0.kind == .caveat && $0.count > 0 }
    let counts =
      Theme.counts(of: findings.table)
      + Line(caveats > 0 ? "  " + String(counting: caveats, "caveat") : "", Theme.faint)
    return reading + (jobs.isBusy(.report) && page.reader == nil ? counts.restyled { _ in Theme.faint } : counts)
      + Line(" ")
  }

  var statusLine: Line {
    guard !page.isEmpty else { return Line() }
    let (path, finding) = (cursorPath, page.currentFinding)
    let place = [path.record.map { "record \($0)" }, path.coding.isEmpty ? nil : path.coding].compactMap(\.self).joined(
      separator: " ")
    var line = Line()
    let offset =
      finding.flatMap { page.findings?.all[$0].offset }.map(Int.init) ?? page.document.start(of: page.cursor.node)
    if offset < page.lines.countedOffset + 1 << 22 {
      line.add("   line \(page.lines.location(at: min(offset, page.document.text.count)).line)", Theme.faint)
    }
    if let declaration {
      line +=
        Line("   \(declaration.file.lastPathPart):\(declaration.line)  ", Theme.faint)
        + Line(declaration.text)
    }
    var filter = page.tree.focus == .root ? nil : "subtree"
    if let kept = page.tree.filter { filter = if case .findings = kept { "only findings" } else { "only matches" } }
    let repetition = finding.flatMap { page.findings?.group($0).repetition }
    let ordinal = finding.map { "finding \(($0 + 1).grouped) of \((page.findings?.all.count ?? 0).grouped)" }
    let right = [filter, panel == nil ? searchStatus ?? repetition ?? ordinal : nil].compactMap(\.self).joined(
      separator: "   ")
    let end = Line(right.isEmpty || size.columns < 40 ? "" : right + " ", Theme.faint)
    // The start of a long path gives way to the declaration.
    let room = max(8, size.columns / 3, size.columns - line.width - end.width - 2)
    let title = place.isEmpty ? "(root)" : place.count > room ? "…" + place.suffix(room - 1) : place
    return (Line(" " + title, Theme.heading) + line).justified(with: end, width: size.columns)
  }

  var hintLine: Line {
    if let message { return Line(" ") + message }
    if pendingKey == .character("y") {
      return Line(" copy: y value  v one line  s string  k key  p path  q jq path  r pointer  d decoder  f fix")
    }
    if pendingKey != nil { return Line(" fold to depth: 1 to 9") }
    let hints =
      choices.model == nil && page.findings?.all.isEmpty != false
      ? [("/", "search"), ("m", "model"), ("y", "copy"), ("?", "help"), ("q", "quit")]
      : [
        ("] [", "findings"), ("i", "inspect"), ("m", "model"), ("s", "strategies"), ("a", "apply best"), ("?", "help"),
        ("q", "quit"), ("/", "search"),
      ]
    let gap = size.columns < 90 ? "  " : "   "
    let line = hints.reduce(Line()) { line, hint in
      let longer = line + Line("\(line.width == 0 ? " " : gap)\(hint.0) ", Theme.heading) + Line(hint.1, Theme.faint)
      return longer.width > size.columns ? line : longer
    }
    return count.map { line.justified(with: Line("\($0) "), width: size.columns) } ?? line
  }
}
