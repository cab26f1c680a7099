/// A state machine for well-formed UTF-8. A byte's row holds six bits for each state: the next state, as the
/// shift that selects its own bits. A step is then one load and one shift, with no branch to mispredict.
enum UTF8Check {
  private enum State: UInt64, CaseIterable {
    case broken = 0
    case start = 6
    case needsOne = 12
    case needsTwo = 18
    case needsThree = 24
    // These leading bytes narrow the next one, to bar overlong forms, surrogates and values past U+10FFFF.
    case afterE0 = 30
    case afterED = 36
    case afterF0 = 42
    case afterF4 = 48

    func next(on byte: UInt8) -> State {
      switch (self, byte) {
      case (.start, 0x00...0x7F), (.needsOne, 0x80...0xBF): .start
      case (.start, 0xC2...0xDF), (.needsTwo, 0x80...0xBF), (.afterE0, 0xA0...0xBF), (.afterED, 0x80...0x9F): .needsOne
      case (.start, 0xE0): .afterE0
      case (.start, 0xED): .afterED
      case (.start, 0xE1...0xEF), (.needsThree, 0x80...0xBF), (.afterF0, 0x90...0xBF), (.afterF4, 0x80...0x8F):
        .needsTwo
      case (.start, 0xF0): .afterF0
      case (.start, 0xF1...0xF3): .needsThree
      case (.start, 0xF4): .afterF4
      default: .broken
      }
    }
  }

  private static let rows: [UInt64] = (0...255).map { byte in
    State.allCases.reduce(0) { $0 | $1.next(on: byte).rawValue << $1.rawValue }
  }

  static func accepts(_ bytes: Bytes) -> Bool {
    rows.withUnsafeBufferPointer { rows in
      bytes.reduce(State.start.rawValue) { rows[Int($1)] &>> $0 } & 63 == State.start.rawValue
    }
  }
}

extension Text {
  /// The length of the well-formed multi-byte scalar at `offset`, or 0.
  func scalarLength(at offset: Int) -> Int {
    let length = (~self[offset]).leadingZeroBitCount
    return length >= 2 && offset + length <= count && UTF8Check.accepts(self[offset..<offset + length]) ? length : 0
  }
}
