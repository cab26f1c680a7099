import JSONDocument

extension String {
  /// A key as a property's name: keywords in backticks, and nothing but letters, digits and underscores.
  var swiftIdentifier: String {
    let keywords: Set<String> = [
      "as", "case", "class", "default", "do", "enum", "extension", "for", "func", "import", "in", "internal", "is",
      "let",
      "operator", "private", "protocol", "public", "repeat", "return", "self", "static", "struct", "switch", "var",
      "where", "while",
    ]
    let name = String(map { $0.isLetter || $0.isNumber ? $0 : "_" })
    return keywords.contains(name) ? "`\(name)`" : name.first?.isNumber == false ? name : "_" + name
  }

  /// This text as a Swift string literal, which can hold no interpolation or line break.
  package var swiftLiteral: String {
    "\""
      + unicodeScalars.map {
        $0 == "\"" || $0 == "\\"
          ? "\\\($0)" : $0.printableEscape == nil ? String($0) : "\\u{\(String($0.value, radix: 16))}"
      }.joined() + "\""
  }
}
