import Foundation

/// A quick hash of a key's bytes. For keys of up to 16 bytes, `head`, `tail` and the length identify it.
@usableFromInline
package struct Fingerprint {
  /// Differs between runs, so that no document can be written to make its keys collide.
  @usableFromInline static let seed: UInt64 = .random(in: .min ... .max)

  @usableFromInline package let head: UInt64
  @usableFromInline package let tail: UInt64
  @usableFromInline package let hash: UInt32
  @usableFromInline package let isASCII: Bool

  @inlinable @inline(__always)
  package init(_ bytes: Bytes) {
    let raw = UnsafeRawBufferPointer(bytes)
    let count = bytes.count
    var state = UInt64(truncatingIfNeeded: count) ^ Self.seed
    var seen = UInt64(0)
    if count >= 8 {
      head = raw.loadUnaligned(as: UInt64.self)
      tail = raw.loadUnaligned(fromByteOffset: count &- 8, as: UInt64.self)
      var offset = 8
      while offset < count &- 8 {
        let word = raw.loadUnaligned(fromByteOffset: offset, as: UInt64.self)
        state = Self.mix(word ^ state, 0x9E37_79B9_7F4A_7C15)
        seen = seen | word
        offset &+= 8
      }
    } else if count >= 4 {
      head = UInt64(raw.loadUnaligned(as: UInt32.self))
      tail = UInt64(raw.loadUnaligned(fromByteOffset: count &- 4, as: UInt32.self))
    } else {
      head = count == 0 ? 0 : UInt64(bytes[0]) | UInt64(bytes[count &>> 1]) &<< 8
      tail = count == 0 ? 0 : UInt64(bytes[count &- 1])
    }
    hash = UInt32(truncatingIfNeeded: Self.mix(head ^ state, tail ^ 0xD6E8_FEB8_6659_FD93))
    isASCII = (seen | head | tail) & .highBits == 0
  }

  @inlinable @inline(__always)
  static func mix(_ left: UInt64, _ right: UInt64) -> UInt64 {
    let product = left.multipliedFullWidth(by: right)
    return product.high ^ product.low
  }

  /// Lends bytes that are the same for all strings that Swift holds equal.
  package static func withCanonicalBytes<Result>(of string: String, _ body: (Bytes) -> Result) -> Result {
    var canonical = string.utf8.allSatisfy { $0 < 0xCC } ? string : string.precomposedStringWithCanonicalMapping
    return canonical.withUTF8(body)
  }
}
