import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument

extension App {
  /// Moves and folds.
  func move(_ action: Action, count: Int?) {
    let (page, node, times) = (page, page.cursor.node, min(count ?? 1, 1_000_000))
    let screenful = max(1, Set(drawnRows.values.map { [$0.node.index, $0.ghost ?? -1] }).count - 1)
    page.isUntouched = false
    switch action {
    case .down: page.cursor = page.moved(page.cursor, by: times)
    case .up: page.cursor = page.moved(page.cursor, by: -times)
    case .pageDown, .pageUp, .halfDown, .halfUp:
      let rows = (action == .pageDown || action == .pageUp ? screenful : (screenful + 1) / 2) * min(times, 10_000)
      let step = action == .pageDown || action == .halfDown ? rows : -rows
      (page.top, page.cursor) = (page.moved(page.top, by: step), page.moved(page.cursor, by: step))
    case .top where count == nil: page.cursor = page.tree.first
    case .bottom where count == nil:
      page.cursor = page.tree.last
      page.followsEnd = true
    case .top, .bottom: go(toLine: count ?? 1)
    case .left where page.cursor.ghost == nil && page.tree.isFoldable(node) && !page.tree.isFolded(node):
      page.tree.setFolded(node, true)
    case .left, .parent:
      for _ in 0..<min(times, Limit.maximumDepth) {
        let own = page.cursor.node
        page.cursor = Row(
          node: page.cursor.ghost != nil || own == page.tree.focus ? own : page.document.parent(of: own) ?? own)
      }
    case .right where page.tree.isFolded(node): page.tree.setFolded(node, false)
    case .right:
      if page.cursor.ghost == nil, page.tree.isFoldable(node) { page.cursor = page.moved(page.cursor, by: 1) }
    case .nextSibling, .previousSibling:
      for _ in 0..<times {
        guard let sibling = page.tree.sibling(of: page.cursor.node, forwards: action == .nextSibling) else { break }
        page.cursor = Row(node: sibling)
      }
    case .toggleFold: if page.cursor.ghost == nil { page.tree.setFolded(node, !page.tree.isFolded(node)) }
    case .unfoldAll: page.tree.fold(toLevels: nil)
    case .foldAll, .foldToDepth:
      page.tree.fold(toLevels: action == .foldAll ? 1 : times)
      page.cursor = page.tree.visible(page.cursor)
    case .focus:
      page.tree.focus = page.document.kind(of: node).isContainer ? node : page.document.parent(of: node) ?? node
      page.tree.setFolded(page.tree.focus, false)
    case .wrap: wraps.toggle()
    case .scrollRight, .scrollLeft:
      let step =
        (wraps ? size.columns * max(1, size.rows - 8) / 2 : max(4, size.columns / 4))
        * (action == .scrollRight ? times : -times)
      page.stringOffset = max(0, min(page.stringOffset + step, page.document.range(of: node).count - 10))
    case .nextFinding, .previousFinding: stepFinding(by: action == .nextFinding ? times : -times)
    case .onlyFindings:
      guard page.findings?.all.isEmpty == false else { return say("There are no findings.") }
      if case .findings = page.tree.filter { page.tree.filter = nil } else { filter(by: .findings) }
    default: break
    }
  }

  func filter(by filter: Tree.Filter) {
    page.tree.filter = filter
    page.tree.fold(toLevels: nil)
    page.keepCursorInFilter()
  }

  /// Scrolls the view, and takes the cursor along so that it stays on screen.
  func scroll(by rows: Int) {
    guard !page.isEmpty else { return }
    page.isUntouched = false
    page.top = page.moved(page.top, by: rows)
    page.cursor = page.moved(page.cursor, by: rows)
  }

  private func stepFinding(by step: Int) {
    guard let findings = page.findings, !findings.all.isEmpty else {
      return say(choices.model == nil ? "There are no findings. Press m to pick a model." : "There are no findings.")
    }
    let following = findings.findings(in: page.cursor.node..<page.cursor.node).lowerBound
    let target = (page.currentFinding ?? (step > 0 ? following - 1 : following)) + step
    let count = findings.all.count
    page.go(toFinding: (target % count + count) % count)
  }

  /// What was typed after `:` or pasted: a line, pointer, path, command or printed error.
  func go(to typed: String) {
    let text = typed.trimmingCharacters(in: .whitespacesAndNewlines)
    if ["q", "q!", "quit", "exit"].contains(text) { return perform(.quit) }
    if ["h", "help"].contains(text) { return perform(.help) }
    guard !page.isEmpty, !text.isEmpty else { return }
    let document = page.document
    let top = document.top(of: page.cursor.node)
    page.isUntouched = false
    if let line = Int(text) { return go(toLine: line) }
    if text.hasPrefix("/") {
      guard let node = document.node(atPointer: text, from: top) else { return warn("There is nothing at \(text)") }
      return page.go(to: Row(node: node))
    }
    let (node, unmatched) = document.follow(path: text, from: top)
    guard let unmatched else { return page.go(to: Row(node: node)) }
    if text.contains("Error") || text.contains("codingPath") || text.contains("couldn") {
      return markCaughtError(text)
    }
    if node != top { page.go(to: Row(node: node)) }
    let near = document.nearestKey(to: unmatched, in: node)
    warn("There is no \(unmatched) here" + (near.map { "; did you mean \($0)?" } ?? "."))
  }

  private func go(toLine line: Int) {
    let document = page.document
    guard let offset = page.lines.offset(ofLine: line), var node = document.node(at: offset) else {
      return warn("There is no line \(line).")
    }
    let end = document.text.firstOffset(of: .newline, in: offset..<document.text.count) ?? document.text.count
    if document.start(of: node) < offset, node.next.index < document.nodeCount, document.start(of: node.next) < end {
      node = node.next
    }
    page.go(to: Row(node: node))
  }

  private func markCaughtError(_ text: String) {
    do {
      let error = try CaughtError(parsing: text)
      if page.document.isComplete { _ = try error.table(in: page.document, at: choices.pointer) }
      page.isUntouched = true
      change { ($0.model, $0.savedReport, $0.printedError) = (nil, nil, error) }
    } catch {
      warn(error.description.capitalizedSentence)
    }
  }
}
