import CodascopeBasics
import Foundation

/// What the user searches for. Case is ignored unless the query has a capital, or is a whole key.
struct SearchPattern: Sendable {
  enum Mode: Sendable { case text, regex, wholeKey }

  let query: String
  let mode: Mode
  let ignoresCase: Bool
  /// Bytes of which a matching token must hold one, as it is spelled in the text; none if that is not known. The first
  /// is the query, or a part of it.
  let markers: [[UInt8]]
  private let regex: NSRegularExpression

  /// Nil if it is not a valid regular expression.
  init?(_ query: String, mode: Mode) {
    self.query = query
    self.mode = mode
    let letters =
      mode == .regex ? query.replacingOccurrences(of: "\\\\.", with: "", options: .regularExpression) : query
    ignoresCase = mode != .wholeKey && !letters.contains(where: \.isUppercase)
    let escaped = NSRegularExpression.escapedPattern(for: query)
    let pattern =
      if mode == .regex {
        query
      } else if mode == .text {
        escaped
      } else {
        "\\A\(escaped)\\z"
      }
    guard let regex = try? NSRegularExpression(pattern: pattern, options: ignoresCase ? .caseInsensitive : []) else {
      return nil
    }
    self.regex = regex
    markers = Self.markers(for: mode == .regex ? Self.requiredText(in: query) : query, ignoringCase: ignoresCase)
  }

  private static func markers(for literal: String, ignoringCase: Bool) -> [[UInt8]] {
    guard !literal.isEmpty else { return [] }
    let hasShortEscape = literal.utf8.contains { $0 < .space || "\"\\/'".utf8.contains($0) }
    let escape =
      if hasShortEscape {
        "\\"
      } else if literal.allSatisfy(\.isASCII) {
        "\\u00"
      } else {
        "\\u"
      }
    let capitals = ignoringCase ? literal.filter { !$0.isASCII && $0.isLowercase }.map { $0.uppercased() } : []
    return ([literal, escape] + Set(capitals).filter { !$0.allSatisfy(\.isASCII) }).map { Array($0.utf8) }
  }

  /// Text that every match of a pattern holds, so that most values need not be tried. Empty if unsure.
  private static func requiredText(in pattern: String) -> String {
    guard !pattern.contains("|"), !pattern.contains("(?") else { return "" }
    var runs = [""]
    var rest = Substring(pattern)
    while let character = rest.popFirst(), character != "(", character != "[" {
      if character == "\\" {
        guard let escaped = rest.popFirst(), "dDwWsSbB".contains(escaped) || !escaped.isLetter && !escaped.isNumber
        else { break }
      } else if "?*{".contains(character) {
        _ = runs[runs.count - 1].unicodeScalars.popLast()
        if character == "{" { rest = rest.drop { $0 != "}" }.dropFirst() }
      } else if !".+^$".contains(character) {
        runs[runs.count - 1].append(character)
        continue
      }
      runs.append("")
    }
    return runs.max { $0.utf8.count < $1.utf8.count } ?? ""
  }

  /// The first matches, as offsets in the text's UTF-8. Nil if the pattern backtracks for too long, or is cancelled.
  func ranges(in text: String, most: Int, isCancelled: @escaping () -> Bool) -> [Range<Int>]? {
    let deadline = DispatchTime.now() + 0.25 + Double(text.utf8.count) / 1e6
    var ranges: [Range<Int>] = []
    var progressCount = 0
    var hasGivenUp = false
    let options: NSRegularExpression.MatchingOptions = mode == .regex ? .reportProgress : []
    regex.enumerateMatches(in: text, options: options, range: NSRange(text.startIndex..., in: text)) {
      result, _, stop in
      if let match = result.flatMap({ Range($0.range, in: text) }) {
        ranges.append(text.utf8[..<match.lowerBound].count..<text.utf8[..<match.upperBound].count)
      }
      progressCount += 1
      if progressCount % 64 == 0 { hasGivenUp = .now() > deadline || isCancelled() }
      if ranges.count >= most || hasGivenUp { stop.pointee = true }
    }
    return hasGivenUp && ranges.isEmpty ? nil : ranges
  }
}
