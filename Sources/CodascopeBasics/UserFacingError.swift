/// A reason why something cannot be done, in words for the user.
package struct UserFacingError: Error, Equatable, CustomStringConvertible, Codable, Sendable {
  /// A file, and perhaps a line in it.
  package struct Location: Equatable, Codable, Sendable {
    package let file: String
    package let line: Int?

    package init(file: String, line: Int? = nil) {
      self.file = file
      self.line = line
    }
  }

  package let description: String
  /// The first place that the description names, if any.
  package let location: Location?

  package init(_ description: String, at location: Location? = nil) {
    self.description = description
    self.location = location
  }
}

extension UserFacingError {
  package init(unreadable file: String, because reason: Any) {
    self.init("cannot read \(file): \(reason)", at: Location(file: file))
  }

  /// Offers the nearest valid word, or else the advice.
  package static func unknown(_ noun: String, _ word: String, among valid: [String], otherwise advice: String)
    -> UserFacingError
  {
    let remedy = word.nearest(among: valid).map { "did you mean \($0)?" } ?? advice
    return UserFacingError("unknown \(noun) \(word); \(remedy)")
  }
}
