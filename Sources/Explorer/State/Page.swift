import CodascopeBasics
import DecodingDiagnostics
import JSONDocument
import Workspace

/// One document on screen, and the user's place in it.
final class Page {
  let name: String
  /// Nil for a document that came from another one.
  let path: String?
  var tree: Tree
  var cursor: Row = Row(node: .root) {
    didSet { if cursor != oldValue { (stringOffset, followsEnd, selection) = (0, false, nil) } }
  }
  var top: Row = Row(node: .root)
  /// Which of the cursor's findings was stepped to.
  var selection: Int?
  /// How far the cursor's string is scrolled, in bytes.
  var stringOffset: Int = 0
  /// Set by a jump to the end while the document is still arriving.
  var followsEnd: Bool = false
  /// Until the user moves, the first findings to come take the cursor.
  var isUntouched: Bool = true
  var reader: DocumentReader?
  var lines: LineMap
  var search: Search?
  /// Where the cursor goes from, once the search has a match to go to.
  var searchOrigin: Node?
  /// The findings are true, and more may follow.
  var hasFirstLookOnly: Bool = false
  /// Why what is shown is not up to date.
  var problem: String?
  /// The line of Swift that `problem` is about, if it is a compiler's error.
  var problemLocation: UserFacingError.Location?
  /// The choices to go back to when this page is closed.
  var outerChoices: Choices?

  init(name: String, path: String?, document: Document) {
    self.name = name
    self.path = path
    tree = Tree(document: document)
    lines = LineMap(document)
  }

  var document: Document { tree.document }
  var findings: FindingIndex? { tree.findings }
  var shortName: String { path == nil ? name : name.lastPathPart }
  var isEmpty: Bool { document.nodeCount == 0 }

  /// The finding that the status line and `i` are about.
  var currentFinding: Int? {
    guard let findings else { return nil }
    return cursor.ghost ?? selection
      ?? (isEmpty ? findings.all.indices.first : findings.findings(at: cursor.node).own.first)
  }

  var currentGroup: FindingGroup? { currentFinding.flatMap { findings?.group($0) } }
  var currentSwiftFix: String? { currentGroup?.fixes.compactMap(\.swift).first }

  /// The key that the cursor's row stands for, if it is a ghost.
  var missingKey: String? { cursor.ghost.flatMap { findings?.group($0).key } }

  func go(to row: Row) {
    tree.reveal(row)
    cursor = row
  }

  func go(toFinding finding: Int) {
    guard let findings, !isEmpty else { return }
    let node = findings.node(finding)
    go(to: Row(node: node, ghost: tree.ghosts(of: node).contains(finding) ? finding : nil))
    selection = finding
  }

  /// Shows new findings, and with them perhaps a new version of the document, keeping the user's place.
  func show(_ new: FindingIndex, replacingDocument: Bool) {
    let missingKey = missingKey
    var (node, topNode) = (cursor.node, top.node)
    if replacingDocument, case let old = document, new.report.document !== old {
      let document = new.report.document
      func moved(_ node: Node) -> (node: Node, isExact: Bool) {
        old.nodeCount == 0 || document.nodeCount == 0 ? (.root, false) : document.counterpart(of: node, in: old)
      }
      (node, topNode, tree.focus) = (moved(node).node, moved(topNode).node, moved(tree.focus).node)
      tree.foldExceptions = Set(tree.foldExceptions.map(moved).filter(\.isExact).map(\.node))
      (tree.document, lines, stringOffset) = (document, LineMap(document), 0)
      search = search.flatMap { Search($0.query, isRegex: $0.isRegex) }
      if case .matches = tree.filter { tree.filter = nil }
    }
    (tree.findings, selection) = (new, nil)
    guard !isEmpty else {
      (cursor, top) = (tree.first, tree.first)
      return
    }
    let follows = followsEnd
    cursor = tree.visible(Row(node: node, ghost: tree.ghosts(of: node).first { new.group($0).key == missingKey }))
    (top, followsEnd) = (tree.visible(Row(node: topNode)), follows)
    if case .findings = tree.filter { if new.all.isEmpty { tree.filter = nil } else { keepCursorInFilter() } }
    if isUntouched, let first = new.leadingError ?? new.all.indices.first { go(toFinding: first) }
  }

  func keepCursorInFilter() {
    top = tree.first
    if !tree.isKept(cursor.node) { cursor = tree.first }
  }

  /// Moves by up to `count` rows; negative is up.
  func moved(_ row: Row, by count: Int) -> Row {
    var row = row
    for _ in 0..<abs(count) {
      guard let next = count > 0 ? tree.row(after: row) : tree.row(before: row) else { break }
      row = next
    }
    return row
  }
}
