import CodascopeBasics
import Foundation
import JSONDocument

extension Document {
  /// As jq spells it, from the record in JSON Lines.
  func jqPath(of node: Node) -> String {
    let steps = lineage(of: node).dropFirst(dialect.isLines ? 2 : 1).map { node -> String in
      guard let key = key(of: node) else { return "[\(position(of: node)?.ordinal ?? 0)]" }
      return key.isPlainName ? ".\(key)" : "[\(key.jsonQuoted)]"
    }.joined()
    return steps.hasPrefix(".") ? steps : "." + steps
  }

  /// Follows a coding path or jq path such as `items[1].postedAt` or `.["a b"][-1]`, as far as it leads.
  func follow(path: String, from top: Node) -> (node: Node, unmatched: String?) {
    var node = top
    var rest = Substring(path).drop { $0 == "$" }
    while let first = rest.first {
      guard first != ".", first != "[", first != "]" else {
        rest.removeFirst()
        continue
      }
      var step: String
      if let quoted = rest.takeQuoted(by: "\"") ?? rest.takeQuoted(by: "`") {
        step = quoted
      } else {
        step = String(rest.prefix { !".[]".contains($0) })
        rest = rest.dropFirst(step.count)
      }
      if kind(of: node) == .array, let fromEnd = Int(step), fromEnd < 0 {
        step = String(childCount(of: node) + fromEnd)
      }
      let loose = step.looseSpelling
      guard
        let child = child(of: node, step: step)
          ?? children(of: node).first(where: { key(of: $0)?.looseSpelling == loose })
      else { return (node, step) }
      node = child
    }
    return (node, nil)
  }

  /// The ways to finish the last step of a pointer, or of a coding or jq path.
  func completions(ofPath typed: String, from top: Node) -> [String] {
    let isPointer = typed.hasPrefix("/")
    let start = typed.lastIndex(of: isPointer ? "/" : ".").map(typed.index(after:)) ?? typed.startIndex
    let head = String(typed[..<start])
    let object = isPointer ? node(atPointer: String(head.dropLast()), from: top) : value(reachedBy: head, from: top)
    guard let object, kind(of: object) == .object else { return [] }
    let steps = children(of: object).prefix(2_000).map { member -> String in
      let key = key(of: member) ?? ""
      return isPointer
        ? String(pointer(of: member).dropFirst(pointer(of: object).count + 1)) : key.isPlainName ? key : key.jsonQuoted
    }
    return steps.map { head + $0 }.filter { $0.hasPrefix(typed) }
  }

  /// One of the values that the start of a jq filter gives, if that only goes down into the document.
  private func value(reachedBy filter: String, from top: Node) -> Node? {
    let rewrites = [("[]", "[0]"), ("map(", "[0]"), ("select(", ""), (" | ", ""), ("|", "")]
    let path = rewrites.reduce(filter) { $0.replacingOccurrences(of: $1.0, with: $1.1) }
    let (node, unmatched) = follow(path: path, from: top)
    return unmatched == nil ? node : nil
  }

  /// The node of this document at the place that `node` has in `old`, or the nearest ancestor that it has.
  func counterpart(of node: Node, in old: Document) -> (node: Node, isExact: Bool) {
    guard old !== self else { return (node, true) }
    guard old.nodeCount > 0, nodeCount > 0 else { return (.root, false) }
    var own = Node.root
    for step in old.lineage(of: node).dropFirst() {
      let key = old.key(of: step)
      let atSamePlace = child(of: own, at: old.position(of: step)?.ordinal ?? 0)
      guard
        let child = atSamePlace.flatMap({ self.key(of: $0) == key ? $0 : nil })
          ?? key.flatMap({ member(of: own, named: $0) })
      else { return (own, false) }
      own = child
    }
    return (own, true)
  }
}
