import Foundation
import Platform
import Terminal
import Workspace

/// The one loop. It sleeps until a key, signal, save or result arrives, and between those reads and searches
/// in slices short enough not to be felt.
package struct Explorer {
  package enum Start {
    case files([String], from: [String])
    case menu, lessons
    case lesson(Lesson)
  }

  private let app: App
  private let screen: Screen
  private let signals: Descriptor
  /// A save is often several writes, so the reload waits for a moment's quiet.
  private var reloadTime: DispatchTime?
  private var lastReload: DispatchTime = .now()
  private var isRunning: Bool = true

  package static func run(_ start: Start, choices: Choices, usesMouse: Bool) throws {
    let app = try App(choices: choices)
    switch start {
    case .files(let files, let operands):
      (app.files, app.operands) = (files, operands)
      try app.open(file: files[0])
      if files.count > 1 { app.listFiles() }
    case .menu: app.offerSamples()
    case .lessons: app.listLessons(at: nil)
    case .lesson(let lesson): try app.begin(lesson)
    }
    // Watching these first keeps ncurses from installing handlers of its own.
    let signals = try Signals.watch(Signals.endings + [SIGWINCH, SIGTSTP, SIGCONT])
    var explorer = Explorer(app: app, screen: try Screen(usesMouse: usesMouse), signals: signals)
    Signals.onFatalSignal { number in
      Screen.leave()
      Signals.die(of: number)
    }
    defer { Screen.leave() }
    try explorer.loop()
  }

  package static func leaveScreen() { Screen.leave() }

  private mutating func loop() throws {
    var (hasWork, lastDraw, mustDraw) = (true, DispatchTime.now(), true)
    while isRunning {
      if let problem = app.fatalProblem { throw problem }
      if mustDraw || !hasWork || lastDraw.secondsElapsed > 0.05 {
        app.size = screen.size
        screen.draw(app.render())
        lastDraw = .now()
      }
      let pipe = app.pages[0].reader.flatMap { $0.size == nil ? $0.descriptor : nil }
      let watcher = app.watch.watcher
      let sources = [screen.descriptor, signals, app.jobs.descriptor] + [pipe, watcher?.descriptor].compactMap(\.self)
      let ready = Descriptor.waitForInput(
        on: sources, seconds: hasWork ? 0 : longestSleep)
      mustDraw = !ready.isDisjoint(with: [screen.descriptor, signals, app.jobs.descriptor])
      if ready.contains(signals), let number = try signals.read(count: 1).first { handle(signal: Int32(number)) }
      if ready.contains(screen.descriptor) { handleKeys() }
      if ready.contains(app.jobs.descriptor) { app.jobs.deliver() }
      followSaves(ready: ready)
      hasWork = work(for: mustDraw ? .milliseconds(2) : .milliseconds(5))
    }
  }

  /// In seconds; nil if only input can bring anything new.
  private var longestSleep: Double? {
    if reloadTime != nil { return 0.02 }
    if !app.jobs.isIdle { return 0.13 }
    return app.watch.watcher?.isComplete == false ? 1 : nil
  }

  private mutating func followSaves(ready: Set<Descriptor>) {
    guard let watcher = app.watch.watcher else { return }
    if let descriptor = watcher.descriptor, ready.contains(descriptor) {
      watcher.drain()
      reloadTime = reloadTime ?? .now() + .milliseconds(40)
    }
    let mustLook = !watcher.isComplete && lastReload.secondsElapsed > 1
    guard mustLook || reloadTime.map({ $0 <= .now() }) == true else { return }
    reloadTime = nil
    lastReload = .now()
    watcher.renewWatches()
    app.reload(isForced: false)
  }

  /// False once there is nothing left to do without waiting.
  private func work(for duration: DispatchTimeInterval) -> Bool {
    let deadline = DispatchTime.now() + duration
    repeat {
      if app.continueSearch() { continue }
      if let reader = app.pages[0].reader,
        reader.size != nil || !Descriptor.waitForInput(on: [reader.descriptor], seconds: 0).isEmpty
      {
        app.readPiece()
      } else if case let counted = app.page.lines.countedOffset, counted + 1 << 21 < app.page.document.text.count {
        _ = app.page.lines.location(at: counted + 1 << 21)
      } else {
        return false
      }
    } while .now() < deadline
    return true
  }

  private mutating func handleKeys() {
    // A terminal that has hung up is readable for ever.
    guard screen.descriptor.isTerminal else { return handle(signal: SIGHUP) }
    while isRunning, let event = screen.nextEvent() {
      app.handle(event)
      // Keys typed ahead act on the search before them, so on a small document it must be done by then.
      let deadline = DispatchTime.now() + .milliseconds(3)
      while .now() < deadline, app.continueSearch() {}
      while !app.effects.isEmpty { perform(app.effects.removeFirst()) }
    }
  }

  private mutating func handle(signal number: Int32) {
    switch number {
    case SIGWINCH, SIGCONT: screen.measure()
    case SIGTSTP: perform(.suspend)
    default:
      Screen.leave()
      Program.end(.signalled(number))
    }
  }

  private mutating func perform(_ effect: Effect) {
    switch effect {
    case .quit: isRunning = false
    case .suspend:
      Screen.leave()
      Signals.suspend()
      screen.enter()
    case .toggleMouse:
      screen.usesMouse.toggle()
      app.say(screen.usesMouse ? "The mouse clicks and scrolls." : "The mouse selects text; M takes it back.")
    case .copy(let text, let what): app.message = Clipboard.copy(text, what: what, screen: screen)
    case .edit(let file, let line): edit(file, line: line)
    }
  }

  private mutating func edit(_ file: String, line: Int) {
    guard let command = Desktop.editorCommand(file: file, line: line) else {
      return app.warn("Set EDITOR to open \(file):\(line)")
    }
    Screen.leave()
    let terminal = screen.descriptor
    let ending = Signals.leavingKeyboardSignalsToChild {
      try? Subprocess(command, descriptors: [0: terminal, 1: terminal, 2: terminal], sharesTerminal: true).wait()
    }
    screen.enter()
    if ending != .exited(0) { app.warn("The editor failed; check EDITOR.") }
    app.reload(isForced: false)
  }
}
