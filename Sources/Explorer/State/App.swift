import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument
import SwiftSources
import Terminal
import Workspace

/// All of the explorer's state. Events go in, and lines and effects come out; it needs no terminal.
final class App {
  let jobs: JobQueue
  var choices: Choices
  var history: [Choices] = []
  /// The files and folders that were named, and the files that they hold.
  var operands: [String] = []
  var files: [String] = []
  /// Each file's result under the current choices, once known, and the file's stamp at the time.
  var verdicts: [String: (line: Line, stamp: String)] = [:]
  /// The file, and above it any documents opened from it.
  var pages: [Page]
  var panel: (any Panel)?
  weak var filePicker: Picker?
  var course: Course?
  /// Set while a sample or lesson is open.
  var home: Home?
  var sources: SourceIndex?
  var watch: Watch = Watch()
  var wraps: Bool = false
  /// Shown until the next key.
  var message: Line?
  var effects: [Effect] = []
  var size: (rows: Int, columns: Int) = (24, 80)
  /// The row drawn on each line of the screen, for the mouse.
  var drawnRows: [Int: Row] = [:]
  /// A failure that ends the program, as there is nothing else to show.
  var fatalProblem: UserFacingError?
  private(set) var pendingKey: Key?
  private(set) var count: Int?

  init(choices: Choices) throws {
    self.choices = choices
    jobs = try JobQueue()
    pages = [Page(name: "Codascope", path: nil, document: Document(Data()))]
  }

  var page: Page { pages[pages.count - 1] }
  /// False on the opening menu.
  var hasDocument: Bool { !files.isEmpty }

  func say(_ text: String) { message = Line(text) }
  func warn(_ text: String) { message = Line(text, Theme.warning) }

  func handle(_ event: Event) {
    message = nil
    if event == .key(.control("z")) { return effects.append(.suspend) }
    if let panel {
      return event == .key(.control("c")) ? panel.handle(.key(.escape), in: self) : panel.handle(event, in: self)
    }
    switch event {
    case .key(let key): handle(key)
    case .paste(let text): go(to: text)
    case .wheel(let rows): scroll(by: rows)
    case .click(let row, _):
      guard let clicked = drawnRows[row] else { return }
      page.isUntouched = false
      if clicked == page.cursor { perform(.toggleFold) } else { page.cursor = clicked }
    }
  }

  private func handle(_ key: Key) {
    let keys = (pendingKey.map { [$0] } ?? []) + [key]
    let digit =
      if case .character(let character) = key, character.isASCII { character.wholeNumberValue } else { Int?.none }
    pendingKey = nil
    if let digit, keys.count == 1, digit > 0 || count != nil {
      count = min((count ?? 0) * 10 + digit, 999_999_999)
      return
    }
    if keys.count == 1, key == .character("y") || key == .character("z") {
      pendingKey = key
      return
    }
    defer { count = nil }
    if let action = KeyBinding.actions[keys] { perform(action, count: digit ?? count) }
  }

  func perform(_ action: Action, count: Int? = nil) {
    switch action {
    case .quit: effects.append(.quit)
    case .suspend: effects.append(.suspend)
    case .mouse: effects.append(.toggleMouse)
    case .help: panel = Pager(title: "Keys", lines: Self.helpLines)
    case .files: listFiles()
    case .lesson: listLessons(at: page.currentGroup.flatMap(Lesson.explaining))
    case _ where !hasDocument: offerSamples()
    case .back: back()
    case .reload: reload(isForced: true)
    case .nextFile, .previousFile: stepFile(by: action == .nextFile ? 1 : -1)
    case .hint, .solution, .startOver: performInLesson(action)
    case .listFindings: listFindings()
    case .inspect: inspect()
    case .openDeclaration: openDeclaration()
    case .pickModel: pickModel()
    case .pickStrategies: pickStrategies()
    case .nextDates, .nextKeys: cycleStrategy(ofDates: action == .nextDates)
    case .dateLab: openDateLab()
    case .applyBest: applyBestSuggestion()
    case .undo: undo()
    case _ where page.isEmpty: break
    case .trace: openTrace()
    case .copy(let what): copy(what)
    case .goTo: panel = Prompt(":") { [unowned self] in go(to: $0) }
    case .search, .nextMatch, .previousMatch, .onlyMatches: performInSearch(action, count: count ?? 1)
    case .openString: openString()
    case .filterThroughJQ: panel = Prompt("jq ") { [unowned self] in filter(throughJQ: $0) }
    default: move(action, count: count)
    }
  }

  private func back() {
    if jobs.isBusy(.request) {
      jobs.cancel([.request])
    } else if page.tree.filter != nil {
      page.tree.filter = nil
    } else if page.search != nil {
      (page.search, page.searchOrigin) = (nil, nil)
    } else if page.tree.focus != .root {
      page.tree.focus = .root
    } else if pages.count > 1 {
      choices = pages.removeLast().outerChoices ?? choices
      history = []
      refresh()
    } else if home?.files.isEmpty == false {
      returnHome()
    }
  }

  private static var helpLines: [Line] {
    KeyBinding.all.enumerated().flatMap { index, binding in
      let isFirst = index == 0 || KeyBinding.all[index - 1].section != binding.section
      let heading = isFirst ? (index == 0 ? [] : [Line()]) + [Line(binding.section, Theme.heading)] : []
      return heading + [Line("  " + binding.label, Theme.key).fitted(to: 17) + Line(binding.help)]
    }
  }
}
