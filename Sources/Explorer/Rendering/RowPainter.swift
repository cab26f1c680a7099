import CodascopeBasics
import DecodingDiagnostics
import JSONDocument
import Terminal

/// Draws rows of the tree. It reads no more of a value than fits the screen.
struct RowPainter {
  private let viewport: Viewport
  private let values: ValuePainter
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

  init(page: Page, size: Size, wraps: Bool) {
    viewport = page.viewport
    values = ValuePainter(
      document: page.document, highlights: page.searcher.search?.highlights ?? [:], columns: size.columns)
    columns = size.columns
    height = size.rows
    self.wraps = wraps
    document = page.document
    path = viewport.currentFinding == nil ? [] : Set(document.lineage(of: viewport.cursor.node))
    let base = document.depth(of: viewport.tree.focus)
    let step = max(1, columns / 8)
    leftDepth = base + max(0, (document.depth(of: viewport.cursor.node) - base) / step - 1) * step
    typeColumn =
      viewport.tree.findings?.table.readings.flags.isEmpty == false && columns >= 56
      ? min(columns * 11 / 20, max(70, columns - 60)) : nil
  }

  /// About how many bytes of the cursor's string show.
  var roomForCursorValue: Int {
    let used = indent(of: viewport.cursor) + Line(document.key(of: viewport.cursor.node) ?? "000").width + 9
    let width = max(4, (typeColumn ?? columns) - used)
    return wraps ? width * max(1, height / 2) : width
  }

  private func indent(of row: Row) -> Int {
    let depth = document.depth(of: row.node) + (row.ghost == nil ? 0 : 1)
    return min(max(0, depth - leftDepth) * 2, columns / 2)
  }

  func lines(of row: Row) -> [Line] {
    let indent = indent(of: row)
    guard let ghost = row.ghost, let findings = viewport.tree.findings else {
      return Array(valueLines(of: row, indent: indent).prefix(height))
    }
    let group = findings.group(ghost)
    let label = Line("‹\(group.key ?? "")›", row == viewport.cursor ? Theme.error.reversed : Theme.error)
    let first = annotated(
      gutter(row, severity: .error, indent: indent) + Line("  ") + label,
      type: Line(group.subject.expected?.wording ?? "", Theme.type),
      counts: Line())
    return Array(([first] + notes(on: ghost, indent: indent)).prefix(height))
  }

  private func gutter(_ row: Row, severity: Finding.Severity?, indent: Int) -> Line {
    let pathStyle =
      viewport.currentFinding.flatMap { viewport.tree.findings?.group($0) }.map { Theme.style($0.kind.severity) }
      ?? Style()
    let mark =
      severity.map { Line(Theme.mark($0), Theme.style($0).bold) }
      ?? Line(path.contains(row.node) ? "┃" : " ", pathStyle)
    return Line(row == viewport.cursor ? "▌" : " ") + mark + Line(String(repeating: " ", count: indent))
  }

  private func valueLines(of row: Row, indent: Int) -> [Line] {
    let node = row.node
    let isFolded = viewport.tree.isFolded(node)
    let own = viewport.tree.findings?.findings(at: node).own ?? 0..<0
    let severity =
      own.isEmpty ? nil : viewport.tree.findings?.counts(in: own).errors == 0 ? Finding.Severity.warning : .error
    let position = document.position(of: node)
    let isUnread =
      position.map { viewport.tree.findings?.table.readings.isUnread(node, in: $0.parent) == true } ?? false
    var label =
      document.hasKey(node)
      ? values.key(of: node)
      : Line(position.map { "\($0.ordinal + (isRecord(node) ? 1 : 0))" } ?? "", Theme.faint)
    var value =
      document.kind(of: node).isContainer
      ? values.summary(of: node, isFolded: isFolded)
      : values.scalar(
        node, from: row == viewport.cursor ? viewport.stringOffset : 0,
        limit: wraps ? columns * height * 3 : columns * 6)
    if isUnread {
      label = label.restyled { _ in Theme.faint }
      value = value.restyled { $0.isUnderlined ? $0 : Theme.faint }
    }
    if path.contains(node) { label = label.restyled { Style($0.color).bold.underlined } }
    if row == viewport.cursor, label.width > 0 {
      label = label.restyled { Style($0.color).bold.reversed }
    } else if row == viewport.cursor {
      value = value.restyled(\.reversed)
    }

    let start =
      gutter(row, severity: severity, indent: indent)
      + Line(viewport.tree.isFoldable(node) ? (isFolded ? "▸ " : "▾ ") : "  ", Theme.faint)
    let content = start + label + Line(label.width > 0 ? ": " : "") + value
    var pieces =
      wraps && document.kind(of: node) == .string
      ? content.wrapped(to: (typeColumn ?? columns + 1) - 1, indent: start.width + 2, most: height) : [content]
    pieces[0] = annotated(
      pieces[0], type: isUnread ? Line("unread", Theme.faint) : type(of: node), counts: counts(in: node))
    pieces += own.prefix(4).flatMap { notes(on: $0, indent: indent) }
    if !isFolded, let note = viewport.tree.findings?.uncheckedNote(at: node) {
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
    guard let readings = viewport.tree.findings?.table.readings else { return Line() }
    return Line(readings.typeName(of: node) ?? "", Theme.type)
      + Line(readings.date(at: node).map { "  " + $0.utcText } ?? "")
  }

  private func counts(in node: Node) -> Line {
    guard let findings = viewport.tree.findings, viewport.tree.isFoldable(node) else { return Line() }
    let (errors, warnings) = findings.counts(in: findings.findings(in: node..<document.end(of: node)))
    return Line(errors > 0 ? "\(errors.grouped) ✗ " : "", Theme.error)
      + Line(warnings > 0 ? "\(warnings.grouped) ! " : "", Theme.warning)
  }

  /// The message, and for the selected finding its likely cause too.
  private func notes(on finding: Int, indent: Int) -> [Line] {
    guard let findings = viewport.tree.findings else { return [] }
    let group = findings.group(finding)
    let isSelected = viewport.currentFinding == finding
    let margin = min(indent + 4, columns / 4)
    let style = Theme.style(group.kind.severity)
    let space = String(repeating: " ", count: margin)
    let message = Line(space + "╰─ \(group.kind.rawValue): ", style.bold) + Line(findings.message(finding))
    var lines = message.wrapped(to: columns, indent: margin + 3, most: isSelected ? 3 : 1)
    if group.kind == .syntax || group.kind == .nonStandard {
      let excerpt = Excerpt(findings.all[finding], in: findings.report.document)
      lines += Theme.lines(of: excerpt, indent: margin + 3, lead: max(4, (columns - margin) / 2), style: style)
    }
    if findings.all[finding].isThrown { lines.append(Line(space + "   " + group.thrownRemark, style)) }
    guard isSelected else { return lines }
    let fix = group.fixes.first.map { "fix (\($0.options == nil ? "i shows it" : "a applies it")): \($0.title)" }
    return lines
      + [group.hint, fix].compactMap(\.self).flatMap {
        Line(space + "   " + $0).wrapped(to: columns, indent: margin + 3, most: 3)
      }
  }
}
