import Captures
import CodascopeBasics
import DecodingDiagnostics
import SwiftSources
import Workspace

/// Keeps the top page decoded under its choices, while those, the file and the sources change.
final class PageDecoder {
  /// A larger document is first decoded without stand-ins, to have something to show at once.
  private static let largestDecodedAtOnce: Int = 1 << 19

  private(set) var sources: SourceIndex?
  var saves: SaveTracker
  /// Called when the file turns out to be a HAR file.
  var onArchive: () -> Void = {}
  /// Called when the findings on screen are new.
  var onResult: () -> Void = {}
  private let pages: PageStack
  private let jobs: any Jobs
  private let presenter: Presenter
  /// Set while an open stream has exact findings up to some record.
  private var follower: StreamFollower?

  init(for pages: PageStack, services: Services) {
    self.pages = pages
    jobs = services.jobs
    presenter = services.presenter
    saves = SaveTracker(files: services.files)
  }

  private var page: Page { pages.top }

  /// An opened string or a filter's result is a copy, which a save leaves behind.
  var derivedPageProblem: UserFacingError? {
    guard pages.showsDerivedPage, saves.savedVersion(of: pages.filePage) != nil else { return nil }
    return UserFacingError("\(pages.filePage.shortName) has changed since this was taken from it. Esc goes back to it.")
  }

  /// Decodes the page again under its choices, abandoning any older attempt.
  ///
  /// - Parameter keepsLastGood: Whether the findings on screen stay, marked as old, if the model fails to build.
  func refresh(keepsLastGood: Bool = false) {
    page.dropFirstLook()
    decode(keepsLastGood: keepsLastGood, isFirstLook: page.document.text.count > Self.largestDecodedAtOnce)
  }

  /// Decodes what has been read since the last decode.
  func catchUp() {
    guard let follower, !page.document.isComplete else { return refresh() }
    follower.catchUp()
  }

  private func decode(keepsLastGood: Bool, isFirstLook: Bool) {
    noticeArchive()
    var choices = page.choices
    if pages.archive != nil, !pages.showsDerivedPage {
      choices.choose(model: nil)
      choices.pointer = ""
    }
    choices.isFirstLook = isFirstLook && choices.model != nil
    jobs.cancel(Lane.ofModel)
    follower = nil
    trackSources()
    let isGrowing = !page.document.isComplete
    guard !isGrowing || page.document.dialect.isLines, let snapshot = page.snapshot() else { return compileAhead() }
    let job = DecodeJob(
      name: page.name, snapshot: snapshot, savedVersion: saves.savedVersion(of: page), choices: choices,
      keepsLastGood: keepsLastGood && page.findings?.report.model != nil)
    jobs.submit(.report) {
      try job.run(with: $0)
    } then: { [weak self] result in
      if let outcome = try? result.get() { self?.finish(job, with: outcome, wasGrowing: isGrowing) }
    }
  }

  private func finish(_ job: DecodeJob, with outcome: DecodeJob.Outcome, wasGrowing: Bool) {
    let needsSecondLook =
      job.choices.isFirstLook && outcome.modelProblem == nil && outcome.findings?.all.isEmpty == false
    if let findings = outcome.findings { page.show(findings, isOfSnapshot: wasGrowing, isFirstLook: needsSecondLook) }
    if let version = job.savedVersion {
      if pages.archive != nil { pages.archive = HTTPArchive(pages.filePage.document) }
      saves.noteRead(stamp: version.stamp, problem: outcome.fileProblem)
    }
    page.problem = outcome.modelProblem ?? (pages.showsDerivedPage ? derivedPageProblem : saves.fileProblem)
    sources = outcome.sources
    trackSources()
    if needsSecondLook { return decode(keepsLastGood: true, isFirstLook: false) }
    if let report = outcome.findings?.report { findFixes(for: report) }
    onResult()
    guard wasGrowing else { return }
    if outcome.isOfSnapshot { followStream(after: job.snapshot.end) }
    // More of a stream came while this was decoded.
    if page.document.isComplete || page.document.nodeCount > job.snapshot.end.node.index { catchUp() }
  }

  private func followStream(after end: RecordBoundary) {
    follower = StreamFollower(page, after: end, jobs: jobs) { [weak self] report in
      self?.findFixes(for: report)
      self?.onResult()
    } startOver: { [weak self] in
      self?.refresh()
    }
  }

  private func noticeArchive() {
    guard pages.archive == nil, !pages.showsDerivedPage, page.choices.takesBodies else { return }
    pages.archive = HTTPArchive(page.document)
    if pages.archive != nil { onArchive() }
  }

  private func trackSources() {
    let given = page.choices.sources
    saves.track(sources: given.paths + given.replacementFiles + (sources?.watchedPaths ?? []))
  }

  /// Compiles while a large document is still being read.
  private func compileAhead() {
    guard page.choices.model != nil else { return }
    jobs.submit(.preview) { [choices = page.choices] in
      try $0.compile(choices)
    } then: { _ in
    }
  }

  private func findFixes(for report: FileReport) {
    guard report.table.hasErrorsOrWarnings, report.model != nil, page.choices.model != nil else { return }
    jobs.submit(.fixes) { [choices = page.choices] in
      try $0.addingFixes(to: report, choices)
    } then: { [page, presenter] result in
      guard let report = try? result.get() else { return }
      page.viewport.addFixes(of: report.table)
      presenter.panel?.refresh()
    }
  }
}
