extension Substring {
  /// Removes the quoted text at the start and returns it, less the backslashes that escape; nil if there is none.
  package mutating func takeQuoted(by quote: Character) -> String? {
    guard first == quote else { return nil }
    removeFirst()
    var text = ""
    while let character = popFirst(), character != quote {
      text.append(character == "\\" ? popFirst() ?? character : character)
    }
    return text
  }
}
