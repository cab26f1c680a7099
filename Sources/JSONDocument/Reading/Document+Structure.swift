import CodascopeBasics

extension Document {
  @inlinable @inline(__always)
  func entry(_ node: Node) -> Entry { scanner.index.entries[node.index] }

  @inlinable @inline(__always)
  func containerNumber(_ node: Node) -> Int {
    Int(scanner.index.blockBases[node.index &>> Entry.blockShift]) &+ entry(node).payload
  }

  @inlinable @inline(__always)
  func container(_ node: Node) -> Container { scanner.index.containers[containerNumber(node)] }

  @inlinable @inline(__always)
  package func kind(of node: Node) -> Kind { entry(node).kind }

  /// The first node after the subtree of `node`: its next sibling, if it has one.
  @inlinable @inline(__always)
  package func end(of node: Node) -> Node { kind(of: node).isContainer ? Node(Int(container(node).end)) : node.next }

  @inlinable @inline(__always)
  package func childCount(of node: Node) -> Int { kind(of: node).isContainer ? Int(container(node).count) : 0 }

  @inlinable @inline(__always)
  package func children(of node: Node) -> Children { Children(document: self, current: node.next, end: end(of: node)) }

  /// Whether `inner` is `node` or lies below it.
  @inlinable package func subtree(_ node: Node, contains inner: Node) -> Bool { node <= inner && inner < end(of: node) }

  /// How many containers enclose the most deeply nested value.
  package var greatestDepth: Int { scanner.greatestDepth }
  package var containerCount: Int { scanner.index.containers.count }
  /// The arrays and objects are numbered in document order.
  package func container(numbered number: Int) -> Node { Node(Int(scanner.index.containers[number].node)) }

  /// The parent of `node`, and its place among that parent's children; nil for the root.
  package func position(of node: Node) -> (parent: Node, ordinal: Int)? {
    guard node.index > 0 else { return nil }
    let containers = scanner.index.containers
    if kind(of: node).isContainer {
      let own = container(node)
      return (Node(Int(containers[Int(own.parent)].node)), Int(own.ordinal))
    }
    var nearest = containers[lastContainer(before: node)]
    var ordinal = node.index - Int(nearest.node) - 1
    while nearest.end <= node.index {
      ordinal = Int(nearest.ordinal) + 1 + node.index - Int(nearest.end)
      nearest = containers[Int(nearest.parent)]
    }
    return (Node(Int(nearest.node)), ordinal)
  }

  private func lastContainer(before node: Node) -> Int {
    // One is nearly always close by, and looking there first spares a search through cold memory.
    for index in (max(0, node.index - 16)..<node.index).reversed() where kind(of: Node(index)).isContainer {
      return containerNumber(Node(index))
    }
    return (0..<containerCount).partitionPoint { scanner.index.containers[$0].node >= node.index } - 1
  }

  package func parent(of node: Node) -> Node? { position(of: node)?.parent }

  /// How many containers enclose `node`.
  package func depth(of node: Node) -> Int {
    guard let parent = parent(of: node) else { return 0 }
    var depth = 1
    var above = container(parent).parent
    while above >= 0 {
      depth = depth + 1
      above = scanner.index.containers[Int(above)].parent
    }
    return depth
  }

  /// The nodes from the root down to `node`, both included.
  package func lineage(of node: Node) -> [Node] { sequence(first: node, next: parent).reversed() }

  /// The child of `parent` whose subtree holds `inner`, which must lie below `parent`.
  package func child(of parent: Node, containing inner: Node) -> Node {
    var node = inner
    while let above = self.parent(of: node), above != parent { node = above }
    return node
  }

  package func child(of parent: Node, at ordinal: Int) -> Node? {
    guard (0..<childCount(of: parent)).contains(ordinal) else { return nil }
    if ordinal < 32 { return children(of: parent).dropFirst(ordinal).first { _ in true } }
    return Node(
      (parent.index + 1..<end(of: parent).index).partitionPoint {
        position(of: child(of: parent, containing: Node($0)))?.ordinal ?? 0 >= ordinal
      })
  }

  /// The first member with this key, which is the one that `JSONDecoder` reads.
  package func member(of object: Node, named name: String) -> Node? {
    kind(of: object) == .object ? children(of: object).first { key(of: $0) == name } : nil
  }

  /// The last node whose key or value starts at or before `offset`.
  /// `earlier`, a node known to start no later, makes a run of look-ups quick.
  package func node(at offset: Int, from earlier: Node = .root) -> Node? {
    guard nodeCount > 0 else { return nil }
    var reach = 16
    while earlier.index + reach < nodeCount, entry(Node(earlier.index + reach)).start <= offset { reach *= 4 }
    let range = earlier.index..<min(nodeCount, earlier.index + reach)
    return Node(max(0, range.partitionPoint { entry(Node($0)).start > offset } - 1))
  }

  /// Whether the scanner has yet to reach the end of this container.
  func isOpen(_ node: Node) -> Bool {
    !isComplete && scanner.open >= 0 && subtree(node, contains: container(numbered: scanner.open))
  }
}

@usableFromInline
package struct Children: Sequence, IteratorProtocol {
  @usableFromInline let document: Document
  @usableFromInline var current: Node
  @usableFromInline let end: Node

  @inlinable
  init(document: Document, current: Node, end: Node) {
    self.document = document
    self.current = current
    self.end = end
  }

  @inlinable @inline(__always)
  package mutating func next() -> Node? {
    guard current < end else { return nil }
    defer { current = document.end(of: current) }
    return current
  }
}
