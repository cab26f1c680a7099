/// Code or state of the app's that a decode has reached, and that cannot be had here.
package struct MissingCode: Codable, Hashable, Sendable {
  /// What it is and why it is missing.
  package let reason: String
  /// How to supply it.
  package let advice: String
  package let declaration: Declaration?
  /// The start of a file that replaces it.
  package let replacement: String?

  package init(reason: String, advice: String, declaration: Declaration? = nil, replacement: String? = nil) {
    self.reason = reason
    self.advice = advice
    self.declaration = declaration
    self.replacement = replacement
  }
}
