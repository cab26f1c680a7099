import CodascopeBasics

/// A place in the text, counted from 1. Columns count Unicode scalars.
package struct Location: Equatable, Sendable {
  package var line: Int = 1
  package var column: Int = 1
}

/// Turns offsets into lines and columns. It counts only as far as it is asked, and keeps a checkpoint
/// every few kilobytes rather than a row for every line.
package struct LineMap {
  private static let stride: Int = 4096

  private let document: Document
  private var checkpoints: [Location] = [Location()]
  private var last: (offset: Int, location: Location) = (0, Location())

  package init(_ document: Document) { self.document = document }

  /// The offset up to which look-ups are immediate.
  package var countedOffset: Int { checkpoints.count * Self.stride }

  package mutating func location(at offset: Int) -> Location {
    let block = offset / Self.stride
    while checkpoints.count <= block {
      let start = (checkpoints.count - 1) * Self.stride
      checkpoints.append(advance(checkpoints[checkpoints.count - 1], over: start..<start + Self.stride))
    }
    if last.offset > offset || last.offset < block * Self.stride { last = (block * Self.stride, checkpoints[block]) }
    last = (offset, advance(last.location, over: last.offset..<offset))
    return last.location
  }

  /// The offset at which a line starts; nil past the last line.
  package mutating func offset(ofLine line: Int) -> Int? {
    let text = document.text
    guard line >= 1, location(at: text.count).line >= line else { return nil }
    let block = max(0, checkpoints.indices.partitionPoint { checkpoints[$0].line >= line } - 1)
    var offset = block * Self.stride
    for _ in checkpoints[block].line..<line {
      offset = (text.firstOffset(of: .newline, in: offset..<text.count) ?? text.count - 1) + 1
    }
    return offset
  }

  private func advance(_ start: Location, over range: Range<Int>) -> Location {
    let text = document.text
    var location = start
    var offset = max(range.lowerBound, min(document.textStart, range.upperBound))
    while let newline = text.firstOffset(of: .newline, in: offset..<range.upperBound) {
      location = Location(line: location.line + 1, column: 1)
      offset = newline + 1
    }
    while offset + 8 <= range.upperBound {
      let word = text.word(at: offset)
      location.column &+= 8 &- (word & ~(word &<< 1) & .highBits).flaggedCount
      offset &+= 8
    }
    location.column += text[offset..<range.upperBound].count { !$0.isContinuation }
    return location
  }
}
