import JSONDocument

/// Spells the paths of nodes. It keeps the last one's ancestors, as neighbours share most of theirs.
package struct PathSpeller {
  package struct Path {
    fileprivate let node: Node
    package var pointer: String = ""
    package var coding: String = ""
    /// Counted from 1.
    package var record: Int?
  }

  private let document: Document
  private let readings: Readings
  private let pathStart: Int
  private var stack: [Path] = [Path(node: .root)]

  package init(document: Document, verdict: Verdict) {
    self.document = document
    (readings, pathStart) = (verdict.readings, verdict.pathStart)
  }

  package mutating func path(of node: Node) -> Path {
    while stack.count > 1, let last = stack.last, !document.subtree(last.node, contains: node) { stack.removeLast() }
    var (missing, current) = ([(node: Node, ordinal: Int)](), node)
    while current != stack[stack.count - 1].node, let (parent, ordinal) = document.position(of: current) {
      missing.append((current, ordinal))
      current = parent
    }
    for (child, ordinal) in missing.reversed() {
      let parent = stack[stack.count - 1]
      var path = Path(node: child, pointer: parent.pointer, coding: parent.coding, record: parent.record)
      if document.dialect.isLines, stack.count == 1 {
        path.record = ordinal + 1
      } else {
        path.pointer += document.pointerStep(to: child)
      }
      if stack.count > pathStart {
        path.coding.appendCodingStep(readings.codingName(of: child, in: parent.node, document), ordinal: ordinal)
      }
      stack.append(path)
    }
    return stack[stack.count - 1]
  }
}

extension String {
  /// Adds `.key` or `[ordinal]`. A key that could be misread goes in backticks, as Foundation has it.
  package mutating func appendCodingStep(_ key: String?, ordinal: Int) {
    guard let key else {
      self += "[" + String(ordinal) + "]"
      return
    }
    if !isEmpty { self += "." }
    let isPlain =
      !key.isEmpty
      && !key.utf8.contains { $0 == .period || $0 == .backslash || $0 == .openBracket || $0 == UInt8(ascii: "`") }
    self += isPlain ? key : "`" + key.flatMap { $0 == "`" || $0 == "\\" ? ["\\", $0] : [$0] } + "`"
  }
}
