import CodascopeBasics

/// Turns byte offsets into lines, counted from 1, and back.
struct LineTable {
  private let starts: [Int]
  private let end: Int

  init(_ text: [UInt8]) {
    var starts = [0]
    for offset in text.indices where text[offset] == UInt8(ascii: "\n") { starts.append(offset + 1) }
    self.starts = starts
    end = text.count
  }

  func line(at offset: Int) -> Int { starts.indices.partitionPoint { starts[$0] > offset } }

  /// Includes the line break. A line that does not exist is empty.
  func range(ofLine line: Int) -> Range<Int> {
    guard (1...starts.count).contains(line) else { return end..<end }
    return starts[line - 1]..<(line < starts.count ? starts[line] : end)
  }
}
