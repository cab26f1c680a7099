import Foundation

extension String {
  var lines: [String] { split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map(String.init) }
  var capitalizedSentence: String { hasPrefix("jq") ? self : prefix(1).uppercased() + dropFirst() }
  var expandingHome: String { NSString(string: self).expandingTildeInPath }
}
