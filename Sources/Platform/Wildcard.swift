import Foundation

/// A pattern with the wildcards of a shell: `*`, `?` and `[…]`.
package struct Wildcard: Sendable {
  private static let specialCharacters: String = "*?[\\"

  package let text: String

  package init(_ text: String) { self.text = text }

  /// A pattern in which only the characters of `keeping` are wildcards.
  package init(literal: String, keeping kept: String = "") {
    text = String(literal.flatMap { Self.specialCharacters.contains($0) && !kept.contains($0) ? ["\\", $0] : [$0] })
  }

  /// Whether its text is the only one that it matches.
  package var isPlain: Bool { !text.contains(where: Self.specialCharacters.contains) }

  /// As in a shell, no wildcard matches the dot that starts a hidden file's name.
  package func matches(fileName: String) -> Bool { fnmatch(text, fileName, FNM_PERIOD) == 0 }

  package func matches(path: String, acrossSlashes: Bool) -> Bool {
    fnmatch(text, path, acrossSlashes ? 0 : FNM_PATHNAME) == 0
  }
}
