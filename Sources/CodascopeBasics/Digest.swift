import Foundation

/// A 128-bit hash that is the same in every run. It tells contents apart; it is not cryptographic.
package struct Digest: Hashable, Sendable, CustomStringConvertible {
  package static let descriptionLength: Int = 32

  private var low: UInt64 = 0x243F_6A88_85A3_08D3
  private var high: UInt64 = 0x1319_8A2E_0370_7344

  package init(_ bytes: some ContiguousBytes) { add(bytes) }

  package init(of texts: [String]) {
    for text in texts { add(Array(text.utf8)) }
  }

  /// 64 of the bits, never all zero.
  package var word: UInt64 { high | 1 }

  package var description: String {
    [high, low].map { String($0, radix: 16) }.map { String(repeating: "0", count: 16 - $0.count) + $0 }.joined()
  }

  private mutating func add(_ bytes: some ContiguousBytes) {
    bytes.withUnsafeBytes { buffer in
      var offset = 0
      while offset + 8 <= buffer.count {
        mix(buffer.loadUnaligned(fromByteOffset: offset, as: UInt64.self))
        offset += 8
      }
      mix(buffer[offset...].reduce(0) { $0 << 8 | UInt64($1) })
      mix(UInt64(buffer.count))
    }
  }

  private mutating func mix(_ word: UInt64) {
    let product = (low ^ word).multipliedFullWidth(by: 0x9E37_79B9_7F4A_7C15)
    low = high &+ product.high
    high = (high ^ high >> 29) &* 0xD6E8_FEB8_6659_FD93 ^ product.low
  }
}
