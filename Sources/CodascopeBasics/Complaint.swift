/// A problem that is ready to be shown.
package struct Complaint: Error, Equatable, CustomStringConvertible, Codable, Sendable {
  package let description: String

  package init(_ description: String) { self.description = description }
}

extension Complaint {
  /// Offers the nearest valid word, or else the advice.
  package static func unknown(_ noun: String, _ word: String, among valid: [String], otherwise advice: String)
    -> Complaint
  {
    Complaint("unknown \(noun) \(word); " + (word.nearest(among: valid).map { "did you mean \($0)?" } ?? advice))
  }
}
