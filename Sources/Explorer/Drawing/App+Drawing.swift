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
    let hint = findings.group(fault).hint.map { Line("   " + $0).wrapped(to: columns, indent: 3) } ?? []
    let rest = text.string(start..<min(text.count, start + 8_000)).lines.dropFirst().prefix(height).map {
      Line("   " + $0, Theme.faint)
    }
    let before = Line("   " + excerpt.before)
    return heading + hint + [
      Line(), before + Line(excerpt.span, Theme.error.reversed) + Line(excerpt.after),
      Line(String(repeating: " ", count: before.width) + "^", Theme.error.bold),
    ] + rest
  }
}
