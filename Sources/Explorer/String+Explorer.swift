import CodascopeBasics
import Foundation

extension String {
  var lines: [String] { split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map(String.init) }
  var capitalizedSentence: String { hasPrefix("jq") ? self : prefix(1).uppercased() + dropFirst() }
  /// Whether a path can spell it without quotes.
  var isPlainName: Bool {
    utf8.first?.isDigit == false && utf8.allSatisfy(\.isNamePart)
  }
  var expandingHome: String { NSString(string: self).expandingTildeInPath }
}

extension [String] {
  /// What they all start with; nil if there are none.
  var commonStart: String? { first.map { reduce($0) { $0.commonPrefix(with: $1) } } }
}
