extension UInt8 {
  @inlinable package static var tab: UInt8 { 0x09 }
  @inlinable package static var newline: UInt8 { 0x0A }
  @inlinable package static var carriageReturn: UInt8 { 0x0D }
  @inlinable package static var space: UInt8 { 0x20 }
  @inlinable package static var quote: UInt8 { 0x22 }
  @inlinable package static var apostrophe: UInt8 { 0x27 }
  @inlinable package static var plus: UInt8 { 0x2B }
  @inlinable package static var comma: UInt8 { 0x2C }
  @inlinable package static var minus: UInt8 { 0x2D }
  @inlinable package static var period: UInt8 { 0x2E }
  @inlinable package static var slash: UInt8 { 0x2F }
  @inlinable package static var digitZero: UInt8 { 0x30 }
  @inlinable package static var colon: UInt8 { 0x3A }
  @inlinable package static var openBracket: UInt8 { 0x5B }
  @inlinable package static var backslash: UInt8 { 0x5C }
  @inlinable package static var closeBracket: UInt8 { 0x5D }
  @inlinable package static var underscore: UInt8 { 0x5F }
  @inlinable package static var openBrace: UInt8 { 0x7B }
  @inlinable package static var closeBrace: UInt8 { 0x7D }

  @inlinable package var isDigit: Bool { self &- 0x30 < 10 }
  /// A digit or a minus, in one test, as signs are hard to predict.
  @inlinable package var startsNumber: Bool { self < 64 && (0x03FF_2000_0000_0000 as UInt64) &>> UInt64(self) & 1 != 0 }
  @inlinable package var isLetter: Bool { (self | 0x20) &- 0x61 < 26 }
  /// Whether an ASCII identifier can hold it.
  @inlinable package var isNamePart: Bool { isLetter || isDigit || self == .underscore }
  @inlinable package var isExponentMark: Bool { self | 0x20 == 0x65 }
  @inlinable package var isContinuation: Bool { self & 0xC0 == 0x80 }
  @inlinable package var isJSONSpace: Bool {
    self == .space || self == .newline || self == .carriageReturn || self == .tab
  }

  @inlinable package var hexValue: UInt8? {
    if isDigit { return self &- 0x30 }
    return (self | 0x20) &- 0x61 < 6 ? (self | 0x20) &- 0x57 : nil
  }
}
