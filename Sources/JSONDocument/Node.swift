/// A value in a document, numbered in document order from the root.
@usableFromInline
package struct Node: Hashable, Comparable, Sendable, BitwiseCopyable {
  @usableFromInline package let index: Int

  @inlinable package init(_ index: Int) { self.index = index }
  @inlinable package static var root: Node { Node(0) }
  /// The node after this one in document order: a container's first child, if it has one.
  @inlinable package var next: Node { Node(index &+ 1) }
  @inlinable package static func < (left: Node, right: Node) -> Bool { left.index < right.index }
}

@usableFromInline @frozen
package enum Kind: UInt8, Sendable {
  case null, `false`, `true`, number, string
  /// A line of JSON Lines that is not JSON.
  case invalid
  case array, object

  @inlinable @inline(__always)
  package var isContainer: Bool {
    switch self {
    case .array, .object: true
    default: false
    }
  }
}

/// How a token is spelled, which decides who may read it.
@usableFromInline @frozen
package enum Spelling: UInt8, Sendable {
  /// An integer, or well-formed text with no escapes.
  case plain
  /// A number with a fraction or exponent, or text with well-formed escapes.
  case compound
  /// Malformed, or special to JSON5: only Foundation can say what it means.
  case odd
}
