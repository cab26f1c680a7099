extension Text {
  /// Calls `body` with each offset in `range` at which `needle` starts; it returns the offset to go on from.
  /// With `ignoringCase`, the needle must be in lower case, and ASCII letters match either case.
  package func forEachOffset(of needle: [UInt8], in range: Range<Int>, ignoringCase: Bool, _ body: (Int) -> Int) {
    guard let first = needle.first, let last = needle.last else { return }
    let span = needle.count - 1
    let end = min(range.upperBound, count - needle.count + 1)
    let foldFirst = UInt64(repeating: ignoringCase && first.isLetter ? 0x20 : 0)
    let foldLast = UInt64(repeating: ignoringCase && last.isLetter ? 0x20 : 0)
    let firsts = UInt64(repeating: first)
    let lasts = UInt64(repeating: last)
    var offset = range.lowerBound
    while offset < end {
      // Testing both ends at eight places at once leaves few to compare in full.
      let flags = (((word(at: offset) | foldFirst) ^ firsts) | ((word(at: offset &+ span) | foldLast) ^ lasts))
        .firstByte(below: 1)
      guard _slowPath(flags != 0) else {
        offset &+= 8
        continue
      }
      offset &+= flags.firstFlagged
      guard offset < end else { return }
      let isMatch = needle.indices.allSatisfy {
        self[offset &+ $0] | (ignoringCase && needle[$0].isLetter ? 0x20 : 0) == needle[$0]
      }
      offset = isMatch ? max(offset &+ 1, body(offset)) : offset &+ 1
    }
  }
}
