import DecodingDiagnostics
import JSONDocument
import Terminal

extension App {
  /// The whole screen. It also scrolls the tree so that the cursor shows.
  func render() -> [Line] {
    let (rows, columns) = (max(size.rows, 3), max(size.columns, 8))
    var bottom = panel?.lines(rows: rows - 1, columns: columns, in: self) ?? [hintLine]
    if bottom.count == 1 {
      let rule = rows >= 10 ? [Line(String(repeating: "─", count: columns), Theme.faint)] : []
      bottom = problemLines(most: rows / 3) + rule + [statusLine] + bottom
    }
    let height = max(0, rows - 1 - bottom.count)
    drawnRows = [:]
    var body =
      height == 0
      ? [] : course.map { lessonBody($0, height: height) } ?? treeLines(height: height, columns: columns, firstLine: 1)
    body += Array(repeating: Line(), count: max(0, height - body.count))
    return ([headerLine] + body.prefix(height) + bottom.suffix(rows - 1)).map { $0.clipped(to: columns) }
  }

  /// The lesson's text sits beside the tree, or above it on a narrow screen.
  private func lessonBody(_ course: Course, height: Int) -> [Line] {
    guard size.columns >= 100 else {
      let text = course.lines(width: size.columns - 2, most: height / 2).map { Line(" ") + $0 }
      let rule = Line(String(repeating: "─", count: size.columns), Theme.faint)
      return text + [rule]
        + treeLines(height: max(1, height - text.count - 1), columns: size.columns, firstLine: text.count + 2)
    }
    let width = min(56, size.columns * 2 / 5)
    let (tree, text) = (
      treeLines(height: height, columns: size.columns - width, firstLine: 1),
      course.lines(width: width - 3, most: height)
    )
    return (0..<height).map {
      ($0 < tree.count ? tree[$0] : Line()).fitted(to: size.columns - width) + Line("│ ", Theme.faint)
        + ($0 < text.count ? text[$0] : Line())
    }
  }

  private func treeLines(height: Int, columns: Int, firstLine: Int) -> [Line] {
    guard !page.isEmpty else { return unparsedLines(height: height, columns: columns) }
    let (page, tree) = (page, page.tree)
    if page.followsEnd {
      page.cursor = tree.last
      page.followsEnd = page.reader != nil
    }
    let painter = RowPainter(page: page, columns: columns, height: height, wraps: wraps)
    /// The highest row from which `row` still shows whole, with `spare` lines under it.
    func highestTop(showing row: Row, spare: Int = 0) -> Row {
      var (top, used) = (row, painter.lines(of: row).count + spare)
      while let above = tree.row(before: top), case let more = used + painter.lines(of: above).count, more <= height {
        (top, used) = (above, more)
      }
      return top
    }
    page.top = tree.visible(page.top)
    let (margin, shown) = (height / 6, fill(from: page.top, painter, height: height))
    let line = shown.firstIndex { $0.row == page.cursor }
    if line == nil,
      page.moved(page.cursor, by: 2) < page.top || page.moved(page.cursor, by: -2) > shown.last?.row ?? page.top
    {
      // After a jump, what leads up to the cursor matters as much as what follows.
      page.top = highestTop(showing: page.cursor, spare: height / 3)
    } else if page.cursor < page.top || line ?? height < margin {
      page.top = min(
        page.top,
        highestTop(showing: page.cursor, spare: max(0, height - margin - painter.lines(of: page.cursor).count)))
    } else if (line ?? height) + painter.lines(of: page.cursor).count + margin > height {
      page.top = highestTop(showing: page.cursor, spare: margin)
    }
    var lines = fill(from: page.top, painter, height: height)
    if lines.count < height, page.top != tree.first {
      page.top = min(page.top, highestTop(showing: tree.last))
      lines = fill(from: page.top, painter, height: height)
    }
    for (index, line) in lines.enumerated() { drawnRows[firstLine + index] = line.row }
    return lines.map(\.line)
  }

  private func fill(from top: Row, _ painter: RowPainter, height: Int) -> [(row: Row, line: Line)] {
    var lines: [(row: Row, line: Line)] = []
    for row in sequence(first: top, next: page.tree.row(after:)) {
      lines += painter.lines(of: row).map { (row, $0) }
      if lines.count >= height { break }
    }
    return Array(lines.prefix(height))
  }

  /// For a text with no value in it: the fault, and then the text as it is.
  private func unparsedLines(height: Int, columns: Int) -> [Line] {
    guard hasDocument else {
      return [Line(), Line("  A JSON explorer that shows every error of your Codable model in place.", Theme.faint)]
    }
    guard let findings = page.findings, let fault = findings.all.indices.first else {
      return [Line(page.reader == nil ? "" : "  Waiting for input…", Theme.faint)]
    }
    let (text, excerpt) = (page.document.text, Excerpt(findings.all[fault], in: findings.report.document))
    let start = min(text.count, Int(findings.all[fault].offset))
    let heading = (Line(" ✗ syntax: ", Theme.error.bold) + Line(findings.message(fault), Theme.error)).wrapped(
      to: columns, indent: 3)
    let hint = findings.cause(fault).hint.map { Line("   " + $0).wrapped(to: columns, indent: 3) } ?? []
    let rest = text.string(start..<min(text.count, start + 8_000)).lines.dropFirst().prefix(height).map {
      Line("   " + $0, Theme.faint)
    }
    let before = Line("   " + excerpt.before)
    return heading + hint + [
      Line(), before + Line(excerpt.span, Theme.error.reversed) + Line(excerpt.after),
      Line(String(repeating: " ", count: before.width) + "^", Theme.error.bold),
    ] + rest
  }

  private func problemLines(most: Int) -> [Line] {
    guard let problem = page.problem else { return [] }
    let lines = problem.lines.enumerated().flatMap {
      Line(($0 == 0 ? " ✗ " : "   ") + $1, $0 == 0 ? Theme.error.bold : Theme.error).wrapped(
        to: size.columns, indent: 3)
    }
    return lines.count <= most
      ? lines : lines.prefix(max(1, most - 1)) + (most > 1 ? [Line("   … i shows all of it", Theme.faint)] : [])
  }

  private var headerLine: Line {
    let strategies = choices.strategies
    let settings: [(String, String?)] = [
      ("at ", choices.pointer.isEmpty ? nil : choices.pointer), ("decoder ", choices.decoder),
      ("keys ", strategies.keys?.rawValue),
      ("dates ", strategies.dates?.map(\.name).joined(separator: ", ")), ("data ", strategies.data?.rawValue),
      ("floats ", strategies.floats?.name),
      ("", strategies.allowsJSON5 ? "JSON5" : nil),
    ]
    var rest = Line((choices.model ?? page.findings?.report.model).map { "   " + $0 } ?? "", Theme.type.bold)
    for case (let title, let value?) in settings { rest += Line("   " + title, Theme.faint) + Line(value) }
    let right = verdictLine.clipped(to: size.columns * 2 / 3)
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
        + Theme.counts(findings.errorCount, findings.all.count - findings.errorCount) + Line("… ")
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
    let caveats = findings.verdict.causes.count { $0.kind == .caveat && $0.count > 0 }
    let counts =
      Theme.counts(findings.errorCount, findings.all.count - findings.errorCount)
      + Line(caveats > 0 ? "  " + String(counting: caveats, "caveat") : "", Theme.faint)
    return reading + (jobs.isBusy(.report) && page.reader == nil ? counts.restyled { _ in Theme.faint } : counts)
      + Line(" ")
  }

  private var statusLine: Line {
    guard !page.isEmpty else { return Line() }
    let (path, finding) = (cursorPath, page.currentFinding)
    let place = [path.record.map { "record \($0)" }, path.coding.isEmpty ? nil : path.coding].compactMap(\.self).joined(
      separator: " ")
    let room = max(8, size.columns * 2 / 3)
    var line = Line(
      " " + (place.isEmpty ? "(root)" : place.count > room ? "…" + place.suffix(room - 1) : place), Theme.heading)
    let offset =
      finding.flatMap { page.findings?.all[$0].offset }.map(Int.init) ?? page.document.start(of: page.cursor.node)
    if offset < page.lines.countedOffset + 1 << 22 {
      line.add("   line \(page.lines.location(at: min(offset, page.document.text.count)).line)", Theme.faint)
    }
    if let declaration {
      line +=
        Line("   \(declaration.file.split(separator: "/").last ?? ""):\(declaration.line)  ", Theme.faint)
        + Line(declaration.text)
    }
    var filter = page.tree.focus == .root ? nil : "subtree"
    if let kept = page.tree.filter { filter = if case .findings = kept { "only findings" } else { "only matches" } }
    let repetition = finding.flatMap { page.findings?.cause($0).repetition }
    let ordinal = finding.map { "finding \(($0 + 1).grouped) of \((page.findings?.all.count ?? 0).grouped)" }
    let right = [filter, panel == nil ? searchStatus ?? repetition ?? ordinal : nil].compactMap(\.self).joined(
      separator: "   ")
    return line.justified(
      with: Line(right.isEmpty || size.columns < 40 ? "" : right + " ", Theme.faint), width: size.columns)
  }

  private var hintLine: Line {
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
    let line = hints.reduce(Line()) { line, hint in
      let longer = line + Line("\(line.width == 0 ? " " : "   ")\(hint.0) ", Theme.heading) + Line(hint.1, Theme.faint)
      return longer.width > size.columns ? line : longer
    }
    return count.map { line.justified(with: Line("\($0) "), width: size.columns) } ?? line
  }
}
