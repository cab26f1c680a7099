import Terminal

/// Something that takes the keys and the bottom of the screen until it is closed.
protocol Panel: AnyObject {
  func handle(_ event: Event, in app: App)
  /// At most `rows` lines, the last of which takes the place of the key hints.
  func lines(rows: Int, columns: Int, in app: App) -> [Line]
  func findingsChanged(in app: App)
}

extension Panel {
  func findingsChanged(in app: App) {}

  func titleBar(_ title: String, columns: Int) -> Line {
    let start = (Line("─ ", Theme.faint) + Line(title, Theme.heading) + Line(" ")).clipped(to: columns)
    return start + Line(String(repeating: "─", count: columns - start.width), Theme.faint)
  }
}
