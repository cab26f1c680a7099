extension String {
  private static let swiftKeywords: Set<Substring> = Set(
    """
    _ Any as associatedtype break case catch class continue default defer deinit do else enum extension fallthrough \
    false fileprivate for func guard if import in init inout internal is let nil operator precedencegroup private \
    protocol Protocol public repeat rethrows return self Self static struct subscript super switch throw throws true \
    try Type typealias var where while
    """.split(separator: " "))

  /// The names in a spelling of a type: `Page`, `API` and `Film` in `Page<[API.Film]>`.
  package var swiftNames: [String] { split { !$0.isLetter && !$0.isNumber && $0 != "_" }.map(String.init) }

  /// This text as a property's name: a keyword in backticks, and nothing but letters, digits and underscores.
  package var swiftIdentifier: String {
    let name = String(map { $0.isLetter || $0.isNumber ? $0 : "_" })
    if Self.swiftKeywords.contains(name[...]) { return "`\(name)`" }
    return name.first?.isNumber == false ? name : "_" + name
  }

  /// The lines of this code, one level further in.
  package var indentedLines: [String] {
    split(separator: "\n", omittingEmptySubsequences: false).map { $0.isEmpty ? "" : "  " + $0 }
  }

  /// This text as a Swift string literal, which can hold no interpolation or line break.
  package var swiftLiteral: String {
    let parts = unicodeScalars.map { scalar in
      // A mark could join the quote before it, and an invisible character could hide in the source.
      let isLetter = [.uppercaseLetter, .lowercaseLetter, .otherLetter].contains(scalar.properties.generalCategory)
      return isLetter || scalar == "'" ? String(scalar) : scalar.escaped(asASCII: true)
    }
    return "\"" + parts.joined() + "\""
  }
}
