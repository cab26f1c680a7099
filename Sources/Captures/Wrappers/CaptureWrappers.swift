import Foundation

// What only a capturing tool can have added. The app never sees it, so it is taken away unasked.

struct ColourCodes: Wrapper {
  var name: String { "the terminal's colour codes" }

  func contents(of text: String) -> String? {
    text.utf8.contains(0x1B)
      ? text.replacingOccurrences(of: "\u{1B}\\[[0-9;]*[mK]", with: "", options: .regularExpression) : nil
  }
}

struct VerboseCurl: Wrapper {
  /// Its own lines, the progress meter, and the remark that follows a body with no line end.
  private static let remarks: String =
    #"(?m)^(\* |[{}] \[\d+ bytes data\]).*|^\r? *\d+ +[\d.]+[kMG]? +\d+ .*[-\d]:[-\d]{2}:[-\d]{2}.*|\* (Connection #\d|Closing connection|Leftovers|[Ss]hutting down)[^"\n]*$"#

  var name: String { "what curl -v prints" }

  func contents(of text: String) -> String? {
    guard ["*", "> ", "  % Total", "Note: ", "< HTTP/"].contains(where: text.hasPrefix),
      let status = text.range(of: "< HTTP/", options: [.backwards, .literal]),
      let end = text.range(of: #"(?m)^< ?\r?$"#, options: .regularExpression, range: status.upperBound..<text.endIndex)
    else { return nil }
    return text.blanking(around: end.upperBound..<text.endIndex).replacingOccurrences(
      of: Self.remarks, with: "", options: .regularExpression)
  }
}

/// `Optional("{\"a\":1}")`, or the same as lldb shows it.
struct DebuggerString: Wrapper {
  private static let opening: String =
    #"\A\s*(\(lldb\).*\n)?\s*(Optional\(|(▿ Optional<\w+>\s*)?(- )?some ?: |\((Swift\.)?String\??\) \S+ = )"#

  var name: String { "what Xcode's console puts around a string" }

  func contents(of text: String) -> String? {
    guard let opening = text.opening(matching: Self.opening).map({ text[$0] }) else { return nil }
    var inside = text.dropFirst(opening.count).trimmingCharacters(in: .whitespacesAndNewlines)[...]
    if opening.hasSuffix("("), inside.hasSuffix(")") { inside.removeLast() }
    let lineEnds = String(opening.unicodeScalars.filter { $0 == "\n" })
    guard inside.hasPrefix("\""), inside.hasSuffix("\""), inside.count > 1 else { return lineEnds + inside }
    return lineEnds + EscapedQuotes.unescaped(inside.dropFirst().dropLast())
  }
}

/// `{\"a\":1}`, as the inside of a string that was printed for debugging.
struct EscapedQuotes: Wrapper {
  var name: String { "the backslashes of a printed string" }

  func contents(of text: String) -> String? {
    guard text.startsLikeJSON, let quote = text.utf8.firstIndex(of: UInt8(ascii: "\"")),
      text.utf8[..<quote].last == UInt8(ascii: "\\")
    else { return nil }
    return Self.unescaped(text[...])
  }

  /// By the rules of a Swift literal.
  static func unescaped(_ text: Substring) -> String {
    let simple: [Unicode.Scalar: Unicode.Scalar] = [
      "n": "\n", "r": "\r", "t": "\t", "0": "\0", "\"": "\"", "'": "'", "\\": "\\",
    ]
    var rest = text.unicodeScalars[...]
    var result = String.UnicodeScalarView()
    while let scalar = rest.popFirst() {
      let digits =
        scalar == "\\" && rest.starts(with: "u{".unicodeScalars)
        ? rest.dropFirst(2).prefix(8).prefix { $0 != "}" } : nil
      if let digits, let escaped = UInt32(String(digits), radix: 16).flatMap(Unicode.Scalar.init) {
        result.append(escaped)
        rest = rest.dropFirst(digits.count + 3)
      } else if scalar == "\\", let escaped = rest.first.flatMap({ simple[$0] }) {
        result.append(escaped)
        rest.removeFirst()
      } else {
        result.append(scalar)
      }
    }
    return String(result)
  }
}
