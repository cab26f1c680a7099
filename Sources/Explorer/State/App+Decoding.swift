import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument
import SwiftSources
import Workspace

extension App {
  /// What a background decode brings back.
  private struct Outcome: Sendable {
    let findings: FindingIndex?
    let sources: SourceIndex?
    let fileProblem: String?
    let modelProblem: String?
    var problemLocation: UserFacingError.Location?
  }

  /// Makes an undoable change of model or strategy.
  func change(_ edit: (inout Choices) -> Void) {
    history.append(choices)
    edit(&choices)
    refresh()
  }

  func undo() {
    guard let previous = history.popLast() else { return say("There is nothing to undo.") }
    choices = previous
    refresh()
  }

  /// Decodes the page again under the current choices, abandoning any older attempt.
  ///
  /// - Parameters:
  ///   - keepsLastGood: Whether the findings on screen stay, marked as old, if the model fails to build.
  ///   - isSecondLook: A large document is first decoded without stand-ins, to have something to show at once.
  func refresh(keepsLastGood: Bool = false, isSecondLook: Bool = false) {
    var asked = choices
    asked.isFirstLook = !isSecondLook && choices.model != nil && page.document.text.count > 1 << 19
    let (page, choices, newVersion) = (page, asked, newFileVersion)
    jobs.cancel(JobQueue.Lane.allCases)
    page.hasFirstLookOnly = isSecondLook
    verdicts = [:]
    if panel is TracePanel { panel = nil }
    let isStreaming = !page.document.isComplete
    guard !isStreaming || page.document.dialect.isLines && page.reader?.size == nil else { return warmUp() }
    // A growing document stays on this thread; the job gets a copy of its whole lines.
    let (live, copy, nodeCount) = (
      page.document, isStreaming ? page.document.indexedData : nil, page.document.nodeCount
    )
    let (name, hasOldFindings) = (page.name, keepsLastGood && page.findings?.report.model != nil)
    jobs.submit(.report) { session in
      let current = copy.map { Document($0, dialect: live.dialect) } ?? live
      var (document, problem) = (current, String?.none)
      do { document = try newVersion?.read() ?? current } catch { problem = "\(error)" }
      let sources = choices.sources.paths.isEmpty ? nil : try? session.index(choices.sources)
      do {
        return Outcome(
          findings: FindingIndex(try session.report(document, named: name, choices, keepsReadings: true)),
          sources: sources, fileProblem: problem, modelProblem: nil)
      } catch  where !(error is CancellationError) {
        let plain =
          hasOldFindings && document === current
          ? nil : FileReport(file: name, model: nil, document: document, table: FindingTable(document))
        return Outcome(
          findings: plain.map(FindingIndex.init), sources: sources, fileProblem: problem,
          modelProblem: "\(error)" + (plain == nil ? "\nThe findings are from the last model that built." : ""),
          problemLocation: (error as? UserFacingError)?.location)
      }
    } then: { [unowned self] result in
      guard let outcome = try? result.get() else { return }
      if let findings = outcome.findings { page.show(findings, replacingDocument: !isStreaming) }
      if let newVersion {
        (watch.fileStamp, watch.fileProblem, watch.showsBrokenVersion) = (newVersion.stamp, outcome.fileProblem, false)
      }
      page.problem = outcome.modelProblem ?? (pages.count == 1 ? watch.fileProblem : derivedPageProblem)
      page.problemLocation = outcome.problemLocation
      sources = outcome.sources
      updateWatch()
      page.hasFirstLookOnly =
        choices.isFirstLook && outcome.modelProblem == nil && outcome.findings?.all.isEmpty == false
      if page.hasFirstLookOnly { return refresh(keepsLastGood: true, isSecondLook: true) }
      if outcome.findings?.report.model != nil, choices.model != nil { findFixes(for: page) }
      if outcome.modelProblem == nil { judgeLesson() } else { course?.progress = .hasFindings }
      panel?.findingsChanged(in: self)
      // More of a stream came while this was decoded.
      if isStreaming, page.document.isComplete || page.document.nodeCount > nodeCount && isStreamWorthDecoding {
        refresh()
      }
    }
  }

  /// Compiles while a large document is still being read.
  private func warmUp() {
    var choices = choices
    choices.pointer = ""
    guard choices.model != nil else { return }
    jobs.submit(.report) { [choices] in
      _ = try $0.prepare(Document(Data("null".utf8)), choices)
    } then: { _ in
    }
  }

  private func findFixes(for page: Page) {
    guard let report = page.findings?.report else { return }
    jobs.submit(.fixes) { [choices] in
      try $0.addingFixes(to: report, choices)
    } then: { [unowned self] result in
      guard let report = try? result.get() else { return }
      page.tree.findings?.report = report
      panel?.findingsChanged(in: self)
    }
  }

  /// Runs work that the user asked for on the decoded document, and says so if it fails.
  func request<Answer: Sendable>(
    _ work: @escaping @Sendable (ModelSession, Document, Choices) throws -> Answer,
    then finish: @escaping (Answer) -> Void
  ) {
    guard let document = page.document.isComplete ? page.document : page.findings?.report.document else {
      return say("The document is still being read.")
    }
    jobs.submit(.request) { [choices] in
      try work($0, document, choices)
    } then: { [unowned self] result in
      do { finish(try result.get()) } catch { warn("\(error)".lines[0].capitalizedSentence) }
    }
  }
}
