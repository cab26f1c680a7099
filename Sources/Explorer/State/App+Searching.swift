import CodascopeBasics
import JSONDocument

extension App {
  func performInSearch(_ action: Action, count: Int) {
    page.isUntouched = false
    guard action != .search else { return promptForSearch() }
    guard let search = page.search, !search.matches.isEmpty else {
      return warn(page.search == nil ? "Press / to search." : "There are no matches.")
    }
    if action == .onlyMatches {
      if case .matches = page.tree.filter { page.tree.filter = nil } else { filter(by: .matches(search.matches)) }
      return
    }
    let node = page.cursor.node
    let target =
      action == .nextMatch ? search.index(atOrAfter: node.next) + count - 1 : search.index(atOrAfter: node) - count
    go(toMatch: search.matches[(target % search.matches.count + search.matches.count) % search.matches.count])
  }

  private func go(toMatch node: Node) {
    page.go(to: Row(node: node))
    // Bring a match far into a long string onto the screen.
    guard page.document.kind(of: node) == .string, case let text = page.document.excerpt(of: node, limit: 1 << 16).text,
      let match = page.search?.ranges(in: text, most: 1).first, case let offset = text[..<match.lowerBound].utf8.count,
      offset > size.columns / 3, !wraps || offset > size.columns * 4
    else { return }
    page.stringOffset = offset - size.columns / 8
  }

  private func promptForSearch() {
    let (page, before) = (page, (tree: page.tree, cursor: page.cursor, top: page.top, search: page.search))
    func restorePlace() {
      // New findings may have come meanwhile, and with them a new document.
      guard page.document === before.tree.document else { return }
      (page.tree.foldExceptions, page.tree.focus, page.cursor, page.top) = (
        before.tree.foldExceptions, before.tree.focus, Row(node: before.cursor.node), Row(node: before.top.node)
      )
    }
    var isRegex = before.search?.isRegex ?? false
    let prompt = Prompt(isRegex ? "regex /" : "/") { [unowned self] query in
      guard query.isEmpty else { return }
      page.search = before.search
      if page.search != nil { performInSearch(.nextMatch, count: 1) }
    }
    prompt.onChange = { [unowned prompt] query in
      restorePlace()
      if case .matches = page.tree.filter { page.tree.filter = nil }
      (page.search, page.searchOrigin) = (Search(query, isRegex: isRegex), page.cursor.node)
      prompt.label = isRegex ? "regex /" : "/"
      prompt.note = page.search == nil ? "not a valid pattern" : nil
    }
    prompt.onCancel = {
      restorePlace()
      (page.search, page.searchOrigin) = (nil, nil)
    }
    prompt.onControlR = { isRegex.toggle() }
    panel = prompt
  }

  /// Searches a little further. False if there is nothing left to do.
  func continueSearch() -> Bool {
    guard page.search?.isDone(in: page.document) == false else { return false }
    let document = page.document
    // The filter shares the list of matches, and would force a copy of it at every step.
    let isFiltering = if case .matches = page.tree.filter { true } else { false }
    if isFiltering { page.tree.filter = nil }
    page.search?.advance(in: document)
    guard let search = page.search else { return false }
    if isFiltering { page.tree.filter = .matches(search.matches) }
    if let origin = page.searchOrigin, case let index = search.index(atOrAfter: origin),
      index < search.matches.count || search.isDone(in: document)
    {
      page.searchOrigin = nil
      if !search.matches.isEmpty { go(toMatch: search.matches[index % search.matches.count]) }
    }
    return true
  }

  /// Such as "3 of 12 matches".
  var searchStatus: String? {
    guard let search = page.search, !search.query.isEmpty else { return nil }
    let index = search.index(atOrAfter: page.cursor.node)
    let place =
      index < search.matches.count && search.matches[index] == page.cursor.node ? "\((index + 1).grouped) of " : ""
    return place + String(counting: search.matches.count, "match", plural: "matches")
      + (search.isDone(in: page.document) ? "" : " so far")
  }
}
