/// A type that can be decoded.
package struct ModelDeclaration: Hashable, Sendable {
  /// Qualified by the types around it, and by its module if another module has the same name.
  package let name: String
  package let file: String
  package let line: Int
  package let genericParameters: [String]
  /// Whether it is only `DecodableWithConfiguration`.
  package let needsConfiguration: Bool
  /// Its coding keys, as far as syntax shows them.
  package let keys: [String]
}

/// An expression over the sources that gives a `JSONDecoder`.
package struct DecoderDeclaration: Hashable, Sendable {
  package let expression: String
  package let file: String
  package let line: Int
}

/// The line of Swift that asks for a value.
package struct Declaration: Hashable, Sendable {
  package let file: String
  package let line: Int
  /// The line without its indentation.
  package let text: String
  /// The Swift name of the property, if the value goes to one.
  package let property: String?
}
