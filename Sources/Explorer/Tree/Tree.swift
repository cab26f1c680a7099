import CodascopeBasics
import JSONDocument

/// A value, or a key that is missing from an object.
struct Row: Comparable, Hashable {
  let node: Node
  /// The finding that the ghost stands for.
  var ghost: Int?

  static func < (left: Row, right: Row) -> Bool { (left.node, left.ghost ?? -1) < (right.node, right.ghost ?? -1) }
}

/// Which rows there are. None is stored: each follows from its neighbour, so the size of the document
/// does not matter to any move.
struct Tree {
  enum Filter {
    case matches([Node])
    case findings

    var isOfFindings: Bool { if case .findings = self { true } else { false } }
  }

  private(set) var document: Document
  var findings: FindingIndex?
  /// The subtree that is shown.
  var focus: Node = .root
  var filter: Filter?
  /// Containers this deep are folded, but for the exceptions.
  private(set) var foldDepth: Int = .max
  var foldExceptions: Set<Node> = []

  init(document: Document) { self.document = document }

  /// Keeps the focus and the folds where the new version has the same values.
  mutating func replaceDocument(with new: Document) {
    guard new !== document else { return }
    focus = new.counterpart(of: focus, in: document).node
    foldExceptions = Set(foldExceptions.map { new.counterpart(of: $0, in: document) }.filter(\.isExact).map(\.node))
    document = new
    if case .matches = filter { filter = nil }
  }

  var first: Row { Row(node: focus) }

  func isFolded(_ node: Node) -> Bool { isFolded(node, depth: foldDepth == .max ? 0 : document.depth(of: node)) }

  private func isFolded(_ node: Node, depth: Int) -> Bool {
    isFoldable(node) && (depth >= foldDepth) != foldExceptions.contains(node)
  }

  func isFoldable(_ node: Node) -> Bool { document.childCount(of: node) > 0 || !ghosts(of: node).isEmpty }

  mutating func setFolded(_ node: Node, _ folded: Bool) {
    if isFoldable(node), isFolded(node) != folded { foldExceptions.formSymmetricDifference([node]) }
  }

  /// Leaves `levels` levels open below the focus; nil leaves all.
  mutating func fold(toLevels levels: Int?) {
    foldDepth = levels.map { $0 + document.depth(of: focus) } ?? .max
    foldExceptions = []
  }

  func ghosts(of node: Node) -> Range<Int> {
    document.kind(of: node) == .object ? findings?.findings(at: node).ghosts ?? 0..<0 : 0..<0
  }

  /// Unfolds what hides the row.
  mutating func reveal(_ row: Row) {
    if !document.subtree(focus, contains: row.node) { focus = .root }
    if filter != nil, !isKept(row.node) { filter = nil }
    for (depth, node) in document.lineage(of: row.node).enumerated()
    where (node != row.node || row.ghost != nil) && isFolded(node, depth: depth) {
      foldExceptions.formSymmetricDifference([node])
    }
  }

  /// The row itself, or the fold that hides it.
  func visible(_ row: Row) -> Row {
    guard document.subtree(focus, contains: row.node) else { return first }
    guard foldDepth != .max || !foldExceptions.isEmpty else { return row }
    let fold = document.lineage(of: row.node).enumerated().first {
      $0.element >= focus && isFolded($0.element, depth: $0.offset)
    }
    return fold.map { Row(node: $0.element) } ?? row
  }

  var last: Row { lastRow(before: document.end(of: focus), in: focus) }

  func row(after row: Row) -> Row? {
    var next = document.end(of: row.node)
    if !isFolded(row.node) {
      let ghosts = ghosts(of: row.node)
      let ghost = row.ghost.map { $0 + 1 } ?? ghosts.lowerBound
      if ghosts.contains(ghost) {
        return Row(node: row.node, ghost: ghost)
      }
      next = row.node.next
    }
    if filter != nil {
      guard let kept = keptNode(atOrAfter: next), let top = document.lineage(of: kept).first(where: { $0 >= next })
      else { return nil }
      next = top
    }
    return next < document.end(of: focus) ? Row(node: next) : nil
  }

  func row(before row: Row) -> Row? {
    if let ghost = row.ghost {
      return Row(node: row.node, ghost: ghost > ghosts(of: row.node).lowerBound ? ghost - 1 : nil)
    }
    return row.node == focus ? nil : document.parent(of: row.node).map { lastRow(before: row.node, in: $0) }
  }

  private func lastRow(before end: Node, in parent: Node) -> Row {
    let node = max(parent, filter == nil ? Node(end.index - 1) : keptNode(before: end) ?? parent)
    return visible(Row(node: node, ghost: ghosts(of: node).last))
  }

  /// The row that is up to `distance` rows on; negative is up.
  func row(_ distance: Int, from start: Row) -> Row {
    var current = start
    for _ in 0..<abs(distance) {
      guard let next = distance > 0 ? row(after: current) : row(before: current) else { break }
      current = next
    }
    return current
  }

  func parent(of row: Row) -> Row {
    Row(node: row.ghost != nil || row.node == focus ? row.node : document.parent(of: row.node) ?? row.node)
  }

  func sibling(of node: Node, forwards: Bool) -> Node? {
    guard node != focus, let parent = document.parent(of: node) else { return nil }
    let end = document.end(of: node)
    let target =
      forwards
      ? (filter == nil ? end : keptNode(atOrAfter: end))
      : (filter == nil ? Node(node.index - 1) : keptNode(before: node))
    guard let target, target > parent, target < document.end(of: parent) else { return nil }
    return document.child(of: parent, containing: target)
  }

  /// Whether a filter lets the node, or anything in it, through.
  func isKept(_ node: Node) -> Bool {
    node == focus || keptNode(atOrAfter: node).map { $0 < document.end(of: node) } == true
  }

  private var keptCount: Int {
    if case .matches(let nodes) = filter { nodes.count } else { findings?.all.count ?? 0 }
  }

  private func kept(_ index: Int) -> Node {
    if case .matches(let nodes) = filter { nodes[index] } else { findings?.node(index) ?? .root }
  }

  private func keptNode(atOrAfter node: Node) -> Node? {
    let index = (0..<keptCount).partitionPoint { kept($0) >= node }
    return index < keptCount ? kept(index) : nil
  }

  private func keptNode(before node: Node) -> Node? {
    let index = (0..<keptCount).partitionPoint { kept($0) >= node }
    return index > 0 ? kept(index - 1) : nil
  }
}
