import CodascopeBasics
import Foundation
import JSONDocument

/// Finds the nodes whose key or value matches a pattern. It runs in a job, as a pattern may take any time.
struct Matcher {
  /// What one stretch of the document holds.
  struct Batch: Sendable {
    var matches: [Node] = []
    /// How many values the pattern was too slow on.
    var skippedCount: Int = 0
    /// Where the next batch starts.
    var end: Node
  }

  /// Where a row matches: in the UTF-8 of its key, and in its value as that is spelled.
  struct Highlights: Sendable {
    var key: [Range<Int>] = []
    var value: [Range<Int>] = []
  }

  let pattern: SearchPattern
  let document: Document
  let isCancelled: () -> Bool

  /// As much as can be searched in a moment.
  func batch(from start: Node, to limit: Node) -> Batch {
    let deadline = DispatchTime.now() + .milliseconds(15)
    var batch = Batch(end: start)
    while batch.end < limit, batch.end == start || .now() < deadline {
      if pattern.markers.isEmpty {
        if isMatch(batch.end, skipped: &batch.skippedCount) { batch.matches.append(batch.end) }
        batch.end = batch.end.next
      } else {
        scanForMarkers(into: &batch, to: limit)
      }
    }
    return batch
  }

  func highlights(of node: Node) -> Highlights {
    func ranges(in text: String?) -> [Range<Int>] {
      text.flatMap { pattern.ranges(in: $0, most: 2_000, isCancelled: isCancelled) } ?? []
    }
    let ends = document.spelledOffsets(
      ranges(in: searchedText(of: node)).flatMap { [$0.lowerBound, $0.upperBound] }, in: node)
    let inValue = stride(from: 0, to: ends.count, by: 2).map { ends[$0]..<ends[$0 + 1] }
    return Highlights(key: ranges(in: document.key(of: node)), value: inValue)
  }

  /// Tries only the tokens that hold a marker, in about a megabyte of the text.
  private func scanForMarkers(into batch: inout Batch, to limit: Node) {
    let first = batch.end
    let start = document.start(of: first)
    let end = min(limit, max(first, document.node(at: start + 1 << 20, from: first) ?? first).next)
    let range = start..<(end.index < document.nodeCount ? document.start(of: end) : document.text.count)
    var found: [Node] = []
    var skipped: Set<Node> = []
    for (index, marker) in pattern.markers.enumerated() {
      var node = first
      document.text.forEachOffset(of: marker, in: range, ignoringCase: pattern.ignoresCase) { offset in
        node = document.node(at: offset, from: node) ?? node
        let known = index == 0 && pattern.mode == .text ? verdict(on: offset..<offset + marker.count, in: node) : nil
        if known == false { return offset + 1 }
        var skips = 0
        if known ?? isMatch(node, skipped: &skips) { found.append(node) }
        if skips > 0 { skipped.insert(node) }
        let isLast = node.next.index >= document.nodeCount || skips > 0 && isCancelled()
        return isLast ? range.upperBound : document.start(of: node.next)
      }
    }
    for node in found.sorted() where node != batch.matches.last { batch.matches.append(node) }
    batch.skippedCount += skipped.count
    batch.end = end
  }

  /// Whether bytes that equal the query lie inside a key or value; nil if escapes make that unsure.
  private func verdict(on hit: Range<Int>, in node: Node) -> Bool? {
    let kind = document.kind(of: node)
    if let key = document.plainKeyRange(of: node) {
      if key.contains(hit.lowerBound), hit.upperBound <= key.upperBound { return true }
    } else if document.hasKey(node) {
      return nil
    }
    guard !kind.isContainer else { return false }
    guard kind != .string || document.spelling(of: node) == .plain else { return nil }
    let value = document.range(of: node)
    let quote = kind == .string ? 1 : 0
    return hit.lowerBound >= value.lowerBound + quote && hit.upperBound <= value.upperBound - quote
  }

  private func searchedText(of node: Node) -> String? {
    guard pattern.mode != .wholeKey, !document.kind(of: node).isContainer else { return nil }
    return document.excerpt(of: node, limit: document.text.count).text
  }

  private func isMatch(_ node: Node, skipped: inout Int) -> Bool {
    let inKey = document.key(of: node).map(holdsMatch) ?? false
    if inKey == true { return true }
    let inValue = searchedText(of: node).map(holdsMatch) ?? false
    if inValue == nil || inKey == nil && inValue == false { skipped += 1 }
    return inValue == true
  }

  /// Nil if the pattern was too slow.
  private func holdsMatch(_ text: String) -> Bool? {
    if pattern.mode == .wholeKey { return text == pattern.query }
    // Only letters outside ASCII need Unicode's rules of case.
    guard pattern.mode == .text, pattern.markers.count == 2 else {
      return pattern.ranges(in: text, most: 1, isCancelled: isCancelled).map { !$0.isEmpty }
    }
    let needle = pattern.markers[0]
    let masks = needle.map { pattern.ignoresCase && $0.isLetter ? UInt8(0x20) : 0 }
    let bytes = Array(text.utf8)
    return bytes.indices.dropLast(needle.count - 1).contains { start in
      needle.indices.allSatisfy { bytes[start + $0] | masks[$0] == needle[$0] }
    }
  }
}
