/// Turns byte offsets into lines, counted from 1, and back.
struct LineTable {
  private let starts: [Int]
  private let end: Int

  init(_ text: [UInt8]) {
    var starts = [0]
    for offset in text.indices where text[offset] == UInt8(ascii: "\n") { starts.append(offset + 1) }
    (self.starts, end) = (starts, text.count)
  }

  func line(at offset: Int) -> Int {
    var (low, high) = (1, starts.count)
    while low < high {
      let middle = (low + high) / 2
      if starts[middle] <= offset { low = middle + 1 } else { high = middle }
    }
    return low
  }

  /// Includes the line break. A line that does not exist is empty.
  func range(ofLine line: Int) -> Range<Int> {
    guard (1...starts.count).contains(line) else { return end..<end }
    return starts[line - 1]..<(line < starts.count ? starts[line] : end)
  }
}
