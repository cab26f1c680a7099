import CodascopeBasics
import JSONDocument

/// Spells the paths of nodes. It keeps the last one's text, as neighbours share most of theirs.
package struct PathSpeller {
  package struct Path {
    package let pointer: String
    package var coding: String
    /// Counted from 1.
    package let record: Int?
  }

  private let document: Document
  private let readings: Readings
  private let pathStart: Int
  /// The last node's ancestors, and how much of each text spells them.
  private var stack: [(node: Node, pointer: Int, coding: Int)] = [(.root, 0, 0)]
  private var pointer: [UInt8] = []
  private var coding: [UInt8] = []
  private var record: Int?

  package init(document: Document, table: FindingTable) {
    self.document = document
    readings = table.readings
    pathStart = table.pathStart
  }

  package mutating func path(of node: Node) -> Path {
    while stack.count > 1, let last = stack.last, !document.subtree(last.node, contains: node) { stack.removeLast() }
    let shared = stack[stack.count - 1]
    pointer.removeLast(pointer.count - shared.pointer)
    coding.removeLast(coding.count - shared.coding)
    var missing = [(node: Node, parent: Node, ordinal: Int)]()
    var current = node
    while current != shared.node, let (parent, ordinal) = document.position(of: current) {
      missing.append((current, parent, ordinal))
      current = parent
    }
    for (child, parent, ordinal) in missing.reversed() {
      if document.dialect.isLines, stack.count == 1 {
        record = ordinal + 1
      } else {
        pointer += document.pointerStep(to: child).utf8
      }
      if stack.count > pathStart {
        coding +=
          String(
            codingStep: readings.codingName(of: child, in: parent, document), ordinal: ordinal, isFirst: coding.isEmpty
          ).utf8
      }
      stack.append((child, pointer.count, coding.count))
    }
    return Path(
      pointer: String(decoding: pointer, as: UTF8.self), coding: String(decoding: coding, as: UTF8.self),
      record: stack.count > 1 ? record : nil)
  }
}

extension String {
  /// `.key` or `[ordinal]`. A key that could be misread goes in backticks, as Foundation has it.
  package init(codingStep key: String?, ordinal: Int, isFirst: Bool) {
    guard let key else {
      self = "[" + String(ordinal) + "]"
      return
    }
    let isPlain =
      !key.isEmpty
      && !key.utf8.contains { $0 == .period || $0 == .backslash || $0 == .openBracket || $0 == UInt8(ascii: "`") }
    self =
      (isFirst ? "" : ".") + (isPlain ? key : "`" + key.flatMap { $0 == "`" || $0 == "\\" ? ["\\", $0] : [$0] } + "`")
  }
}
