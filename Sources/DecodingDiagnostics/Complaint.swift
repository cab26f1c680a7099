/// A problem that is ready to be shown.
package struct Complaint: Error, CustomStringConvertible, Codable, Sendable {
  package let description: String

  package init(_ description: String) { self.description = description }
}
