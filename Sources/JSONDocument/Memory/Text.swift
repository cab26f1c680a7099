import Foundation

/// A view of a document's UTF-8 bytes, valid while the document lives and does not grow.
///
/// `padding` zero bytes follow the last one. No token may contain a zero unnoticed, so loops stop there
/// without comparing positions, and may load a whole word at any offset up to `count`.
@usableFromInline
package struct Text {
  static let padding: Int = 64

  @usableFromInline let base: UnsafePointer<UInt8>
  @usableFromInline package let count: Int

  @inlinable
  init(base: UnsafePointer<UInt8>, count: Int) {
    self.base = base
    self.count = count
  }

  @inlinable @inline(__always)
  package subscript(offset: Int) -> UInt8 {
    assert(offset >= 0 && offset < count + 64)
    return base[offset]
  }

  /// Eight bytes, the first in the lowest bits.
  @inlinable @inline(__always)
  package func word(at offset: Int) -> UInt64 {
    assert(offset >= 0 && offset + 8 <= count + 64)
    return UInt64(littleEndian: UnsafeRawPointer(base).loadUnaligned(fromByteOffset: offset, as: UInt64.self))
  }

  @inlinable @inline(__always)
  package subscript(range: Range<Int>) -> Bytes {
    assert(range.lowerBound >= 0 && range.upperBound <= count)
    return Bytes(start: base + range.lowerBound, count: range.upperBound &- range.lowerBound)
  }

  /// Ill-formed bytes become U+FFFD.
  @inlinable @inline(__always)
  package func string(_ range: Range<Int>) -> String { String(decoding: self[range], as: UTF8.self) }

  package func has(_ prefix: StaticString, at offset: Int) -> Bool {
    offset + prefix.utf8CodeUnitCount <= count && memcmp(base + offset, prefix.utf8Start, prefix.utf8CodeUnitCount) == 0
  }

  package func firstOffset(of byte: UInt8, in range: Range<Int>) -> Int? {
    memchr(base + range.lowerBound, Int32(byte), range.count).map { UnsafeRawPointer($0) - UnsafeRawPointer(base) }
  }

  /// For bytes that the scanner found well-formed, which need no second check.
  @inlinable @inline(__always)
  static func string(wellFormed bytes: Bytes) -> String {
    #if compiler(>=6.2)
      if #available(macOS 26, iOS 26, tvOS 26, visionOS 26, *) {
        // Swift must know whether a string is all ASCII to handle it quickly later.
        return String(copying: UTF8Span(unchecked: bytes.span, isKnownASCII: isASCII(bytes)))
      }
    #endif
    return String(decoding: bytes, as: UTF8.self)
  }

  /// Up to eight bytes past the end are loaded, for which the document and `makeString` both leave room.
  @inlinable @inline(__always)
  static func isASCII(_ bytes: Bytes) -> Bool {
    guard let start = UnsafeRawPointer(bytes.baseAddress) else { return true }
    var seen: UInt64 = 0
    var offset = 0
    while offset &+ 8 <= bytes.count {
      seen |= start.loadUnaligned(fromByteOffset: offset, as: UInt64.self)
      offset &+= 8
    }
    let last = UInt64(littleEndian: start.loadUnaligned(fromByteOffset: offset, as: UInt64.self))
    let kept: UInt64 = (1 &<< (8 &* (bytes.count &- offset))) &- 1
    return (seen | last & kept) & .highBits == 0
  }

  /// Builds a string of at most `capacity` bytes; `fill` appends to the writer.
  @inline(__always)
  static func makeString(capacity: Int, isWellFormed: Bool, fill: (inout ByteWriter) -> Void) -> String {
    withUnsafeTemporaryAllocation(of: UInt8.self, capacity: capacity + 8) { buffer in
      var writer = ByteWriter(buffer: buffer)
      fill(&writer)
      let bytes = Bytes(start: buffer.baseAddress, count: writer.count)
      return isWellFormed ? string(wellFormed: bytes) : String(decoding: bytes, as: UTF8.self)
    }
  }
}

/// Borrowed bytes, which must not outlive the call or document that lent them.
@usableFromInline
package typealias Bytes = UnsafeBufferPointer<UInt8>

struct ByteWriter {
  fileprivate let buffer: UnsafeMutableBufferPointer<UInt8>
  fileprivate var count: Int = 0

  @inline(__always)
  mutating func append(_ byte: UInt8) {
    buffer[count] = byte
    count &+= 1
  }

  /// Appends the first `length` bytes of a word.
  @inline(__always)
  mutating func append(_ word: UInt64, length: Int) {
    UnsafeMutableRawBufferPointer(buffer).storeBytes(of: word.littleEndian, toByteOffset: count, as: UInt64.self)
    count &+= length
  }
}

extension Storage<UInt8> {
  @inlinable @inline(__always)
  var text: Text { Text(base: base, count: count) }

  /// Lets `fill` write up to `limit` more bytes and say how many it wrote, then restores the padding.
  mutating func extend(upTo limit: Int, with fill: (UnsafeMutableRawBufferPointer) throws -> Int) rethrows -> Int {
    reserve(count + limit + Text.padding)
    defer { (base + count).update(repeating: 0, count: Text.padding) }
    let written = try fill(UnsafeMutableRawBufferPointer(start: base + count, count: limit))
    count += written
    return written
  }

  mutating func extend(with data: Data) {
    _ = extend(upTo: data.count) { data.copyBytes(to: $0) }
  }
}

extension Storage<UInt8> {
  @inlinable
  package func bytes(_ range: Range<Int>) -> Bytes { Bytes(start: base + range.lowerBound, count: range.count) }

  @inlinable
  package mutating func append(contentsOf bytes: Bytes) {
    guard let source = bytes.baseAddress else { return }
    reserve(count + bytes.count)
    (base + count).update(from: source, count: bytes.count)
    count += bytes.count
  }
}

extension Bytes {
  @inlinable
  package func isSame(as other: Bytes) -> Bool {
    guard let start = baseAddress, let otherStart = other.baseAddress else { return count == other.count }
    return count == other.count && memcmp(start, otherStart, count) == 0
  }
}
