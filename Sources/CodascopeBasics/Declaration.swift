/// The line of Swift that asks for a value.
package struct Declaration: Hashable, Codable, Sendable {
  /// What a fix must know about the type around the line.
  package struct Holder: Hashable, Codable, Sendable {
    /// Whether it has an `init(from:)` of its own, which a change of the line alone does not reach.
    package var isReadByHand: Bool = false
    /// Its keys, if they follow from the properties for want of `CodingKeys`.
    package var impliedKeys: [String]?
    /// Those that a property wrapper must have too.
    package var conformances: [String] = []

    package init() {}
  }

  package let file: String
  package let line: Int
  /// The line without its indentation.
  package let text: String
  /// The Swift name of the property, if the value goes to one.
  package let property: String?
  /// The line that declares that property, if this one is a read in an initializer.
  package var propertyText: String?
  /// Nil in a saved report.
  package var holder: Holder?

  package init(file: String, line: Int, text: String, property: String?) {
    self.file = file
    self.line = line
    self.text = text
    self.property = property
  }
}
