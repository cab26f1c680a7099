import CodascopeBasics
import DecodingDiagnostics
import JSONDocument
import Terminal

/// Where the cursor is, in the document and in the sources.
struct StatusLine {
  let page: Page
  /// Of the file.
  let line: Int?
  let declaration: Declaration?

  /// - Parameters:
  ///   - columns: The width of the screen.
  ///   - showsPosition: Whether to say which match or finding this is.
  ///   - quotesSource: False if the line of Swift shows elsewhere.
  func text(columns: Int, showsPosition: Bool, quotesSource: Bool) -> Line {
    guard !page.isEmpty else { return Line() }
    var details = Line(line.map { "   line \($0)" } ?? "", Theme.faint)
    if let declaration {
      details.add("   \(declaration.file.lastPathPart):\(declaration.line)  ", Theme.faint)
      if quotesSource { details.add(declaration.text) }
    }
    let remarks = [narrowing, showsPosition ? position : nil].compactMap(\.self).joined(separator: "   ")
    let end = Line(remarks.isEmpty || columns < 40 ? "" : remarks + " ", Theme.faint)
    // The start of a long path gives way to the declaration.
    let room = max(8, columns / 3, columns - details.width - end.width - 2)
    let place = place
    let title =
      if place.isEmpty {
        "(root)"
      } else if place.count > room {
        "…" + place.suffix(room - 1)
      } else {
        place
      }
    return (Line(" " + title, Theme.heading) + details).justified(with: end, width: columns)
  }

  private var place: String {
    let path = page.cursorPath
    return [path.record.map { "record \($0)" }, path.coding.isEmpty ? nil : path.coding].compactMap(\.self).joined(
      separator: " ")
  }

  private var narrowing: String? {
    let tree = page.viewport.tree
    return tree.filter.map { $0.isOfFindings ? "only findings" : "only matches" }
      ?? (tree.focus == .root ? nil : "subtree")
  }

  private var position: String? {
    let ordinal = page.viewport.currentFinding.map {
      "finding \(($0 + 1).grouped) of \((page.findings?.all.count ?? 0).grouped)"
    }
    return page.searcher.status ?? page.currentGroup?.repetition ?? ordinal
  }
}
