import CodascopeBasics
import JSONDocument

extension Document {
  /// As jq spells it, from the record in JSON Lines.
  func jqPath(of node: Node) -> String {
    let steps = lineage(of: node).dropFirst(dialect.isLines ? 2 : 1).map { node -> String in
      guard let key = key(of: node) else { return "[\(position(of: node)?.ordinal ?? 0)]" }
      let isName =
        key.utf8.first?.isDigit == false && key.utf8.allSatisfy { $0.isLetter || $0.isDigit || $0 == .underscore }
      return isName ? ".\(key)" : "[\(key.jsonQuoted)]"
    }.joined()
    return steps.hasPrefix(".") ? steps : "." + steps
  }

  /// Follows a coding path or jq path such as `items[1].postedAt` or `.["a b"][-1]`, as far as it leads.
  func follow(path: String, from top: Node) -> (node: Node, unmatched: String?) {
    var (node, rest) = (top, Substring(path).drop { $0 == "$" })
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

  /// The node of this document at the place that `node` has in `old`, or the nearest ancestor that it has.
  func counterpart(of node: Node, in old: Document) -> (node: Node, isExact: Bool) {
    var own = Node.root
    for step in old.lineage(of: node).dropFirst() {
      let (key, atSamePlace) = (old.key(of: step), child(of: own, at: old.position(of: step)?.ordinal ?? 0))
      guard
        let child = atSamePlace.flatMap({ self.key(of: $0) == key ? $0 : nil })
          ?? key.flatMap({ member(of: own, named: $0) })
      else { return (own, false) }
      own = child
    }
    return (own, true)
  }
}
