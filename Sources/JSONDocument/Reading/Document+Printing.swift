import CodascopeBasics

extension Document {
  /// The value as JSON, indented or on one line. Keys, strings and numbers keep their spelling.
  package func json(of top: Node, indented: Bool) -> String {
    var output: [UInt8] = []
    var open: [Node] = []
    func breakLine() {
      if indented { output += [.newline] + repeatElement(.space, count: 2 * open.count) }
    }
    for node in (top.index..<end(of: top).index).lazy.map(Node.init) {
      if let parent = open.last {
        if node != parent.next { output.append(.comma) }
        breakLine()
        if let key = keyToken(of: node) {
          output += text[key.range]
          output += (indented ? ": " : ":").utf8
        }
      }
      let kind = kind(of: node)
      if !kind.isContainer {
        output += text[range(of: node)]
      } else if childCount(of: node) == 0 {
        output += (kind == .object ? "{}" : "[]").utf8
      } else {
        output.append(kind == .object ? .openBrace : .openBracket)
        open.append(node)
      }
      while let last = open.last, end(of: last) == node.next {
        open.removeLast()
        breakLine()
        output.append(self.kind(of: last) == .object ? .closeBrace : .closeBracket)
      }
    }
    return String(decoding: output, as: UTF8.self)
  }
}
