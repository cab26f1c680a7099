import CodascopeBasics
import JSONDocument

// Exact readers for the usual spellings of numbers. Each gives nil for anything else, which is then
// Foundation's to judge. The token must be well-formed.
extension Text {
  @inline(__always)
  func plainInteger<Value: FixedWidthInteger>(in range: Range<Int>) -> Value? {
    let isNegative = self[range.lowerBound] == .minus
    var offset = range.lowerBound &+ (isNegative ? 1 : 0)
    var magnitude = UInt64(0)
    guard range.upperBound &- offset <= 19 else { return nil }
    accumulateDigits(from: &offset, into: &magnitude)
    guard isNegative else { return Value(exactly: magnitude) }
    return Int64(exactly: magnitude).flatMap { Value(exactly: -$0) }
  }

  /// Handles up to 19 digits scaled by up to 10^±27, where 5^27 still fits a word. One full-width
  /// product or quotient then holds every bit that rounding needs.
  @inline(__always)
  func plainFloat<Value: BinaryFloatingPoint>(in range: Range<Int>) -> Value? {
    let isNegative = self[range.lowerBound] == .minus
    let first = range.lowerBound &+ (isNegative ? 1 : 0)
    var offset = first
    var digits = UInt64(0)
    var scale = 0
    accumulateDigits(from: &offset, into: &digits)
    var digitCount = offset &- first
    if self[offset] == .period {
      offset &+= 1
      let fraction = offset
      if digits == 0 {
        while self[offset] == .digitZero { offset &+= 1 }
        digitCount = fraction &- offset
      }
      accumulateDigits(from: &offset, into: &digits)
      scale = fraction &- offset
      digitCount = digitCount &+ offset &- fraction
    }
    if _slowPath(offset < range.upperBound) {
      guard digits != 0, range.upperBound &- offset <= 5, let exponent = Int(string(offset + 1..<range.upperBound))
      else {
        return nil
      }
      scale += exponent
    }
    guard digitCount <= 19, scale >= -27, scale <= 27 else { return nil }
    guard digits != 0 else { return isNegative ? -0.0 : 0.0 }
    if Value.self == Double.self, digits < 1 << 53, scale <= 0, scale >= -22 {
      // Both operands are exact, so the one division rounds correctly.
      let powerOfTen = Double(Int64(truncatingIfNeeded: powersOfFive[0 &- scale])) * Double(1 &<< (0 &- scale))
      let magnitude = Double(Int64(truncatingIfNeeded: digits)) / powerOfTen
      return Value(
        Double(bitPattern: magnitude.bitPattern | UInt64(truncatingIfNeeded: first &- range.lowerBound) &<< 63))
    }
    let (significand, exponent) = Self.binary(digits, scale: scale)
    // Converting the significand rounds once; scaling by a signed power of two is exact in Double.
    let power = Double(
      bitPattern: UInt64(truncatingIfNeeded: (first &- range.lowerBound) &<< 11 &+ 1023 &+ exponent) &<< 52)
    let value = Value(Double(Value(Int64(truncatingIfNeeded: significand))) * power)
    return value.isFinite ? value : nil
  }

  /// `digits` × 10^`scale` as 62 or 63 bits and a power of two. The lowest bit is set if any were lost.
  @inline(__always)
  private static func binary(_ digits: UInt64, scale: Int) -> (significand: UInt64, exponent: Int) {
    let five = powersOfFive[abs(scale)]
    let digitShift = digits.leadingZeroBitCount
    let fiveShift = five.leadingZeroBitCount
    let left = digits &<< digitShift
    let right = five &<< fiveShift
    if scale >= 0 {
      let (high, low) = left.multipliedFullWidth(by: right)
      return (high &>> 1 | (high & 1 | low != 0 ? 1 : 0), scale &+ 65 &- digitShift &- fiveShift)
    }
    let (quotient, remainder) = divide(
      high: left &>> 2, low: left &<< 62, by: right, reciprocal: reciprocalsOfFive[0 &- scale])
    return (quotient | min(remainder, 1), scale &- 62 &- digitShift &+ fiveShift)
  }

  /// Exact division of two words by one whose top bit is set, with two products in place of a slow divide
  /// (Möller and Granlund, "Improved division by invariant integers").
  @inline(__always)
  private static func divide(high: UInt64, low: UInt64, by divisor: UInt64, reciprocal: UInt64) -> (
    quotient: UInt64, remainder: UInt64
  ) {
    let product = reciprocal.multipliedFullWidth(by: high)
    let (fraction, carry) = product.low.addingReportingOverflow(low)
    var quotient = product.high &+ high &+ (carry ? 2 : 1)
    var remainder = low &- quotient &* divisor
    let excess: UInt64 = remainder > fraction ? .max : 0
    quotient = quotient &+ excess
    remainder = remainder &+ (divisor & excess)
    return _slowPath(remainder >= divisor) ? (quotient &+ 1, remainder &- divisor) : (quotient, remainder)
  }

  @inline(__always)
  private func accumulateDigits(from offset: inout Int, into value: inout UInt64) {
    while true {
      let word = word(at: offset)
      let count = word.firstNonDigit.firstFlagged
      if count == 8 {
        // A fixed step lets the next load start without waiting for this count.
        value = value &* 100_000_000 &+ Self.value(ofDigits: word)
        offset = offset &+ 8
        continue
      }
      guard count > 0 else { return }
      // Shifting the digits to the top makes the empty places leading zeroes.
      value = value &* (powersOfFive[count] &<< count) &+ Self.value(ofDigits: word &<< (64 &- 8 &* count))
      offset &+= count
      return
    }
  }

  /// Joins eight digits into pairs, then fours, then one number.
  @inline(__always)
  private static func value(ofDigits word: UInt64) -> UInt64 {
    let pairs = ((word & 0x0F0F_0F0F_0F0F_0F0F) &* (10 << 8 + 1)) &>> 8 & 0x00FF_00FF_00FF_00FF
    let fours = (pairs &* (100 << 16 + 1)) &>> 16 & 0x0000_FFFF_0000_FFFF
    return (fours &* (10_000 << 32 + 1)) &>> 32
  }
}

/// For each power shifted to the top of its word, (2^128 - 1) / power - 2^64.
private let reciprocalsOfFive: [UInt64] = powersOfFive.map { power in
  let divisor = power << power.leadingZeroBitCount
  return divisor.dividingFullWidth((~divisor, .max)).quotient
}

private let powersOfFive: [UInt64] = [
  1, 5, 25, 125, 625, 3_125, 15_625, 78_125, 390_625, 1_953_125, 9_765_625, 48_828_125, 244_140_625, 1_220_703_125,
  6_103_515_625, 30_517_578_125, 152_587_890_625, 762_939_453_125, 3_814_697_265_625, 19_073_486_328_125,
  95_367_431_640_625, 476_837_158_203_125, 2_384_185_791_015_625, 11_920_928_955_078_125, 59_604_644_775_390_625,
  298_023_223_876_953_125, 1_490_116_119_384_765_625, 7_450_580_596_923_828_125,
]
