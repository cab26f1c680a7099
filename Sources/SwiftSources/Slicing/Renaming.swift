import SwiftParser
import SwiftSyntax

/// How some tokens of one file are spelled anew.
struct Renaming {
  /// For names that follow no dot.
  var names: [String: String] = [:]
  /// For names after a dot, by what precedes the dot.
  var qualified: [String: [String: String]] = [:]
  /// For a name wherever it stands.
  var everywhere: [String: String] = [:]
  /// Modules that become the slice, each with the names before which it is the module that is meant.
  var modules: [String: Set<String>] = [:]

  func applied(to code: String) -> String {
    guard !names.isEmpty || !everywhere.isEmpty || !modules.isEmpty else { return code }
    let tokens = Array(Parser.parse(source: code).tokens(viewMode: .sourceAccurate))
    return tokens.indices.map { index in
      func text(_ offset: Int) -> String {
        tokens.indices.contains(index + offset) ? tokens[index + offset].bareText : ""
      }
      let token = tokens[index]
      guard token.tokenKind == .identifier(token.text) || token.tokenKind == .keyword(.private) else {
        return token.description
      }
      let isModule = text(-1) != "." && text(1) == "." && modules[text(0)]?.contains(text(2)) == true
      let table = text(-1) == "." ? qualified[text(-2)] : names
      let name = isModule ? Slice.moduleName : table?[text(0)] ?? everywhere[text(0)] ?? token.text
      return token.leadingTrivia.description + name + token.trailingTrivia.description
    }.joined()
  }
}
