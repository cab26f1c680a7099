import CodascopeBasics
import Foundation

extension Document {
  /// The record that holds `node` in JSON Lines, and otherwise the root.
  package func top(of node: Node) -> Node {
    dialect.isLines && node != .root ? child(of: .root, containing: node) : .root
  }

  /// The records in JSON Lines, and otherwise the root, if there is one.
  package var tops: [Node] {
    guard nodeCount > 0 else { return [] }
    return dialect.isLines ? Array(children(of: .root)) : [.root]
  }

  /// What a pointer leads to in each of `tops`, for those in which it leads anywhere.
  package func values(atPointer pointer: String) -> [Node] { tops.compactMap { node(atPointer: pointer, from: $0) } }

  /// The RFC 6901 pointer of `node`. In JSON Lines it starts at the record.
  package func pointer(of node: Node) -> String {
    lineage(of: node).dropFirst(dialect.isLines ? 2 : 1).map(pointerStep).joined()
  }

  /// What `node` adds to its parent's pointer.
  package func pointerStep(to node: Node) -> String {
    guard let key = key(of: node) else { return "/\(position(of: node)?.ordinal ?? 0)" }
    guard key.utf8.contains(where: { $0 == .slash || $0 == UInt8(ascii: "~") }) else { return "/" + key }
    return "/"
      + key.replacingOccurrences(of: "~", with: "~0", options: .literal)
      .replacingOccurrences(of: "/", with: "~1", options: .literal)
  }

  /// The keys and indexes of a pointer; nil if it is none.
  package static func steps(ofPointer pointer: String) -> [String]? {
    guard pointer.isEmpty || pointer.utf8.first == .slash else { return nil }
    return pointer.utf8.split(separator: .slash, omittingEmptySubsequences: false).dropFirst().map {
      let step = String(decoding: $0, as: UTF8.self)
      guard $0.contains(UInt8(ascii: "~")) else { return step }
      return step.replacingOccurrences(of: "~1", with: "/", options: .literal)
        .replacingOccurrences(of: "~0", with: "~", options: .literal)
    }
  }

  package func node(atPointer pointer: String, from top: Node = .root) -> Node? {
    guard nodeCount > 0, let steps = Self.steps(ofPointer: pointer) else { return nil }
    return steps.reduce(top) { node, step in node.flatMap { child(of: $0, step: step) } }
  }

  /// The key of `object` that `typed` is most likely a slip for, among its first few hundred.
  package func nearestKey(to typed: String, in object: Node) -> String? {
    typed.nearest(among: children(of: object).prefix(500).compactMap(key))
  }

  /// The member with this key, or the element with this index.
  package func child(of parent: Node, step: String) -> Node? {
    guard kind(of: parent) == .array else { return member(of: parent, named: step) }
    guard let ordinal = Int(step), String(ordinal) == step else { return nil }
    return child(of: parent, at: ordinal)
  }
}
