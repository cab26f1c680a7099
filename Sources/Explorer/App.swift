import CodascopeBasics
import JSONDocument
import Lessons
import SwiftSources
import Terminal
import Workspace

/// The explorer without a terminal. Events go in, `settle` makes the state ready to draw, and `render` reads it.
final class App {
  let navigator: Navigator
  private let services: Services
  private let sourcePane: SourcePane
  private var keys: KeySequence = KeySequence()
  private var wraps: Bool = false
  /// As of the last `settle`.
  private var frame: Frame?

  init(choices: Choices, services: Services) {
    self.services = services
    navigator = Navigator(choices: choices, services: services)
    sourcePane = SourcePane(jobs: services.jobs)
  }

  private var presenter: Presenter { services.presenter }
  private var session: DocumentSession { navigator.session }
  private var page: Page { session.page }

  /// Whether the next key would act on a match that a job is about to find.
  var awaitsMatch: Bool { presenter.panel == nil && page.searcher.search?.hasJump == true }

  func handle(_ event: Event) {
    presenter.clearMessage()
    if event == .key(.control("z")) { return presenter.emit(.suspend) }
    if case .click(let row, let column) = event { return click(row: row, column: column) }
    if let panel = presenter.panel {
      if let action = panel.handle(event == .key(.control("c")) ? .key(.escape) : event) { perform(action) }
      return
    }
    switch event {
    case .key(let key): if let (action, count) = keys.add(key) { perform(action, count: count) }
    case .paste(let text): GoToQuestion(session: session, presenter: presenter).accept(text)
    case .wheel(let rows): page.viewport.scroll(by: rows)
    case .click: break
    }
  }

  private func click(row: Int, column: Int) {
    guard let layout = frame?.layout else { return }
    if let panel = presenter.panel, !(panel is SourceBrowser) {
      _ = panel.handle(.click(row: row - layout.panelTop, column: column))
    } else if let line = layout.source?.line(atRow: row, column: column), line > 0 {
      guard let clicked = frame?.sourceLineNumbers.dropFirst(line - 1).first else { return }
      SourceBrowser(of: sourcePane, line: clicked, session: session, services: services)?.goToValues()
    } else if let line = layout.tree.line(atRow: row, column: column),
      let clicked = page.viewport.shownRows.dropFirst(line).first
    {
      presenter.closePanel()
      if clicked == page.cursor { perform(.move(.toggleFold)) } else { page.viewport.go(to: clicked) }
    }
  }

  func perform(_ action: Action, count: Int? = nil) {
    // A match that comes late must not take the cursor from a user who has gone on.
    if ![.nextMatch, .previousMatch, .onlyMatches].contains(action) { page.searcher.search?.cancelJump() }
    switch action {
    case .quit: presenter.emit(.quit)
    case .suspend: presenter.emit(.suspend)
    case .mouse: presenter.emit(.toggleMouse)
    case .help: presenter.show(Pager(FixedText.keyHelp, presenter: presenter))
    case .lesson: listLessons()
    case _ where action == .files || !navigator.hasDocument: if !navigator.listRequests() { navigator.listFiles() }
    case .back: goBack()
    case .nextFile, .previousFile: presenter.attempt { try navigator.step(by: action == .nextFile ? 1 : -1) }
    case .hint, .solution, .startOver: performInLesson(action)
    case .inspect:
      let inspector = Inspector(
        of: session, lessons: navigator.lesson == nil ? services.lessons.lessons : [], presenter: presenter)
      presenter.show(Pager(inspector, presenter: presenter))
    case .openDeclaration: openDeclaration()
    case .toggleSource, .enterSource: showSource(isEntering: action == .enterSource)
    case .showShape: presenter.show(Picker(ShapeList(navigator: navigator, services: services), presenter: presenter))
    case .compareShapes where !navigator.browser.hasList: presenter.say("Open two files, or a folder, to compare them.")
    case .compareShapes:
      presenter.show(Picker(ComparisonList(navigator: navigator, services: services), presenter: presenter))
    case .wrap: wraps.toggle()
    case .move(let move): self.move(move, count: count)
    default: PageCommands(session: session, services: services).perform(action, count: count)
    }
  }

  private func goBack() {
    let showedBody = session.showsBody
    if !PageCommands(session: session, services: services).back(), navigator.ownFileName != nil {
      navigator.returnToOwnFiles()
    }
    if showedBody, !session.showsDerivedPage { navigator.listRequests() }
  }

  private func move(_ move: Move, count: Int?) {
    guard !page.isEmpty else { return }
    if move == .top || move == .bottom, let count {
      return GoToQuestion(session: session, presenter: presenter).accept(String(count))
    }
    let size = frame?.layout.tree.size ?? Size(rows: 1, columns: 1)
    page.viewport.perform(
      move, count: count, stringStep: max(4, wraps ? size.columns * size.rows / 2 : size.columns / 4))
  }

  private func listLessons() {
    let menu = LessonMenu(
      navigator: navigator, suggested: page.currentGroup.flatMap(services.lessons.lessons.explaining),
      services: services)
    presenter.show(Picker(menu, presenter: presenter))
  }

  private func performInLesson(_ action: Action) {
    guard let current = navigator.lesson else { return presenter.say("That key is for lessons; L lists them.") }
    if action == .hint { return current.showHint() }
    if action == .solution { return current.showSolution() }
    let question = PlainQuestion(label: "Throw away your work on this lesson? Type yes: ") {
      [navigator, presenter] answer in
      guard answer.lowercased() == "yes" else { return presenter.say("Your work is kept.") }
      presenter.attempt { try navigator.open(current.lesson, startingOver: true) }
    }
    presenter.show(Prompt(question, presenter: presenter))
  }

  private func openDeclaration() {
    let compilerError = page.problem?.location.flatMap { place in
      place.line.map { SourceLocation(file: place.file, line: $0) }
    }
    let declared = SourceLinks(of: session).declarationAtCursor.map(SourceLocation.init)
    let lessonModel = navigator.lesson?.modelPath.map { SourceLocation(file: $0, line: 1) }
    guard
      let place = [compilerError, declared, lessonModel].compactMap(\.self).first(where: {
        services.files.exists($0.file)
      })
    else {
      return presenter.warn(
        session.choices.model == nil ? "Press m to pick a model first." : "Nothing in the sources declares this value.")
    }
    presenter.emit(.edit(file: place.file, line: place.line))
  }

  private func showSource(isEntering: Bool) {
    guard let browser = SourceBrowser(of: sourcePane, session: session, services: services) else {
      guard session.choices.model != nil else { return presenter.say("Press m to pick a model first.") }
      return presenter.say(
        services.jobs.isBusy(.report) ? "The sources are still being read." : "The model has no source to show.")
    }
    sourcePane.setShown(isEntering || frame?.layout.source == nil)
    if isEntering { presenter.show(browser) }
  }

  /// Call when something at or near the watched paths has changed.
  func noteSave() {
    session.reload(isForced: false)
    guard navigator.browser.hasList else { return }
    navigator.browser.rescan()
    if presenter.panel is Picker { presenter.panel?.refresh() }
  }

  /// Lays the screen out, scrolls each part to its cursor, and starts the jobs that what then shows needs.
  func settle(in size: Size) {
    frame = Frame(
      settling: ScreenState(navigator: navigator, sourcePane: sourcePane, services: services, keys: keys, wraps: wraps),
      in: size)
  }

  /// The whole screen.
  func render() -> [Line] { frame.map { ScreenPainter(frame: $0).lines } ?? [] }
}
