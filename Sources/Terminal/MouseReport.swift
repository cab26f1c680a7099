/// What a terminal sends for a mouse button or the wheel.
///
/// It is read here because the ncurses of macOS knows four buttons, and so cannot tell the wheel going down from
/// sideways scrolling.
struct MouseReport {
  /// Asks for presses, in the SGR form where the terminal has it.
  static let startSequence: String = "\u{1B}[?1000h\u{1B}[?1006h"
  static let stopSequence: String = "\u{1B}[?1006l\u{1B}[?1000l"

  /// The bits for shift, alt and control.
  private static let modifiers: Int = 4 | 8 | 16

  private let button: Int
  /// Counted from 1.
  private let column: Int
  private let row: Int

  /// From what follows `ESC [ <`, such as `0;12;3M`. Nil for a release, which ends in `m`.
  init?(sgr text: String) {
    let numbers = text.dropLast().split(separator: ";").compactMap { Int($0) }
    guard text.last == "M", numbers.count == 3 else { return nil }
    button = numbers[0]
    column = numbers[1]
    row = numbers[2]
  }

  /// From the three bytes that follow `ESC [ M`, each of which is 32 more than its number.
  init(legacy bytes: [Int]) {
    button = bytes[0] - 32
    column = bytes[1] - 32
    row = bytes[2] - 32
  }

  var event: Event? {
    switch button & ~Self.modifiers {
    case 0 where row > 0 && column > 0: .click(row: row - 1, column: column - 1)
    case 64: .wheel(-3)
    case 65: .wheel(3)
    default: nil
    }
  }
}
