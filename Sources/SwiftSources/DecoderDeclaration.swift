/// An expression over the sources that gives a `JSONDecoder`.
package struct DecoderDeclaration: Hashable, Sendable {
  package let expression: String
  package let file: String
  package let line: Int
}
