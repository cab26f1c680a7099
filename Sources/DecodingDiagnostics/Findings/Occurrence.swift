import JSONDocument

/// One finding.
package struct Occurrence: BitwiseCopyable, Sendable {
  private let index: Int32
  package let cause: Int32
  /// Where its caret goes.
  package let offset: UInt32
  let detail: Int32

  init(node: Node?, cause: Int, offset: Int, detail: Int = -1) {
    index = Int32(node?.index ?? -1)
    self.cause = Int32(cause)
    self.offset = UInt32(offset)
    self.detail = Int32(detail)
  }

  /// Nil for a fault in a text that has no value at all.
  package var node: Node? { index < 0 ? nil : Node(Int(index)) }
}
