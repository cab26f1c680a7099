/// Something outside RFC 8259 that `JSONDecoder` lets pass: a trailing comma, or a malformed token.
package struct Irregularity: Sendable, BitwiseCopyable {
  package let offset: Int
  package let node: Node
}
