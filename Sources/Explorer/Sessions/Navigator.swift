import CodascopeBasics
import Lessons
import Workspace

/// Switches between the user's own files, the samples and the lessons.
final class Navigator {
  private(set) var session: DocumentSession
  private(set) var browser: FileBrowser
  private(set) var lesson: LessonSession?
  private let services: Services
  /// The user's own, while a sample or lesson is open.
  private var setAside: (session: DocumentSession, browser: FileBrowser)?

  init(choices: Choices, services: Services) {
    self.services = services
    session = DocumentSession(choices: choices, services: services)
    browser = FileBrowser(services: services)
    observe(session)
  }

  /// False on the opening menu.
  var hasDocument: Bool { !browser.files.isEmpty }
  /// The name of what Esc goes back to from a sample or lesson.
  var ownFileName: String? { setAside.flatMap { $0.browser.files.isEmpty ? nil : $0.session.filePage.shortName } }
  var watchedPaths: [String] { session.watchedPaths + browser.watchedPaths }

  private func observe(_ session: DocumentSession) {
    session.decoder.onArchive = { [weak self] in self?.listRequests() }
    session.decoder.onResult = { [weak self] in
      guard let self else { return }
      if !self.session.showsDerivedPage { lesson?.review(self.session.page) }
      services.presenter.panel?.refresh()
    }
  }

  /// False if the file is not a HAR file.
  @discardableResult
  func listRequests() -> Bool {
    guard let archive = session.archive else { return false }
    let list = RequestList(
      archive, session: session, services: services,
      listFiles: browser.hasList ? { [weak self] in self?.listFiles() } : nil)
    services.presenter.show(Picker(list, presenter: services.presenter))
    return true
  }

  func listFiles() {
    let presenter = services.presenter
    guard browser.hasList else {
      return presenter.show(Picker(SampleMenu(navigator: self, services: services), presenter: presenter))
    }
    browser.rescan()
    presenter.show(Picker(FileList(browser: browser, session: session, services: services), presenter: presenter))
  }

  /// Opens the first of the user's own files.
  func open(_ files: [String], from operands: [String]) throws(UserFacingError) {
    returnToOwnFiles()
    try session.open(files[0])
    browser = FileBrowser(files: files, from: operands, services: services)
    if let problem = session.link?.problem { services.presenter.warn(problem.description) }
  }

  func open(_ sample: Example) throws(UserFacingError) { try open(sample, with: sample.choices()) }

  func open(_ lesson: Lesson, startingOver: Bool = false) throws(UserFacingError) {
    let choices = try services.lessons.open(lesson, startingOver: startingOver)
    services.jobs.noteSourcesChanged()
    try open(lesson.example, with: choices)
    self.lesson = LessonSession(lesson, modelPath: choices.sources.paths.first, services: services)
  }

  private func open(_ example: Example, with choices: Choices) throws(UserFacingError) {
    let new = DocumentSession(choices: choices, services: services)
    try new.open(example.responsePath)
    observe(new)
    setAside = setAside ?? (session, browser)
    session = new
    browser = FileBrowser(files: [example.responsePath], services: services)
    lesson = nil
    if let ownFileName { services.presenter.say("Esc goes back to \(ownFileName).") }
  }

  func returnToOwnFiles() {
    guard let own = setAside else { return }
    session = own.session
    browser = own.browser
    setAside = nil
    lesson = nil
    services.jobs.noteSourcesChanged()
    session.decoder.refresh()
  }

  /// To the next or previous lesson, or else file.
  func step(by step: Int) throws(UserFacingError) {
    guard let current = lesson?.lesson else {
      guard let path = browser.file(step, from: session.filePage.path) else {
        return services.presenter.say("There is no other file that way.")
      }
      return try session.open(path)
    }
    let all = services.lessons.lessons
    guard let index = all.firstIndex(where: { $0.example.folder == current.example.folder }),
      all.indices.contains(index + step)
    else {
      return services.presenter.say("There is no other lesson that way.")
    }
    try open(all[index + step])
  }
}
