import CNCurses
import Platform

/// Turns what ncurses reads into events.
struct Keyboard {
  private enum Input: Equatable {
    case scalar(UInt32)
    case code(Int32)
  }

  private static let pasteStart: Int32 = 2_001
  private static let pasteEnd: Int32 = 2_002
  private static let sgrMouse: Int32 = 2_003
  private static let legacyMouse: Int32 = 2_004
  private static let escape: Input = .scalar(27)
  /// How many milliseconds to wait for the rest of something that has begun.
  private static let patience: Int32 = 500

  private var pasted: String?
  /// What was read past an escape to see whether it began a sequence.
  private var ahead: [Input] = []

  static func configure() {
    raw()
    noecho()
    nonl()
    keypad(whole_window(), true)
    nodelay(whole_window(), true)
    if Program.variable("ESCDELAY") == nil { set_escdelay(25) }
    typeahead(-1)
    // Terminals send these whatever their description says.
    let extraKeys = [
      ("[200~", pasteStart), ("[201~", pasteEnd), ("[A", KEY_UP), ("[B", KEY_DOWN), ("[C", KEY_RIGHT),
      ("[D", KEY_LEFT), ("[H", KEY_HOME), ("[F", KEY_END), ("[1~", KEY_HOME), ("[4~", KEY_END),
      ("[<", sgrMouse), ("[M", legacyMouse),
    ]
    for (sequence, code) in extraKeys { define_key("\u{1B}" + sequence, code) }
  }

  mutating func nextEvent() -> Event? {
    while let input = ahead.isEmpty ? Self.read() : ahead.removeFirst() {
      if input == Self.escape, skipSequence() { continue }
      let event =
        switch input {
        case .scalar(let value): event(forScalar: value)
        case .code(let code): event(forCode: code)
        }
      if let event { return event }
    }
    return nil
  }

  private static func read() -> Input? {
    var value: wint_t = 0
    let status = wget_wch(whole_window(), &value)
    if status == ERR { return nil }
    return status == KEY_CODE_YES ? .code(Int32(value)) : .scalar(UInt32(value))
  }

  /// ncurses hands over a sequence that it does not know as an escape and characters, which would act as keys.
  private mutating func skipSequence() -> Bool {
    guard ahead.isEmpty else { return false }
    while let input = Self.read() {
      ahead.append(input)
      switch input {
      case .scalar(0x5B) where ahead.count == 1, .scalar(0x20...0x3F) where ahead.count > 1: continue
      case .scalar(0x40...0x7E) where ahead.count > 1:
        // The marks of a paste get here if they were slow to arrive.
        let marks = [("[200~", Self.pasteStart), ("[201~", Self.pasteEnd)]
        ahead = marks.filter { $0.0.unicodeScalars.map { .scalar($0.value) } == ahead }.map { .code($0.1) }
        return true
      default: return false
      }
    }
    return false
  }

  /// A long paste comes in pieces, and ncurses drops a character if it may not wait for all its bytes.
  private mutating func setPasting(_ isPasting: Bool) {
    pasted = isPasting ? "" : nil
    wtimeout(whole_window(), isPasting ? Self.patience : 0)
  }

  private mutating func event(forScalar value: UInt32) -> Event? {
    guard let scalar = Unicode.Scalar(value) else { return nil }
    // ^C gets out of a paste whose end was lost.
    if value == 3 { setPasting(false) }
    guard pasted == nil else {
      pasted?.unicodeScalars.append(scalar == "\r" ? "\n" : scalar)
      return nil
    }
    switch value {
    case 10, 13: return .key(.enter)
    case 9: return .key(.tab)
    case 27: return .key(.escape)
    case 8, 127: return .key(.backspace)
    case 0..<32: return .key(.control(Character(Unicode.Scalar(UInt8(value + 96)))))
    default: return .key(.character(Character(scalar)))
    }
  }

  private mutating func event(forCode code: Int32) -> Event? {
    if code == Self.pasteStart || code == Self.pasteEnd {
      defer { setPasting(code == Self.pasteStart) }
      return pasted.map(Event.paste)
    }
    if code == Self.sgrMouse || code == Self.legacyMouse { return readMouseReport(isSGR: code == Self.sgrMouse)?.event }
    let keys: [Int32: Key] = [
      KEY_UP: .up, KEY_DOWN: .down, KEY_LEFT: .left, KEY_RIGHT: .right, KEY_HOME: .home, KEY_END: .end,
      KEY_PPAGE: .pageUp, KEY_NPAGE: .pageDown, KEY_BACKSPACE: .backspace, KEY_DC: .delete, KEY_ENTER: .enter,
    ]
    return keys[code].map(Event.key)
  }

  /// Reads bytes, not characters, as those of a legacy report need not be UTF-8.
  private func readMouseReport(isSGR: Bool) -> MouseReport? {
    // The rest of a report may be a moment behind its start.
    wtimeout(whole_window(), Self.patience)
    defer { wtimeout(whole_window(), pasted == nil ? 0 : Self.patience) }
    guard isSGR else { return MouseReport(legacy: (0..<3).map { _ in Int(wgetch(whole_window())) }) }
    var text = ""
    while text.last?.isLetter != true, let byte = UInt8(exactly: wgetch(whole_window())) {
      text.unicodeScalars.append(Unicode.Scalar(byte))
    }
    return MouseReport(sgr: text)
  }
}
