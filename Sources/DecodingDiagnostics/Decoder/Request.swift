import JSONDocument

/// What a read aims at: a value, or the gap in a container where a value was expected.
struct ReadTarget: Hashable, BitwiseCopyable {
  private let index: Int32
  /// Zero for a value, a name's number for a missing key, and below zero for an index past the end.
  private let gap: Int32

  @inline(__always)
  init(_ node: Node) {
    index = Int32(truncatingIfNeeded: node.index)
    gap = 0
  }
  @inline(__always)
  init(missing name: Name, in object: Node) {
    index = Int32(truncatingIfNeeded: object.index)
    gap = name.number
  }
  init(missing ordinal: Int, in array: Node) {
    index = Int32(array.index)
    gap = -1 - Int32(clamping: ordinal)
  }

  /// The value, or the container that lacks it.
  @inline(__always) var node: Node { Node(Int(index)) }
  @inline(__always) var exists: Bool { gap == 0 }
  var missingName: Name? { gap > 0 ? Name(number: gap) : nil }
  var missingOrdinal: Int? { gap < 0 ? -1 - Int(gap) : nil }
}

/// One call by which a model asks for a value or a container.
struct Request: BitwiseCopyable {
  enum Route: UInt8 {
    /// From a decoder or its single-value container. A gap there acts as null.
    case direct
    case keyed, unkeyed
  }

  let target: ReadTarget
  /// The length of the target's coding path.
  let depth: Int
  let route: Route
  var isOptional: Bool = false
  var keyType: (any CodingKey.Type)?
}
