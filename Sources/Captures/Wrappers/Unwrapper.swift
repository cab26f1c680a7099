import CodascopeBasics
import Foundation
import JSONDocument

/// Takes wrappers away from a document.
package enum Unwrapper {
  private static let captured: [any Wrapper] = [ColourCodes(), VerboseCurl(), DebuggerString(), EscapedQuotes()]
  private static let sent: [any Wrapper] = [
    JSONInString(), CodeFence(), ScriptGuard(), JSONP(), PHPWarning(), LogPrefix(),
  ]
  /// A larger text that is broken is not a paste, and copying it several times unasked would only keep the user waiting.
  private static let largestText: Int = 64 << 20

  /// Without what a capturing tool has added. The same document if there is nothing of that.
  package static func withoutCaptureWrappers(_ document: Document) -> Document {
    guard document.isComplete, !document.faults.isEmpty, document.text.count <= largestText else { return document }
    let (text, names) = remove(captured, from: document.text.string(document.textStart..<document.text.count))
    return names.isEmpty
      ? document
      : Document(Data(text.utf8), dialect: document.dialect, removedWrappers: document.removedWrappers + names)
  }

  /// The JSON inside the text, inside each broken record, or inside the string at a pointer. Nil if there is none.
  package static func unwrapped(_ document: Document, at pointer: String) -> Document? {
    guard document.isComplete else { return nil }
    if !document.faults.isEmpty, !document.dialect.isLines {
      guard let (text, names) = inside(document.text.string(document.bodyStart..<document.text.count)) else {
        return nil
      }
      let lineEnds = String(repeating: "\n", count: document.text[0..<document.bodyStart].count { $0 == .newline })
      let inner = Document(
        Data((lineEnds + text).utf8), dialect: document.dialect, removedWrappers: document.removedWrappers + names)
      return inner.faults.isEmpty ? unwrapped(inner, at: pointer) ?? inner : inner
    }
    // Text in a broken encoding has no values at all.
    guard document.nodeCount > 0 else { return nil }
    let tops = document.tops
    let wrapped = tops.compactMap {
      document.kind(of: $0) == .invalid ? $0 : document.node(atPointer: pointer, from: $0)
    }
    return replacing(wrapped.filter { [.string, .invalid].contains(document.kind(of: $0)) }, in: document)
  }

  /// The JSON that one string holds, as a document of its own.
  package static func contents(ofString node: Node, in document: Document) -> Document? {
    inside(document.text.string(document.range(of: node))).map { Document(Data($0.text.utf8)) }
  }

  /// Whether it is an `NSDictionary` or `NSArray` as `print` shows it, which has lost the kinds of its values.
  package static func isPrintedFoundationObject(_ document: Document) -> Bool {
    let start = document.text.string(document.bodyStart..<min(document.text.count, document.bodyStart + 400))
    return start.opening(matching: #"\A\s*(Optional\()?(<__NS[^>]*>)?[(\s]*\{\s*("[^"]*"|\w+) = "#) != nil
  }

  /// Whether the JSON from a code fence is followed by the end of that fence, as the last one was taken for its end.
  package static func hasFurtherFence(_ document: Document) -> Bool {
    document.removedWrappers.contains(CodeFence().name)
      && document.faults.contains { document.text.has("```", at: $0.offset) }
  }

  /// Each value takes the place of what held it, so that the pointer and the lines of all else still hold.
  private static func replacing(_ nodes: [Node], in document: Document) -> Document? {
    var result = Data()
    var copied = 0
    var names: [String] = []
    for node in nodes {
      let range = document.range(of: node)
      guard let (text, removed) = inside(document.text.string(range)) else { continue }
      let inner = Document(Data(text.utf8), removedWrappers: document.removedWrappers + removed)
      let isSound = inner.faults.isEmpty
      guard isSound || document.dialect.isLines else { return inner }
      // A broken record stays one without its wrapper, and then shows its own fault. A string must not become one.
      guard isSound || document.kind(of: node) == .invalid else { continue }
      // Records are told apart by their lines; the whole document may as well keep its own.
      let value =
        document.dialect.isLines && isSound
        ? inner.json(of: .root, indented: false) : String(text.withoutOuterSpace)
      result += document.text[copied..<range.lowerBound]
      result += Data(value.utf8)
      copied = range.upperBound
      names += removed
    }
    guard !names.isEmpty else { return nil }
    result += document.text[copied..<document.text.count]
    return Document(
      result, dialect: document.dialect, removedWrappers: (document.removedWrappers + names).withoutRepeats)
  }

  private static func inside(_ text: String) -> (text: String, names: [String])? {
    let result = remove(sent + captured, from: text)
    return !result.names.isEmpty && result.text.startsLikeJSON ? result : nil
  }

  /// One inside another, each at most twice.
  private static func remove(_ wrappers: [any Wrapper], from original: String) -> (text: String, names: [String]) {
    var text = original
    var names: [String] = []
    for wrapper in wrappers + wrappers {
      guard let contents = wrapper.contents(of: text), contents != text else { continue }
      text = contents
      names.append(wrapper.name)
    }
    return (text, names.withoutRepeats)
  }
}
