import Foundation
import Testing

/// A shell in a tmux server of its own.
final class Tmux {
  let scratch: Scratch

  init(_ scratch: Scratch, columns: Int = 110, rows: Int = 32) throws {
    self.scratch = scratch
    try tmux(
      "-f", "/dev/null", "new-session", "-d", "-x", "\(columns)", "-y", "\(rows)",
      "exec env PS1='ready> ' bash --norc --noprofile")
    try expect("ready>")
  }

  deinit { _ = try? tmux("kill-server") }

  @discardableResult
  func tmux(_ arguments: String...) throws -> String { try scratch.shell("tmux -u -S socket \"$@\"", arguments).output }

  func enter(_ command: String) throws {
    try type(command)
    try press("Enter")
  }

  func type(_ text: String) throws { try tmux("send-keys", "-l", "--", text) }

  func press(_ key: String) throws {
    try tmux("send-keys", key)
    // A key right behind an escape would be read as part of a sequence.
    if key == "Escape" { usleep(100_000) }
  }

  /// Waits until the screen shows all these texts and not the other, and returns it.
  @discardableResult
  func expect(_ texts: String..., without: String? = nil, at location: SourceLocation = #_sourceLocation) throws
    -> String
  {
    var screen = ""
    func isThere() -> Bool { texts.allSatisfy(screen.contains) && without.map(screen.contains) != true }
    let deadline = DispatchTime.now() + .seconds(90)
    repeat {
      usleep(30_000)
      screen = try tmux("capture-pane", "-p")
    } while !isThere() && .now() < deadline
    try #require(isThere(), "\(texts) in:\n\(screen)", sourceLocation: location)
    return screen
  }

  /// Of the program that is running in the shell.
  func processNumbers() throws -> (explorer: Int32, worker: Int32) {
    let script = "explorer=$(pgrep -P \"$1\") && echo $explorer $(pgrep -P $explorer)"
    let output = try scratch.shell(script, [String(tmux("display", "-p", "#{pane_pid}").dropLast())]).output
    let numbers = output.split(whereSeparator: \.isWhitespace).compactMap { Int32($0) }
    try #require(numbers.count == 2)
    return (numbers[0], numbers[1])
  }

  /// Checks that the program has ended with this status, and left the terminal as it found it.
  func expectShell(status: Int, at location: SourceLocation = #_sourceLocation) throws {
    try expect("ready>", without: "──────", at: location)
    try enter("echo \"status $? $(stty -a | grep -c -e -icanon -e '-echo ')\"")
    try expect("status \(status) 0", at: location)
    #expect(
      try tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{mouse_any_flag}") == "0 1 0\n",
      sourceLocation: location)
  }
}
