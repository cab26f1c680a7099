/// The line of Swift that asks for a value.
package struct Declaration: Hashable, Codable, Sendable {
  package let file: String
  package let line: Int
  /// The line without its indentation.
  package let text: String
  /// The Swift name of the property, if the value goes to one.
  package let property: String?
  /// Whether its type has an `init(from:)` of its own, which a change of the line alone does not reach.
  package var isReadByHand: Bool?
  /// The keys of its type, if they follow from the properties for want of `CodingKeys`.
  package var impliedKeys: [String]?

  package init(file: String, line: Int, text: String, property: String?) {
    self.file = file
    self.line = line
    self.text = text
    self.property = property
  }
}
