import CodascopeBasics
import Foundation
import JSONDocument

/// Removes and adds the members or elements of a JSON5 text, and leaves all else, comments included, as it is.
struct JSONTextEditor {
  private let document: Document
  private var edits: [(range: Range<Int>, text: String)] = []

  init(_ document: Document) { self.document = document }

  var text: Data {
    var bytes = Array(document.text[0..<document.text.count])
    for edit in edits.sorted(by: {
      ($0.range.lowerBound, $0.range.upperBound) < ($1.range.lowerBound, $1.range.upperBound)
    }).reversed() {
      bytes.replaceSubrange(edit.range, with: edit.text.utf8)
    }
    return Data(bytes)
  }

  /// The new children go last. At least one child must stay or be added.
  mutating func replaceChildren(of container: Node, where isRemoved: (Node) -> Bool, with added: [String]) {
    let children = Array(document.children(of: container))
    let lastKept = children.last { !isRemoved($0) }
    for child in children where isRemoved(child) {
      remove(from: document.start(of: child), to: document.range(of: child).upperBound)
      if let comma = comma(after: child) { remove(from: comma, to: comma + 1) }
    }
    guard let lastKept else {
      let inside = document.range(of: container).lowerBound + 1
      return edits.append(
        (inside..<inside, added.map { lineEnd + indentation(at: inside) + "  " + $0 }.joined(separator: ",")))
    }
    let end = document.range(of: lastKept).upperBound
    let comma = comma(after: lastKept)
    guard !added.isEmpty else {
      if let comma, lastKept != children.last { remove(from: comma, to: comma + 1) }
      return
    }
    if comma == nil { edits.append((end..<end, ",")) }
    let startsLine = document.text[lineStart(of: document.start(of: lastKept))..<document.start(of: lastKept)]
      .allSatisfy(\.isJSONSpace)
    let separator = startsLine ? lineEnd + indentation(at: document.start(of: lastKept)) : " "
    let afterChild = comma.map { $0 + 1 } ?? end
    let place = startsLine ? endOfLineComment(after: afterChild) : afterChild
    edits.append((place..<place, added.map { separator + $0 }.joined(separator: ",")))
  }

  private var lineEnd: String { document.text[0..<document.text.count].contains(.carriageReturn) ? "\r\n" : "\n" }

  private func lineStart(of offset: Int) -> Int {
    (0..<offset).last { document.text[$0] == .newline }.map { $0 + 1 } ?? 0
  }

  private func indentation(at offset: Int) -> String {
    String(decoding: document.text[lineStart(of: offset)..<offset].prefix { $0 == .space || $0 == .tab }, as: UTF8.self)
  }

  /// With the space before it, unless that ends a comment.
  private mutating func remove(from start: Int, to end: Int) {
    var first = (0..<start).last { !document.text[$0].isJSONSpace }.map { $0 + 1 } ?? 0
    if document.text.string(lineStart(of: first)..<first).contains("//") { first = start }
    edits.append((first..<end, ""))
  }

  /// A comment on the same line belongs to what stands before it.
  private func endOfLineComment(after offset: Int) -> Int {
    let end =
      (offset..<document.text.count).first { [.newline, .carriageReturn].contains(document.text[$0]) }
      ?? document.text.count
    return document.text.string(offset..<end).trimmingCharacters(in: .whitespaces).hasPrefix("//") ? end : offset
  }

  private func comma(after node: Node) -> Int? {
    var offset = document.range(of: node).upperBound
    let text = document.text
    while offset + 1 < text.count, text[offset].isJSONSpace || text[offset] == .slash {
      let closing =
        if text[offset] != .slash {
          ""
        } else if text[offset + 1] == .slash {
          "\n"
        } else {
          "*/"
        }
      let end = (offset + 2..<text.count).first { text[$0..<text.count].starts(with: closing.utf8) } ?? text.count
      offset = closing.isEmpty ? offset + 1 : end + closing.utf8.count
    }
    return offset < text.count && text[offset] == .comma ? offset : nil
  }
}
