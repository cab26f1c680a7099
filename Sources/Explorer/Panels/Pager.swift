import Terminal

/// Text to read, with scrolling.
final class Pager: Panel {
  var lines: [Line] { didSet { wrapped = nil } }
  /// What `y` copies.
  var copyable: String?
  var onRefresh: () -> Void = {}

  private let title: String
  private var wrapped: (columns: Int, lines: [Line])?
  private var top: Int = 0
  private var height: Int = 1

  init(title: String, lines: [Line], copyable: String? = nil) {
    self.title = title
    self.lines = lines
    self.copyable = copyable
  }

  func findingsChanged(in app: App) { onRefresh() }

  func handle(_ event: Event, in app: App) {
    if case .wheel(let rows) = event {
      top += rows
      return
    }
    guard case .key(let key) = event else { return }
    if key == .character("y"), let copyable { return app.effects.append(.copy(copyable, what: "Swift")) }
    switch KeyBinding.actions[[key]] {
    case .down: top += 1
    case .up: top -= 1
    case _ where key == .character(" "): top += height
    case .pageDown: top += height
    case .pageUp: top -= height
    case .halfDown: top += height / 2
    case .halfUp: top -= height / 2
    case .top: top = 0
    case .bottom: top = wrapped?.lines.count ?? lines.count
    case .quit, .back, .inspect, .help, .toggleFold: app.panel = nil
    case let action? where [.openDeclaration, .applyBest, .lesson].contains(action):
      app.panel = nil
      app.perform(action)
    default: break
    }
  }

  func lines(rows: Int, columns: Int, in app: App) -> [Line] {
    if wrapped?.columns != columns {
      wrapped = (
        columns,
        lines.flatMap { $0.wrapped(to: columns - 2, indent: $0.text.prefix { $0 == " " }.count) }.map { Line(" ") + $0 }
      )
    }
    let all = wrapped?.lines ?? []
    height = max(1, min(rows - 2, all.count))
    top = max(0, min(top, all.count - height))
    let hints =
      (all.count > height ? "j k scroll   " : "") + (copyable == nil ? "" : "y copies the Swift   ") + "Esc closes"
    let place = Line(all.count > height ? "\(top + height) of \(all.count) " : "", Theme.faint)
    return [titleBar(title, columns: columns)] + all.dropFirst(top).prefix(height)
      + [(app.message.map { Line(" ") + $0 } ?? Line(" " + hints, Theme.faint)).justified(with: place, width: columns)]
  }
}
