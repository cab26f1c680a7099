import CodascopeBasics
import DecodingDiagnostics
import JSONDocument
import Terminal

/// Steps through the calls of a decode, and moves the tree's cursor along. It holds a window of the steps,
/// and has the decode run again for another.
final class TracePanel: Panel {
  private static var windowSize: Int { 20_000 }

  /// In JSON Lines, a node of the record to trace.
  private let record: Node
  private var trace: Trace?
  private var current: Int = 0
  private var top: Int = 0
  private var height: Int = 1

  init(record: Node) { self.record = record }

  private func step(_ number: Int) -> TraceStep? {
    trace.flatMap { $0.steps.indices.contains(number - $0.start) ? $0.steps[number - $0.start] : nil }
  }

  func load(around number: Int, in app: App) {
    let (start, isOpening) = (max(0, number - Self.windowSize / 2), trace == nil)
    app.request { [record] session, document, choices in
      let run = try session.prepare(document, choices)
      return try run.runner.trace(run.document, run.setup, window: start..<start + Self.windowSize, near: record)
    } then: { [unowned app] trace in
      guard trace.total > 0 else { return app.warn("The model is never run, as the text is not JSON.") }
      guard app.panel === self || isOpening && app.panel == nil else { return }
      (self.trace, app.panel) = (trace, self)
      self.go(to: number, in: app)
    }
  }

  private func go(to number: Int, in app: App) {
    let number = max(0, min(number, (trace?.total ?? 1) - 1))
    guard let step = step(number) else { return load(around: number, in: app) }
    current = number
    app.page.isUntouched = false
    app.page.go(to: Row(node: Node(step.node)))
  }

  func handle(_ event: Event, in app: App) {
    if case .wheel(let rows) = event { return go(to: current + rows, in: app) }
    guard case .key(let key) = event, let trace, let step = step(current) else { return }
    switch KeyBinding.actions[[key]] {
    case .down, .right: go(to: current + 1, in: app)
    case .up: go(to: current - 1, in: app)
    case .nextSibling, .nextMatch: go(to: step.end, in: app)
    case .previousSibling, .previousMatch:
      go(to: (trace.start..<current).last { self.step($0)?.depth ?? 0 <= step.depth } ?? current - 1, in: app)
    case .left, .parent: go(to: step.parent ?? 0, in: app)
    case .openDeclaration: go(to: step.parent.flatMap(self.step)?.end ?? step.parent ?? step.end, in: app)
    case .pageDown, .halfDown: go(to: current + height, in: app)
    case .pageUp, .halfUp: go(to: current - height, in: app)
    case .top: go(to: 0, in: app)
    case .bottom: go(to: trace.total, in: app)
    case .focus: if let first = trace.firstThrow { go(to: first, in: app) } else { app.say("Nothing throws.") }
    case .nextFinding: goToThrow(among: Array(current + 1..<trace.start + trace.steps.count), in: app)
    case .previousFinding: goToThrow(among: (trace.start..<current).reversed(), in: app)
    case .quit, .back, .trace: app.panel = nil
    default: break
    }
  }

  /// To the nearest call that threw of its own accord, or error that was swallowed.
  private func goToThrow(among numbers: [Int], in app: App) {
    let found = numbers.first { number in
      guard let step = step(number) else { return false }
      if case .returned = step.outcome { return false }
      guard step.end > number + 1, case .threw = self.step(step.end - 1)?.outcome else { return true }
      return false
    }
    if let found { go(to: found, in: app) } else { app.say("Nothing else throws nearby; f goes to the first throw.") }
  }

  func lines(rows: Int, columns: Int, in app: App) -> [Line] {
    guard let trace, let selected = step(current) else { return [] }
    height = max(1, rows * 3 / 5 - 3)
    top = max(
      trace.start,
      min(max(top, current - height + 1 + height / 4), current - height / 4, trace.start + trace.steps.count - height))
    let visible = (top..<top + height).compactMap { number in step(number).map { (number, $0) } }
    let shift = max(0, selected.depth - columns / 8)
    let list = visible.map { number, step in
      let style = step.outcome == .caught ? Theme.warning : Style()
      var line = Line(number == current ? "▌" : " ") + Line(String(repeating: "  ", count: max(0, step.depth - shift)))
      line.add((step.outcome == .caught ? "! " : "") + step.call, number == current ? style.reversed : style)
      if case .returned(let result?) = step.outcome { line.add("  → \(result)", Theme.type) }
      if case .threw(let error) = step.outcome { line.add("  ✗ \(error)", Theme.error) }
      return line
    }
    let hints = Line(" j k step   J over   l into   o out   f first throw   ] [ throws   Esc closes", Theme.faint)
    var outcome = Line()
    if case .threw(let error) = selected.outcome { outcome = Line("   ✗ \(error)", Theme.error) }
    return [titleBar("Trace: step \((current + 1).grouped) of \(trace.total.grouped)", columns: columns)] + list
      + Array(repeating: Line(), count: height - list.count)
      + [
        Line(" codingPath: ", Theme.faint) + Line(selected.codingPath.isEmpty ? "[]" : selected.codingPath) + outcome,
        app.message.map { Line(" ") + $0 } ?? hints,
      ]
  }
}
