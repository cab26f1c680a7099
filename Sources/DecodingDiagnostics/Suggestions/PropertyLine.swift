import Foundation

/// The declaration of one stored property, taken apart so that a fix can keep what it does not change.
struct PropertyLine {
  /// Such as `public private(set) `, with its space.
  private(set) var modifiers: String = ""
  private(set) var keyword: String = "let"
  /// Nil if the line does not spell it.
  private(set) var type: String?
  /// Such as ` = 0`.
  private(set) var initializer: String = ""

  /// For a model whose source is not at hand.
  init() {}

  /// Nil unless the line declares that property, alone and with no wrapper.
  init?(_ text: String, declaring name: String) {
    let places = ["let \(name)", "var \(name)"].flatMap { head in [":", " "].compactMap { text.range(of: head + $0) } }
    guard let head = places.first else { return nil }
    let before = text[..<head.lowerBound].reversed().prefix { $0 != "{" && $0 != ";" }.reversed()
    let after = String(text[text.index(before: head.upperBound)...].prefix { $0 != ";" && $0 != "}" })
      .components(separatedBy: " //")[0]
    let annotation = after.prefix { $0 != "=" }
    guard !before.contains("@"), !annotation.contains(","), !after.contains("{") else { return nil }
    modifiers = String(before.drop(while: \.isWhitespace))
    keyword = String(text[head].prefix(3))
    type =
      annotation.contains(":") ? annotation.drop { $0 != ":" }.dropFirst().trimmingCharacters(in: .whitespaces) : nil
    initializer =
      annotation.count == after.count
      ? "" : " " + after.dropFirst(annotation.count).trimmingCharacters(in: .whitespaces)
  }

  var isOptional: Bool { type?.hasSuffix("?") == true }
  var isExported: Bool { modifiers.contains("public ") || modifiers.contains("open ") }

  /// Whether it holds just this type, or an optional of it. Either may leave out the types around a nested one.
  func holds(_ other: String) -> Bool {
    func plain(_ name: String) -> String {
      name.replacingOccurrences(of: #"\w+\.|\s|\?$"#, with: "", options: .regularExpression)
    }
    return type.map { plain($0) == plain(other) } ?? true
  }
}
