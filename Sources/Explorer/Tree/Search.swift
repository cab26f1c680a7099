import CodascopeBasics
import Foundation
import JSONDocument

/// Finds the nodes whose key or value matches, a slice at a time so that keys are never held up.
/// Case is ignored unless the query has a capital.
struct Search {
  let query: String
  let isRegex: Bool
  private(set) var matches: [Node] = []

  private let ignoresCase: Bool
  private let regex: NSRegularExpression?
  /// Bytes of which a matching token must hold one, as it is spelled in the text. The first is the query, or a part of it.
  private var markers: [[UInt8]] = []
  private var next: Node = .root

  /// Nil if it is not a valid regular expression.
  init?(_ query: String, isRegex: Bool) {
    self.query = query
    self.isRegex = isRegex
    let letters = isRegex ? query.replacingOccurrences(of: "\\\\.", with: "", options: .regularExpression) : query
    ignoresCase = !letters.contains(where: \.isUppercase)
    regex = try? NSRegularExpression(
      pattern: isRegex ? query : NSRegularExpression.escapedPattern(for: query),
      options: ignoresCase ? .caseInsensitive : [])
    guard regex != nil else { return nil }
    guard case let literal = isRegex ? Self.requiredText(in: query) : query, !literal.isEmpty else { return }
    let hasShortEscape = literal.utf8.contains { $0 < .space || "\"\\/'".utf8.contains($0) }
    let capitals = ignoresCase ? literal.filter { !$0.isASCII && $0.isLowercase }.map { $0.uppercased() } : []
    markers =
      ([literal, hasShortEscape ? "\\" : literal.allSatisfy(\.isASCII) ? "\\u00" : "\\u"]
      + Set(capitals).filter { !$0.allSatisfy(\.isASCII) }).map {
        Array($0.utf8)
      }
  }

  /// Text that every match of a pattern holds, so that most values need not be tried. Empty if unsure.
  private static func requiredText(in pattern: String) -> String {
    guard !pattern.contains("|"), !pattern.contains("(?") else { return "" }
    var (runs, rest) = ([""], Substring(pattern))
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

  func isDone(in document: Document) -> Bool { query.isEmpty || next.index >= document.nodeCount }

  mutating func advance(in document: Document) {
    guard !isDone(in: document) else { return }
    guard !markers.isEmpty else {
      let end = min(document.nodeCount, next.index + 500)
      matches += (next.index..<end).map(Node.init).filter { isMatch($0, in: document) }
      next = Node(end)
      return
    }
    let start = document.start(of: next)
    let end = max(next, document.node(at: start + 1 << 20, from: next) ?? next).next
    let range = start..<(end.index < document.nodeCount ? document.start(of: end) : document.text.count)
    var found: [Node] = []
    for (index, marker) in markers.enumerated() {
      var node = next
      document.text.forEachOffset(of: marker, in: range, ignoringCase: ignoresCase) { offset in
        node = document.node(at: offset, from: node) ?? node
        switch index == 0 && !isRegex ? verdict(on: offset..<offset + marker.count, in: node, document) : nil {
        case false?: return offset + 1
        case let known: if known ?? isMatch(node, in: document) { found.append(node) }
        }
        return node.next.index < document.nodeCount ? document.start(of: node.next) : range.upperBound
      }
    }
    for node in found.sorted() where node != matches.last { matches.append(node) }
    next = end
  }

  /// Whether bytes that equal the query lie inside a key or value; nil if escapes make that unsure.
  private func verdict(on hit: Range<Int>, in node: Node, _ document: Document) -> Bool? {
    let kind = document.kind(of: node)
    if let key = document.plainKeyRange(of: node) {
      if key.contains(hit.lowerBound), hit.upperBound <= key.upperBound { return true }
    } else if document.hasKey(node) {
      return nil
    }
    guard !kind.isContainer else { return false }
    guard kind != .string || document.spelling(of: node) == .plain else { return nil }
    let (value, quote) = (document.range(of: node), kind == .string ? 1 : 0)
    return hit.lowerBound >= value.lowerBound + quote && hit.upperBound <= value.upperBound - quote
  }

  private func isMatch(_ node: Node, in document: Document) -> Bool {
    if let key = document.key(of: node), holdsMatch(key) { return true }
    return !document.kind(of: node).isContainer
      && holdsMatch(document.excerpt(of: node, limit: document.text.count).text)
  }

  private func holdsMatch(_ text: String) -> Bool {
    guard !isRegex, let needle = markers.first else { return !ranges(in: text, most: 1).isEmpty }
    var text = text
    let holdsBytes = text.withUTF8 { bytes in
      bytes.count >= needle.count
        && (0...bytes.count - needle.count).contains { start in
          needle.indices.allSatisfy {
            bytes[start + $0] | (ignoresCase && needle[$0].isLetter ? 0x20 : 0) == needle[$0]
          }
        }
    }
    // Only letters outside ASCII need Unicode's rules of case.
    return holdsBytes || markers.count > 2 && !ranges(in: text, most: 1).isEmpty
  }

  /// A pattern that backtracks without end is given up on, not waited for.
  func ranges(in text: String, most: Int = 200) -> [Range<String.Index>] {
    var (ranges, patience) = ([Range<String.Index>](), 200 + text.utf8.count / 100)
    guard !query.isEmpty else { return [] }
    regex?.enumerateMatches(in: text, options: .reportProgress, range: NSRange(text.startIndex..., in: text)) {
      result, _, stop in
      if let range = result.flatMap({ Range($0.range, in: text) }) { ranges.append(range) } else { patience -= 1 }
      if ranges.count >= most || patience == 0 { stop.pointee = true }
    }
    return ranges
  }

  /// The place in `matches` of the first at or after `node`.
  func index(atOrAfter node: Node) -> Int { matches.indices.partitionPoint { matches[$0] >= node } }
}
