import JSONDocument

/// One finding, in 16 bytes.
package struct Occurrence: BitwiseCopyable, Sendable {
  private let index: Int32
  /// The group's number, doubled, and one more if the finding is thrown.
  private let groupAndFlag: Int32
  /// Where its caret goes.
  package let offset: UInt32
  private let detailNumber: Int32

  init(node: Node?, group: Int, offset: Int, detail: Int? = nil, isThrown: Bool = false) {
    index = Int32(node?.index ?? -1)
    groupAndFlag = Int32(group * 2 + (isThrown ? 1 : 0))
    self.offset = UInt32(offset)
    detailNumber = Int32(detail ?? -1)
  }

  /// Nil for a fault in a text that has no value at all.
  package var node: Node? { index < 0 ? nil : Node(Int(index)) }
  /// Its place among the table's groups.
  package var group: Int { Int(groupAndFlag >> 1) }
  /// Whether the app's decode ends here.
  package var isThrown: Bool { groupAndFlag & 1 == 1 }
  var detail: Int? { detailNumber < 0 ? nil : Int(detailNumber) }
}
