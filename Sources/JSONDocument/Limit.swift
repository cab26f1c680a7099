#if _pointerBitWidth(_32)
  #error("DecodingDiagnostics needs a 64-bit Int, which watchOS on a device does not have.")
#endif

/// A reason not to read a document at all.
package enum Limit: Error, Sendable, CustomStringConvertible {
  case size, depth

  package static let maximumSize: Int = 1 << 31
  package static let maximumDepth: Int = 10_000
  /// The deepest nesting that `JSONDecoder` accepts.
  package static let decodingDepth: Int = 512

  package var description: String {
    switch self {
    case .size: "it is larger than the limit of 2 GB"
    case .depth: "it is nested deeper than the limit of 10,000 levels"
    }
  }
}
