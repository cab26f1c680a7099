import CodascopeBasics
import DecodingDiagnostics
import JSONDocument
import Terminal

/// Draws rows of the tree. It reads no more of a value than fits the screen.
struct RowPainter {
  private let page: Page
  private let document: Document
  private let columns: Int
  /// The most lines that one row may take.
  private let height: Int
  private let wraps: Bool
  /// The nodes from the root to the selected finding.
  private let path: Set<Node>
  /// Deep in a tree, indentation starts from a depth that keeps the cursor's row readable.
  private let leftDepth: Int
  /// Where the column of Swift types starts, if there is one.
  private let typeColumn: Int?

  init(page: Page, columns: Int, height: Int, wraps: Bool) {
    self.page = page
    self.columns = columns
    self.height = height
    self.wraps = wraps
    document = page.document
    path = page.currentFinding == nil ? [] : Set(document.lineage(of: page.cursor.node))
    let (base, step) = (document.depth(of: page.tree.focus), max(1, columns / 8))
    leftDepth = base + max(0, (document.depth(of: page.cursor.node) - base) / step - 1) * step
    typeColumn =
      page.findings?.table.readings.flags.isEmpty == false && columns >= 56
      ? min(columns * 11 / 20, max(70, columns - 60)) : nil
  }

  func lines(of row: Row) -> [Line] {
    let depth = document.depth(of: row.node) + (row.ghost == nil ? 0 : 1)
    let indent = min(max(0, depth - leftDepth) * 2, columns / 2)
    guard let ghost = row.ghost, let findings = page.findings else {
      return Array(valueLines(of: row, indent: indent).prefix(height))
    }
    let group = findings.group(ghost)
    let label = Line("‹\(group.key ?? "")›", row == page.cursor ? Theme.error.reversed : Theme.error)
    let first = annotated(
      gutter(row, severity: .error, indent: indent) + Line("  ") + label,
      type: Line(group.subject.expected?.wording ?? "", Theme.type),
      counts: Line())
    return Array(([first] + notes(on: ghost, indent: indent)).prefix(height))
  }

  private func gutter(_ row: Row, severity: Finding.Severity?, indent: Int) -> Line {
    let pathStyle = page.currentGroup.map { Theme.style($0.kind.severity) } ?? Style()
    let mark =
      severity.map { Line(Theme.mark($0), Theme.style($0).bold) }
      ?? Line(path.contains(row.node) ? "┃" : " ", pathStyle)
    return Line(row == page.cursor ? "▌" : " ") + mark + Line(String(repeating: " ", count: indent))
  }

  private func valueLines(of row: Row, indent: Int) -> [Line] {
    let (node, isFolded) = (row.node, page.tree.isFolded(row.node))
    let own = page.findings?.findings(at: node).own ?? 0..<0
    let severity = own.isEmpty ? nil : page.findings?.counts(in: own).errors == 0 ? Finding.Severity.warning : .error
    let position = document.position(of: node)
    let isUnread = position.map { page.findings?.table.readings.isUnread(node, in: $0.parent) == true } ?? false
    var label =
      document.hasKey(node)
      ? highlighted(key(of: node), Theme.key)
      : Line(position.map { "\($0.ordinal + (isRecord(node) ? 1 : 0))" } ?? "", Theme.faint)
    var value =
      document.kind(of: node).isContainer
      ? summary(of: node, isFolded: isFolded) : scalar(node, from: row == page.cursor ? page.stringOffset : 0)
    if isUnread {
      (label, value) = (label.restyled { _ in Theme.faint }, value.restyled { $0.isUnderlined ? $0 : Theme.faint })
    }
    if path.contains(node) { label = label.restyled { Style($0.color).bold.underlined } }
    if row == page.cursor, label.width > 0 {
      label = label.restyled { Style($0.color).bold.reversed }
    } else if row == page.cursor {
      value = value.restyled(\.reversed)
    }

    let start =
      gutter(row, severity: severity, indent: indent)
      + Line(page.tree.isFoldable(node) ? (isFolded ? "▸ " : "▾ ") : "  ", Theme.faint)
    let content = start + label + Line(label.width > 0 ? ": " : "") + value
    var pieces =
      wraps && document.kind(of: node) == .string
      ? content.wrapped(to: (typeColumn ?? columns + 1) - 1, indent: start.width + 2, most: height) : [content]
    pieces[0] = annotated(
      pieces[0], type: isUnread ? Line("unread", Theme.faint) : type(of: node), counts: counts(in: node))
    pieces += own.prefix(4).flatMap { notes(on: $0, indent: indent) }
    if !isFolded, let note = page.findings?.uncheckedNote(at: node) {
      pieces.append(Line(String(repeating: " ", count: indent + 4) + "╰─ unchecked: " + note, Theme.faint))
    }
    return pieces
  }

  private func isRecord(_ node: Node) -> Bool { document.dialect.isLines && document.parent(of: node) == .root }

  private func annotated(_ content: Line, type: Line, counts: Line) -> Line {
    guard let typeColumn, type.width > 0 else { return content.justified(with: counts, width: columns) }
    return (content.clipped(to: typeColumn - 1).fitted(to: typeColumn) + type).justified(with: counts, width: columns)
  }

  private func type(of node: Node) -> Line {
    guard let readings = page.findings?.table.readings else { return Line() }
    return Line(readings.typeName(of: node) ?? "", Theme.type)
      + Line(readings.date(at: node).map { "  " + $0.utcText } ?? "")
  }

  private func counts(in node: Node) -> Line {
    guard let findings = page.findings, page.tree.isFoldable(node) else { return Line() }
    let (errors, warnings) = findings.counts(in: findings.findings(in: node..<document.end(of: node)))
    return Line(errors > 0 ? "\(errors.grouped) ✗ " : "", Theme.error)
      + Line(warnings > 0 ? "\(warnings.grouped) ! " : "", Theme.warning)
  }

  /// The message, and for the selected finding its likely cause too.
  func notes(on finding: Int, indent: Int) -> [Line] {
    guard let findings = page.findings else { return [] }
    let (group, isSelected, margin) = (
      findings.group(finding), page.currentFinding == finding, min(indent + 4, columns / 4)
    )
    let (style, space) = (Theme.style(group.kind.severity), String(repeating: " ", count: margin))
    let message = Line(space + "╰─ \(group.kind.rawValue): ", style.bold) + Line(findings.message(finding), style)
    var lines = message.wrapped(to: columns, indent: margin + 3, most: isSelected ? 3 : 1)
    if group.kind == .syntax || group.kind == .nonStandard {
      let excerpt = Excerpt(findings.all[finding], in: findings.report.document)
      let before = Line(space + "   " + excerpt.before.suffix(max(4, (columns - margin) / 2)))
      lines += [
        before + Line(excerpt.span, style.reversed) + Line(excerpt.after),
        Line(String(repeating: " ", count: before.width) + "^", style.bold),
      ]
    }
    if findings.all[finding].isThrown { lines.append(Line(space + "   " + group.thrownRemark, style)) }
    guard isSelected else { return lines }
    let fix = group.fixes.first.map { "fix (\($0.options == nil ? "i shows it" : "a applies it")): \($0.title)" }
    return lines
      + [group.hint, fix].compactMap(\.self).flatMap {
        Line(space + "   " + $0).wrapped(to: columns, indent: margin + 3, most: 3)
      }
  }

  /// In quotes only where it could be misread without.
  private func key(of node: Node) -> String {
    let key = String((document.key(of: node) ?? "").prefix(columns))
    let isPlain =
      !key.isEmpty && !key.allSatisfy(\.isNumber) && !key.contains { $0.isWhitespace || $0 == ":" || $0 == "\"" }
    return isPlain ? key : "\"\(key)\""
  }

  private func scalar(_ node: Node, from offset: Int = 0, limit: Int? = nil) -> Line {
    let kind = document.kind(of: node)
    let (text, isWhole) = document.excerpt(
      of: node, from: offset, limit: limit ?? (wraps ? columns * height * 3 : columns * 6))
    let quote = kind == .string ? "\"" : ""
    return Line(offset > 0 ? "…" : quote, Theme.style(kind)) + highlighted(text, Theme.style(kind))
      + Line(isWhole ? quote : "…", Theme.style(kind))
  }

  private func highlighted(_ text: String, _ style: Style) -> Line {
    var (line, rest) = (Line(), text.startIndex)
    for match in page.search?.ranges(in: text) ?? [] {
      line.add(String(text.unicodeScalars[rest..<match.lowerBound]), style)
      line.add(String(text.unicodeScalars[match]), Theme.warning.reversed.underlined)
      rest = match.upperBound
    }
    return line + Line(String(text.unicodeScalars[rest...]), style)
  }

  private func summary(of node: Node, isFolded: Bool) -> Line {
    let (count, isObject) = (document.childCount(of: node), document.kind(of: node) == .object)
    if node == .root, document.dialect.isLines { return Line(String(counting: count, "record"), Theme.faint) }
    guard count > 0 else {
      let (range, pair) = (document.range(of: node), isObject ? "{}" : "[]")
      let isClosed = range.count > 1 && document.text[range.upperBound - 1] == pair.utf8.last
      return Line(isClosed ? pair : String(pair.prefix(1)))
    }
    guard isFolded else { return isObject ? Line("{") : Line("[ ") + Line(count.grouped, Theme.faint) + Line(" ]") }
    var line = Line("(\(count.grouped)) ", Theme.faint) + Line(isObject ? "{ " : "[ ")
    for child in document.children(of: node) {
      if child != node.next { line.add(", ") }
      guard line.width < columns else { break }
      if isObject { line += Line(key(of: child), Theme.key) + Line(": ") }
      let (kind, isEmpty) = (document.kind(of: child), document.childCount(of: child) == 0)
      line +=
        kind.isContainer
        ? Line(kind == .object ? (isEmpty ? "{}" : "{…}") : (isEmpty ? "[]" : "[…]")) : scalar(child, limit: 24)
    }
    return line + Line(isObject ? " }" : " ]")
  }
}
