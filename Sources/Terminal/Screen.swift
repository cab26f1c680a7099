import CNCurses
import CodascopeBasics
import Foundation
import Platform

/// The terminal, through ncurses. It talks to `/dev/tty`, so standard input is free to be the document.
package final class Screen {
  private static let pasteStart: Int32 = 2_001
  private static let pasteEnd: Int32 = 2_002
  nonisolated(unsafe) private static var active: Screen?

  /// Readable when there are keys.
  package let descriptor: Descriptor
  package private(set) var size: (rows: Int, columns: Int) = (24, 80)
  package var usesMouse: Bool {
    didSet { listenToMouse() }
  }

  private var hasColor: Bool = false
  private var pasted: String?
  private var drawn: [Line] = []

  package init(usesMouse: Bool) throws(Complaint) {
    guard let descriptor = try? Descriptor(opening: "/dev/tty", forWriting: true),
      let input = fdopen(descriptor.number, "r"),
      let output = fdopen(descriptor.number, "w")
    else { throw Complaint("there is no terminal to draw on; codascope check prints the findings") }
    self.descriptor = descriptor
    self.usesMouse = usesMouse
    _ = Cells.isUTF8
    // Stale values of these would override the terminal's real size.
    for name in ["LINES", "COLUMNS"] { unsetenv(name) }
    let problem = Complaint(
      "the terminal type \(Program.variable("TERM").map { "TERM=\($0)" } ?? "(TERM is not set)") is unknown or cannot move its cursor; try TERM=xterm-256color, or codascope check"
    )
    guard newterm(nil, output, input) != nil else { throw problem }
    guard can_move_cursor() else {
      endwin()
      throw problem
    }
    configure()
    // Until it has been ended once, ncurses flushes at every cursor move, and a frame is seen half drawn.
    endwin()
    enter()
  }

  private func configure() {
    raw()
    noecho()
    nonl()
    keypad(whole_window(), true)
    nodelay(whole_window(), true)
    set_escdelay(25)
    mouseinterval(0)
    typeahead(-1)

    let extraKeys = [
      ("[200~", Self.pasteStart), ("[201~", Self.pasteEnd), ("[A", KEY_UP), ("[B", KEY_DOWN), ("[C", KEY_RIGHT),
      ("[D", KEY_LEFT),
      ("[H", KEY_HOME), ("[F", KEY_END), ("[1~", KEY_HOME), ("[4~", KEY_END),
    ]
    for (sequence, code) in extraKeys { define_key("\u{1B}" + sequence, code) }
    hasColor = Program.variable("NO_COLOR") == nil && has_colors() && start_color() == OK && use_default_colors() == OK
    // Mid tones read on light and dark backgrounds. Of the eight basic colours, yellow and blue do not.
    let palette: [Int16] = color_count() >= 256 ? [-1, 160, 64, 166, 32, 133, 30] : [-1, 1, 2, 5, 6, 5, 6]
    for color in Style.Color.allCases.dropFirst() where hasColor {
      init_pair(color.rawValue, palette[Int(color.rawValue)], -1)
    }
  }

  /// Takes the terminal, at first and after `leave`.
  package func enter() {
    Self.active = self
    wrefresh(whole_window())
    curs_set(0)
    listenToMouse()
    send("\u{1B}[?2004h")
    measure()
  }

  private func listenToMouse() { mousemask(usesMouse ? mouse_click | mouse_wheel_up | mouse_wheel_down : 0, nil) }

  /// Gives the terminal back. Every way out comes through here, and it is safe to repeat.
  package static func leave() {
    guard let screen = active else { return }
    active = nil
    screen.send("\u{1B}[?2004l")
    endwin()
  }

  package func measure() {
    var window = winsize()
    if terminal_size(descriptor.number, &window) == 0, window.ws_row > 0, window.ws_col > 0 {
      resizeterm(Int32(window.ws_row), Int32(window.ws_col))
    }
    size = (Int(getmaxy(whole_window())), Int(getmaxx(whole_window())))
    clearok(whole_window(), true)
  }

  /// Asks the terminal to copy, by OSC 52. Nothing says whether it did.
  package func requestCopy(_ text: String) { send("\u{1B}]52;c;\(Data(text.utf8).base64EncodedString())\u{07}") }

  private func send(_ sequence: String) { try? descriptor.write(sequence) }

  /// Sends only the rows that changed, each whole: emulators differ over scrolling regions, and over what
  /// becomes of a wide character when half of it is overwritten.
  package func draw(_ lines: [Line]) {
    let window = whole_window()
    werase(window)
    for (row, line) in lines.prefix(size.rows).enumerated() {
      if row < drawn.count, drawn[row] != line { wredrawln(window, Int32(row), 1) }
      wmove(window, Int32(row), 0)
      for span in line.clipped(to: size.columns).spans {
        let style = span.style
        let flags = [
          (style.isBold, attribute_bold), (style.isDim, attribute_dim), (style.isReversed, attribute_reverse),
          (style.isUnderlined, attribute_underline),
        ]
        wattr_set(window, flags.reduce(0) { $0 | ($1.0 ? $1.1 : 0) }, hasColor ? style.color.rawValue : 0, nil)
        waddstr(window, span.text)
      }
    }
    drawn = lines
    wrefresh(window)
  }

  /// The next event that has arrived, without waiting.
  package func nextEvent() -> Event? {
    while true {
      var code: wint_t = 0
      let status = wget_wch(whole_window(), &code)
      guard status != ERR else { return nil }
      if let event = status == KEY_CODE_YES ? event(forCode: Int32(code)) : event(forScalar: UInt32(code)) {
        return event
      }
    }
  }

  private func event(forScalar value: UInt32) -> Event? {
    guard let scalar = Unicode.Scalar(value) else { return nil }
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

  private func event(forCode code: Int32) -> Event? {
    if code == Self.pasteStart || code == Self.pasteEnd {
      defer { pasted = code == Self.pasteStart ? "" : nil }
      return pasted.map(Event.paste)
    }
    guard code == KEY_MOUSE else {
      let keys: [Int32: Key] = [
        KEY_UP: .up, KEY_DOWN: .down, KEY_LEFT: .left, KEY_RIGHT: .right, KEY_HOME: .home, KEY_END: .end,
        KEY_PPAGE: .pageUp,
        KEY_NPAGE: .pageDown, KEY_BACKSPACE: .backspace, KEY_DC: .delete, KEY_ENTER: .enter,
      ]
      return keys[code].map(Event.key)
    }
    var mouse = MEVENT()
    guard getmouse(&mouse) == OK else { return nil }
    if mouse.bstate & mouse_wheel_up != 0 { return .wheel(-3) }
    if mouse.bstate & mouse_wheel_down != 0 { return .wheel(3) }
    return mouse.bstate & mouse_click != 0 ? .click(row: Int(mouse.y), column: Int(mouse.x)) : nil
  }
}
