import CodascopeBasics
import Foundation
import JSONDocument

// What the server may really have sent. The app would fail on it, so it is taken away only when the user asks.

struct CodeFence: Wrapper {
  var name: String { "a Markdown code fence" }

  func contents(of text: String) -> String? {
    guard !text.startsLikeJSON else { return nil }
    // Any amount of prose may come first, so the whole text is searched.
    guard let opening = text.range(of: "```[A-Za-z0-9]*", options: .regularExpression) else { return nil }
    let closing = text.range(of: "```", options: [.backwards, .literal], range: opening.upperBound..<text.endIndex)
    return text.blanking(around: opening.upperBound..<(closing?.lowerBound ?? text.endIndex))
  }
}

struct JSONInString: Wrapper {
  var name: String { "the quotes of a JSON string" }

  func contents(of text: String) -> String? {
    guard text.utf8.first(where: { !$0.isJSONSpace }) == .quote else { return nil }
    let document = Document(Data(text.utf8))
    return document.faults.isEmpty && document.nodeCount == 1 ? document.string(at: .root) : nil
  }
}

struct ScriptGuard: Wrapper {
  var name: String { "a prefix such as )]}' that keeps browsers from running it" }

  func contents(of text: String) -> String? {
    text.opening(matching: #"\A\s*(\)\]\}',?|while ?\(1\);|for ?\(;;\);)"#).map {
      text.blanking(around: $0.upperBound..<text.endIndex)
    }
  }
}

struct JSONP: Wrapper {
  var name: String { "a JSONP call" }

  func contents(of text: String) -> String? {
    guard
      let opening = text.opening(matching: #"\A\s*(/\*\*/ ?)?(typeof [\w$.]+ === 'function' && )?[A-Za-z_$][\w$.]*\("#),
      let closing = text.range(of: ")", options: [.backwards, .literal], range: opening.upperBound..<text.endIndex),
      text[closing.upperBound...].allSatisfy({ $0 == ";" || $0.isWhitespace })
    else { return nil }
    return text.blanking(around: opening.upperBound..<closing.lowerBound)
  }
}

struct PHPWarning: Wrapper {
  var name: String { "a PHP warning" }

  func contents(of text: String) -> String? {
    let isWarning =
      text.opening(matching: #"\A\s*(<br ?/?>\s*)?(<b>|PHP )?(Warning|Notice|Deprecated|Strict Standards)(</b>)?:"#)
      != nil
    return isWarning ? LogPrefix().contents(of: text) : nil
  }
}

struct LogPrefix: Wrapper {
  var name: String { "other text, such as a log line's prefix" }

  /// From the first bracket outside all others at which the rest is JSON.
  func contents(of text: String) -> String? {
    var depth = 0
    var tries = 0
    for index in text.utf8.indices.prefix(1 << 16) where tries < 8 {
      let byte = text.utf8[index]
      if byte | 0x20 == .closeBrace { depth = max(0, depth - 1) }
      guard byte | 0x20 == .openBrace else { continue }
      depth += 1
      guard depth == 1 else { continue }
      tries += 1
      // An object is the JSON itself, even if it is cut off or something follows it.
      let next = text.utf8[index...].dropFirst().first { !$0.isJSONSpace }
      let isObject = byte == .openBrace && (next == .quote || next == .closeBrace)
      let rest = Document(Data(text.utf8[index...]))
      guard isObject || rest.faults.isEmpty && rest.refusal == nil else { continue }
      // What stands before the end of a code fence is a value of its own, and must not be dropped.
      let hasPrefix = text.utf8[..<index].contains { !$0.isJSONSpace } && !text[..<index].contains("```")
      return hasPrefix ? text.blanking(around: index..<text.endIndex) : nil
    }
    return nil
  }
}
