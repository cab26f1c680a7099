/// The line of Swift that asks for a value.
package struct Declaration: Hashable, Codable, Sendable {
  package let file: String
  package let line: Int
  /// The line without its indentation.
  package let text: String
  /// The Swift name of the property, if the value goes to one.
  package let property: String?
  /// Whether its type has an `init(from:)` of its own. Nil in a saved report.
  package var isReadByHand: Bool?
  /// The names of the attributes of the property, among which is any wrapper. Nil in a saved report.
  package var attributes: [String]?

  package init(file: String, line: Int, text: String, property: String?) {
    self.file = file
    self.line = line
    self.text = text
    self.property = property
  }
}
