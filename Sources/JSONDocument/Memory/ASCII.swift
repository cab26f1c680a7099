extension UInt8 {
  @inlinable public static var tab: UInt8 { 0x09 }
  @inlinable public static var newline: UInt8 { 0x0A }
  @inlinable public static var carriageReturn: UInt8 { 0x0D }
  @inlinable public static var space: UInt8 { 0x20 }
  @inlinable public static var quote: UInt8 { 0x22 }
  @inlinable public static var apostrophe: UInt8 { 0x27 }
  @inlinable public static var plus: UInt8 { 0x2B }
  @inlinable public static var comma: UInt8 { 0x2C }
  @inlinable public static var minus: UInt8 { 0x2D }
  @inlinable public static var period: UInt8 { 0x2E }
  @inlinable public static var slash: UInt8 { 0x2F }
  @inlinable public static var digitZero: UInt8 { 0x30 }
  @inlinable public static var colon: UInt8 { 0x3A }
  @inlinable public static var openBracket: UInt8 { 0x5B }
  @inlinable public static var backslash: UInt8 { 0x5C }
  @inlinable public static var closeBracket: UInt8 { 0x5D }
  @inlinable public static var underscore: UInt8 { 0x5F }
  @inlinable public static var openBrace: UInt8 { 0x7B }
  @inlinable public static var closeBrace: UInt8 { 0x7D }

  @inlinable public var isDigit: Bool { self &- 0x30 < 10 }
  /// A digit or a minus, in one test, as signs are hard to predict.
  @inlinable public var startsNumber: Bool { self < 64 && (0x03FF_2000_0000_0000 as UInt64) &>> UInt64(self) & 1 != 0 }
  @inlinable public var isLetter: Bool { (self | 0x20) &- 0x61 < 26 }
  @inlinable public var isExponentMark: Bool { self | 0x20 == 0x65 }
  @inlinable public var isContinuation: Bool { self & 0xC0 == 0x80 }
  @inlinable public var isJSONSpace: Bool {
    self == .space || self == .newline || self == .carriageReturn || self == .tab
  }

  @inlinable public var hexValue: UInt8? {
    if isDigit { return self &- 0x30 }
    return (self | 0x20) &- 0x61 < 6 ? (self | 0x20) &- 0x57 : nil
  }
}
