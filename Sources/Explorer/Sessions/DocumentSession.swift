import Captures
import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument
import Platform
import SwiftSources
import Workspace

/// What the user can do with the open file: open another or a part of it, change its choices, and undo.
final class DocumentSession {
  /// Grows whenever other files would get other results too.
  private(set) var revision: Int = 0
  private(set) var link: ProjectLink?
  /// The request whose body was opened last.
  private(set) var lastExchange: HTTPArchive.Exchange?
  let decoder: PageDecoder
  private let services: Services
  private let pages: PageStack

  init(choices: Choices, services: Services) {
    self.services = services
    let nothing = OpenedFile(document: Document(Data()))
    pages = PageStack(
      Page(name: "Codascope", origin: .pipe, file: nothing, history: ChoiceHistory(choices), jobs: services.jobs))
    decoder = PageDecoder(for: pages, services: services)
  }

  var page: Page { pages.top }
  var filePage: Page { pages.filePage }
  var choices: Choices { page.choices }
  var sources: SourceIndex? { decoder.sources }
  var archive: HTTPArchive? { pages.archive }
  var showsDerivedPage: Bool { pages.showsDerivedPage }
  var showsBody: Bool { pages.showsBody }

  /// The files whose saving makes the view out of date.
  var watchedPaths: [String] { decoder.saves.sourcePaths + [filePage.path].compactMap(\.self) }

  /// The file's choices in the project file, until it has a model.
  var offer: Choices? {
    guard choices.model == nil else { return nil }
    return showsBody ? lastExchange.flatMap { link?.choices(for: filePage.path, $0) } : link?.choices(for: page.path)
  }

  /// The last ones for its route, or else those that the file was opened with.
  func choices(for exchange: HTTPArchive.Exchange) -> Choices {
    if showsBody, choices.requestPattern == exchange.route { return choices }
    var fresh = filePage.choices
    fresh.requestPattern = exchange.route
    return pages.lastHistory(ofTopic: exchange.route)?.current ?? fresh
  }

  func open(_ exchange: HTTPArchive.Exchange) throws(UserFacingError) {
    guard let archive else { return }
    let own = choices(for: exchange)
    let body = try Input(exchange, of: archive, named: "", own).read()
    pages.popToFile()
    lastExchange = exchange
    push(body, named: exchange.title, topic: exchange.route, choices: own)
  }

  /// Once the user has taken the project file's choices for one file, each other file gets its own from there too.
  func choices(forFile path: String) -> Choices {
    let followsProjectFile = link?.choices(for: filePage.path)?.decodesLike(filePage.choices) == true
    return (followsProjectFile ? link?.choices(for: path) : nil) ?? filePage.choices
  }

  func readProjectFile() { link = ProjectLink(near: filePage.path, files: services.files) }

  private var jobs: any Jobs { services.jobs }

  /// Replaces the file, and keeps its choices.
  func open(_ path: String) throws(UserFacingError) {
    let stamp = services.files.stamp(of: path)
    var history = filePage.history
    let own = choices(forFile: path)
    if !own.decodesLike(history.current) { history.change { $0 = own } }
    var dialect = own.dialect(for: path)
    // With no model there is no verdict to get wrong, so all that a pipe brings is shown.
    dialect.acceptsSeveralValues = own.model == nil && path == DocumentReader.standardInputPath
    let file = try services.files.open(path, as: dialect)
    lastExchange = nil
    let origin: Page.Origin = file.canBeReread ? .file(path: path) : .pipe
    pages.replaceFile(
      with: Page(name: DocumentReader.displayName(of: path), origin: origin, file: file, history: history, jobs: jobs))
    decoder.saves.noteRead(stamp: stamp)
    readProjectFile()
    defer { decoder.refresh() }
    if file.reader?.size != nil { try page.readPiece() }
  }

  /// For going to a place in it at once.
  func openWhole(_ path: String) throws(UserFacingError) {
    try open(path)
    while page.reader?.size != nil { try readPiece() }
  }

  /// An error also stays on screen, as the reason why the rest of the file is not there.
  func readPiece() throws(UserFacingError) {
    defer {
      let hasRecords = page.document.dialect.isLines && page.reader?.size == nil && !jobs.isBusy(.report)
      if !showsDerivedPage, page.reader == nil || hasRecords { decoder.catchUp() }
    }
    do { try filePage.readPiece() } catch {
      decoder.saves.noteRead(stamp: nil, problem: error)
      throw error
    }
  }

  /// - Parameters:
  ///   - document: What was made from the page on screen.
  ///   - name: Its title.
  ///   - topic: The same for documents that are likely to take the same model.
  ///   - given: Its choices, unless that topic has had some. By default it has no model.
  func push(_ document: Document, named name: String, topic: String, choices given: Choices? = nil) {
    var fresh = choices
    fresh.choose(model: nil)
    fresh.pointer = ""
    fresh.requestPattern = nil
    let history = pages.lastHistory(ofTopic: topic) ?? ChoiceHistory(given ?? fresh)
    pages.push(
      Page(
        name: name, origin: .derived(topic: topic), file: OpenedFile(document: document), history: history, jobs: jobs))
    decoder.refresh()
  }

  func pop() {
    pages.pop()
    decoder.refresh()
  }

  /// Makes an undoable change of model or strategy.
  func change(_ edit: (inout Choices) -> Void) {
    page.history.change(edit)
    revision += 1
    decoder.refresh()
  }

  /// Makes an undoable change to the sources.
  func write(_ replacements: [FileReplacement]) throws(UserFacingError) {
    try services.files.write(replacements)
    page.history.noteWrite(of: replacements)
    reload(isForced: false)
  }

  func undo() {
    switch page.history.undo() {
    case nil: services.presenter.say("There is nothing to undo.")
    case .choices:
      revision += 1
      decoder.refresh()
    case .write(let replacements):
      services.presenter.attempt {
        try services.files.write(
          replacements.map { FileReplacement(path: $0.path, old: $0.new, new: $0.old ?? Data()) })
        reload(isForced: false)
        services.presenter.say("The patch is taken back.")
      }
    }
  }

  /// Unasked, it does nothing unless something was saved, and keeps a good view rather than show a broken one.
  func reload(isForced: Bool) {
    let sourcesChanged = decoder.saves.takeSourceChange() || isForced
    if sourcesChanged {
      jobs.noteSourcesChanged()
      revision += 1
    }
    if isForced, !showsDerivedPage { decoder.saves.forgetFile() }
    if isForced { readProjectFile() }
    if sourcesChanged || decoder.saves.savedVersion(of: page) != nil {
      services.presenter.clearMessage()
      decoder.refresh(keepsLastGood: true)
    }
    page.problem = page.problem ?? decoder.derivedPageProblem
  }

  /// Runs work that the user asked for on the decoded document, and says so if it fails.
  func request<Answer: Sendable>(
    _ work: @escaping @Sendable (any ModelService, Document, Choices) throws -> Answer,
    then finish: @escaping (Answer) -> Void
  ) {
    let presenter = services.presenter
    guard let snapshot = page.snapshot() else {
      return presenter.say("The document is still being read.")
    }
    jobs.submit(.request) { [choices] in
      try work($0, snapshot.document, choices)
    } then: { result in
      presenter.attempt { finish(try result.get()) }
    }
  }
}
