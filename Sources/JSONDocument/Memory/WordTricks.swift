/// Tests on eight bytes at once. Each gives a word with the high bit set in the bytes that pass.
/// They are plain integer arithmetic, so one path serves every processor.
extension UInt64 {
  @inlinable @inline(__always)
  package static var highBits: UInt64 { 0x8080_8080_8080_8080 }

  @inlinable @inline(__always)
  package init(repeating byte: UInt8) { self = 0x0101_0101_0101_0101 &* UInt64(byte) }

  /// Exact in every byte.
  @inlinable @inline(__always)
  package func bytes(equalTo byte: UInt8) -> UInt64 {
    let difference = self ^ UInt64(repeating: byte)
    return ~(((difference & ~.highBits) &+ ~.highBits) | difference) & .highBits
  }

  /// Exact up to and including the first byte that passes; a borrow may flag later ones.
  @inlinable @inline(__always)
  package func firstByte(below limit: UInt8) -> UInt64 { (self &- UInt64(repeating: limit)) & ~self & .highBits }

  /// Exact up to and including the first byte that passes.
  @inlinable @inline(__always)
  package func firstByte(equalTo byte: UInt8) -> UInt64 { (self ^ UInt64(repeating: byte)).firstByte(below: 1) }

  /// Exact up to and including the first byte that passes.
  @inlinable @inline(__always)
  package var firstNonDigit: UInt64 {
    ((self &+ UInt64(repeating: 0x46)) | (self &- UInt64(repeating: 0x30))) & .highBits
  }

  /// Exact in every byte, for a range within ASCII.
  @inlinable @inline(__always)
  func bytes(in range: ClosedRange<UInt8>) -> UInt64 {
    let low = self & ~.highBits
    let fromStart = low &+ UInt64(repeating: 0x80 &- range.lowerBound)
    let pastEnd = low &+ UInt64(repeating: 0x7F &- range.upperBound)
    return fromStart & ~pastEnd & ~self & .highBits
  }

  /// The index of the first flagged byte, or 8.
  @inlinable @inline(__always)
  package var firstFlagged: Int { trailingZeroBitCount &>> 3 }

  /// How many bytes are flagged, without the population count that baseline x86-64 lacks.
  @inlinable @inline(__always)
  package var flaggedCount: Int { Int(truncatingIfNeeded: ((self &>> 7) &* UInt64(repeating: 1)) &>> 56) }
}
