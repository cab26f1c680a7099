import JSONDocument

/// Follows many pointers without searching a large object once for each.
struct PointerResolver {
  let document: Document
  var members: [Node: [String: Node]] = [:]

  /// The node, or else the deepest one on the way to it.
  mutating func node(at pointer: String, record: Int?) -> (node: Node?, isExact: Bool) {
    guard document.nodeCount > 0 else { return (nil, pointer.isEmpty) }
    guard let steps = Document.steps(ofPointer: pointer) else { return (.root, false) }
    var node = Node.root
    for step in (document.dialect.isLines ? record.map { [String($0 &- 1)] } ?? [] : []) + steps {
      if document.kind(of: node) == .object, document.childCount(of: node) > 64, members[node] == nil {
        members[node] = Dictionary(document.children(of: node).map { (document.key(of: $0) ?? "", $0) }) { first, _ in
          first
        }
      }
      guard let child = members[node].map({ $0[step] }) ?? document.child(of: node, step: step) else {
        return (node, false)
      }
      node = child
    }
    return (node, true)
  }
}
