package enum Key: Hashable, Sendable {
  case character(Character)
  /// A letter with the control key, given in lower case.
  case control(Character)
  case enter, escape, tab, backspace, delete
  case up, down, left, right, home, end, pageUp, pageDown
}

package enum Event: Equatable, Sendable {
  case key(Key)
  case paste(String)
  case click(row: Int, column: Int)
  /// Positive is down.
  case wheel(Int)
}
