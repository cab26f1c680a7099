import CodascopeBasics
import Foundation
import JSONDocument

// Readers for the usual spellings of dates and UUIDs. Each gives nil for anything else, which is then
// Foundation's to judge.
extension Bytes {
  /// `2025-04-14T23:01:00Z`, perhaps with a fraction, and with `+08:00` or `-05:00` in place of `Z`.
  var plainISO8601Date: Date? {
    guard count >= 20, self[4] == .minus, self[7] == .minus, self[10] == UInt8(ascii: "T"), self[13] == .colon,
      self[16] == .colon,
      let century = pair(at: 0, 17...99), let year = pair(at: 2, 0...99), let month = pair(at: 5, 1...12),
      let day = pair(at: 8, 1...31), let hour = pair(at: 11, 0...23), let minute = pair(at: 14, 0...59),
      let second = pair(at: 17, 0...59),
      let (days, length) = Optional(CalendarDay.month(month, of: century * 100 + year)),
      day <= length
    else { return nil }
    var offset = 19
    var nanoseconds = 0
    if self[offset] == .period {
      offset += 1
      var unit = 1_000_000_000
      while offset < count, self[offset].isDigit, unit > 1 {
        unit /= 10
        nanoseconds += Int(self[offset] - .digitZero) * unit
        offset += 1
      }
      guard offset > 20, FoundationReader.acceptsFractionalSeconds else { return nil }
    }
    guard let zone = zoneOffset(from: offset) else { return nil }
    // Summed in Foundation's order, which decides the last bit.
    let timeOfDay = Double(hour * 3_600 + minute * 60 + second) + Double(nanoseconds) / 1e9
    return Date(timeIntervalSinceReferenceDate: Double((days + day - 1) * 86_400) + timeOfDay - Double(zone))
  }

  private func zoneOffset(from offset: Int) -> Int? {
    if offset + 1 == count { return self[offset] == UInt8(ascii: "Z") ? 0 : nil }
    guard offset + 6 == count, self[offset] == .plus || self[offset] == .minus, self[offset + 3] == .colon,
      let hours = pair(at: offset + 1, 0...17), let minutes = pair(at: offset + 4, 0...59)
    else { return nil }
    return (hours * 3_600 + minutes * 60) * (self[offset] == .plus ? 1 : -1)
  }

  @inline(__always)
  private func pair(at offset: Int, _ allowed: ClosedRange<Int>) -> Int? {
    guard self[offset].isDigit, self[offset + 1].isDigit else { return nil }
    let value = Int(self[offset] - .digitZero) * 10 + Int(self[offset + 1] - .digitZero)
    return allowed.contains(value) ? value : nil
  }

  var plainUUID: UUID? {
    guard count == 36, self[8] == .minus, self[13] == .minus, self[18] == .minus, self[23] == .minus else { return nil }
    var isValid = true
    @inline(__always) func digit(_ offset: Int) -> UInt8 {
      // No branch, as the digits of a UUID are random.
      let character = self[offset]
      let isDigit = character &- 0x30 < 10 ? 1 : 0
      let isLetter = (character | 0x20) &- 0x61 < 6 ? 1 : 0
      isValid = (isValid ? 1 : 0) & (isDigit | isLetter) != 0
      return character & 0xF &+ 9 &* (character &>> 6)
    }
    @inline(__always) func byte(_ offset: Int) -> UInt8 { digit(offset) &<< 4 | digit(offset + 1) }
    let uuid = UUID(
      uuid: (
        byte(0), byte(2), byte(4), byte(6), byte(9), byte(11), byte(14), byte(16), byte(19), byte(21), byte(24),
        byte(26), byte(28), byte(30), byte(32), byte(34)
      ))
    return isValid ? uuid : nil
  }

  /// The key under `convertFromSnakeCase`, if it has no underscore, or is lower-case words joined by single ones.
  var plainCamelCase: String? {
    guard contains(.underscore) else { return String(decoding: self, as: UTF8.self) }
    var isPlain = first != .underscore && last != .underscore
    var startsWord = false
    let converted = String(unsafeUninitializedCapacity: count) { output in
      var length = 0
      for byte in self where isPlain {
        if byte == .underscore {
          startsWord = true
          continue
        }
        // Foundation starts a new word after a digit, so only a key's last word may end in digits.
        let isLower = byte &- 0x61 < 26
        isPlain = isLower ? length == 0 || !output[length - 1].isDigit : byte.isDigit
        output[length] = startsWord && isLower ? byte - 0x20 : byte
        length = length + 1
        startsWord = false
      }
      return isPlain ? length : 0
    }
    return isPlain ? converted : nil
  }
}
