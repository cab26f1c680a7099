import JSONDocument

/// What a read aims at: a value, or the gap in a container where a value was expected.
struct Site: Hashable, BitwiseCopyable {
  private let index: Int32
  /// Zero for a value, a name's number for a missing key, and below zero for an index past the end.
  private let gap: Int32

  @inline(__always)
  init(_ node: Node) { (index, gap) = (Int32(truncatingIfNeeded: node.index), 0) }
  @inline(__always)
  init(missing name: Name, in object: Node) { (index, gap) = (Int32(truncatingIfNeeded: object.index), name.number) }
  init(missing ordinal: Int, in array: Node) { (index, gap) = (Int32(array.index), -1 - Int32(clamping: ordinal)) }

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

  let site: Site
  /// The length of the site's coding path.
  let depth: Int
  let route: Route
  var isOptional: Bool = false
  var keyType: (any CodingKey.Type)?
}

/// A key of a coding path that is not of a model's own key type.
struct PathKey: CodingKey {
  let stringValue: String
  let intValue: Int?

  init(stringValue: String) { (self.stringValue, intValue) = (stringValue, nil) }
  init(intValue: Int) { (stringValue, self.intValue) = ("\(intValue)", intValue) }
  init(index: Int) { (stringValue, intValue) = ("Index \(index)", index) }
}

/// The key of a `[String: T]` entry, which no key strategy converts.
struct EntryKey: CodingKey {
  let stringValue: String
  var intValue: Int? { Int(stringValue) }

  init(stringValue: String) { self.stringValue = stringValue }
  init(intValue: Int) { stringValue = "\(intValue)" }
}

/// A token that cannot be read as asked. As with `JSONDecoder`, a running model does not see this as a
/// `DecodingError`; it becomes one on leaving the decoder.
struct UnreadableToken: Error {
  let node: Node
  let isKey: Bool
  let decodingError: DecodingError
}
