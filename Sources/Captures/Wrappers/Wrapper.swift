import CodascopeBasics
import Foundation

/// Something that can stand around the JSON in a file.
package protocol Wrapper: Sendable {
  /// Such as "a Markdown code fence".
  var name: String { get }
  /// The text inside; nil if the text does not have this form. What is taken away leaves its line ends, where it can, so
  /// that lines keep their numbers.
  func contents(of text: String) -> String?
}

extension String {
  /// Where a wrapper opens. Only the start is searched, as a regular expression first copies all that it is given.
  func opening(matching pattern: String) -> Range<Index>? {
    Substring(unicodeScalars.prefix(1 << 14)).range(of: pattern, options: .regularExpression)
  }

  /// With spaces in place of all that lies outside the range.
  func blanking(around kept: Range<Index>) -> String {
    Self.blank(self[..<kept.lowerBound]) + self[kept] + Self.blank(self[kept.upperBound...])
  }

  /// Without the white space of JSON at either end.
  var withoutOuterSpace: Substring {
    guard let first = utf8.firstIndex(where: { !$0.isJSONSpace }), let last = utf8.lastIndex(where: { !$0.isJSONSpace })
    else { return "" }
    return Substring(utf8[first...last])
  }

  static func blank(_ text: Substring) -> String {
    String(String.UnicodeScalarView(text.unicodeScalars.map { $0 == "\n" ? $0 : " " }))
  }

  /// Whether it starts like an object or an array.
  var startsLikeJSON: Bool { [UInt8(ascii: "{"), UInt8(ascii: "[")].contains(utf8.first { $0 > UInt8(ascii: " ") }) }
}
