import CodascopeBasics
import Foundation
import JSONDocument

/// The part of a line around a finding, and the span to underline.
package struct Excerpt {
  private static var reach: Int { 60 }

  package let before: String
  package let span: String
  package let after: String

  package init(_ occurrence: Occurrence, in document: Document) {
    let text = document.text
    let offset = Int(occurrence.offset)
    func isBreak(_ offset: Int) -> Bool { text[offset] == .newline || text[offset] == .carriageReturn }
    var start = offset
    var end = offset
    while start > document.textStart, !isBreak(start - 1),
      offset - start < Self.reach || (text[start].isContinuation && offset - start < Self.reach + 3)
    { start -= 1 }
    while end < text.count, !isBreak(end),
      end - offset < Self.reach || (text[end].isContinuation && end - offset < Self.reach + 3)
    { end += 1 }
    var spanEnd = offset + 1
    while spanEnd < end, text[spanEnd].isContinuation { spanEnd += 1 }
    if let node = occurrence.node {
      if document.range(of: node).lowerBound == offset, !document.kind(of: node).isContainer {
        spanEnd = document.range(of: node).upperBound
      }
      if let key = document.keyToken(of: node), key.range.lowerBound == offset { spanEnd = key.range.upperBound }
    }
    spanEnd = min(spanEnd, end)
    func shown(_ range: Range<Int>) -> String { text.string(range).replacingOccurrences(of: "\t", with: " ").printable }
    before = (start > document.textStart && !isBreak(start - 1) ? "…" : "") + shown(start..<offset)
    span = shown(offset..<spanEnd)
    after = shown(spanEnd..<end) + (end < text.count && !isBreak(end) ? "…" : "")
  }

  func lines(number: Int, label: String) -> [String] {
    let gutter = String(repeating: " ", count: max(0, 5 - String(number).count)) + String(number)
    let caret =
      String(repeating: " ", count: Self.width(of: before)) + "^"
      + String(repeating: "~", count: max(0, Self.width(of: span) - 1))
    return [
      "\(gutter) | \(before)\(span)\(after)",
      "\(String(repeating: " ", count: gutter.count)) | \(caret)\(label.isEmpty ? "" : " " + label)",
    ]
  }

  /// Near enough for a caret, with no terminal to ask.
  private static func width(of text: String) -> Int {
    let wide: [ClosedRange<UInt32>] = [
      0x1100...0x115F, 0x2E80...0xA4CF, 0xAC00...0xD7A3, 0xF900...0xFAFF, 0xFF00...0xFF60, 0x20000...0x3FFFD,
    ]
    return text.reduce(0) { width, character in
      let scalar = character.unicodeScalars[character.unicodeScalars.startIndex]
      return width + (scalar.properties.isEmojiPresentation || wide.contains { $0.contains(scalar.value) } ? 2 : 1)
    }
  }
}
