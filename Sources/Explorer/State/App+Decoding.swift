import DecodingDiagnostics
import Foundation
import JSONDocument
import ModelRunner
import Platform
import SwiftSources
import Workspace

extension App {
  /// What a background decode brings back.
  private struct Outcome: Sendable {
    let findings: FindingIndex?
    let sources: SourceIndex?
    let fileProblem: String?
    let modelProblem: String?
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
    jobs.submit(.report) { workbench in
      let current = copy.map { Document($0, dialect: live.dialect) } ?? live
      var (document, problem) = (current, String?.none)
      do { document = try newVersion?.read() ?? current } catch { problem = "\(error)" }
      let sources = choices.sources.paths.isEmpty ? nil : try? workbench.index(choices.sources)
      do {
        return Outcome(
          findings: FindingIndex(try workbench.report(document, named: name, choices, keepsReadings: true)),
          sources: sources, fileProblem: problem, modelProblem: nil)
      } catch  where !(error is ModelRunner.Cancelled) {
        let plain =
          hasOldFindings && document === current
          ? nil : FileReport(file: name, model: nil, document: document, verdict: Verdict(document))
        return Outcome(
          findings: plain.map(FindingIndex.init), sources: sources, fileProblem: problem,
          modelProblem: "\(error)" + (plain == nil ? "\nThe findings are from the last model that built." : ""))
      }
    } then: { [unowned self] result in
      guard let outcome = try? result.get() else { return }
      if let findings = outcome.findings { page.show(findings, replacingDocument: !isStreaming) }
      if let newVersion {
        (watch.fileStamp, watch.fileProblem, watch.showsBrokenVersion) = (newVersion.stamp, outcome.fileProblem, false)
      }
      page.problem = outcome.modelProblem ?? (pages.count == 1 ? watch.fileProblem : nil)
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
    _ work: @escaping @Sendable (Workbench, Document, Choices) throws -> Answer, then finish: @escaping (Answer) -> Void
  ) {
    guard let document = page.document.isComplete ? page.document : page.findings?.report.document else {
      return say("The document is still being read.")
    }
    jobs.submit(.request) { [choices] in
      try work($0, document, choices)
    } then: { [unowned self] result in
      do { finish(try result.get()) } catch { warn(String("\(error)".prefix { $0 != "\n" }).capitalizedSentence) }
    }
  }

  func applyBestSuggestion() {
    guard choices.model != nil || !choices.sources.paths.isEmpty else { return say("Press m to pick a model first.") }
    request {
      try $0.suggestions($1, $2)
    } then: { [unowned self] suggestions in
      guard let best = suggestions.first, !choices.matches(best) else {
        return say(
          suggestions.first?.errors == 0
            ? "These settings are already the best." : "No strategy does better; i shows how to mend the model.")
      }
      guard let doubt = best.doubt, suggestions.count(where: { $0.doubt != nil && $0.merit == best.merit }) > 1 else {
        return adopt(best)
      }
      let items = suggestions.filter { $0.doubt != nil }.map { suggestion in
        Picker.Item(suggestion.options.shellWords, detail: Theme.counts(suggestion.errors, suggestion.warnings)) {
          [unowned self] in adopt(suggestion)
        }
      }
      panel = Picker(title: "Choose: \(doubt)", items: items)
    }
  }

  private func adopt(_ suggestion: Suggestion) {
    let model = choices.model == nil ? ["--model", suggestion.model] : []
    change { $0.adopt(suggestion) }
    say("Applied \((model + suggestion.options).shellWords)   u undoes")
  }

  func cycleStrategy(ofDates: Bool) {
    func next<Value: Equatable>(after value: Value, in values: [Value]) -> Value {
      values[((values.firstIndex(of: value) ?? -1) + 1) % values.count]
    }
    // With the app's own decoder, leaving a strategy unset is a choice too.
    let hasOwn = choices.decoder != nil
    if ofDates {
      let typed = (history + [choices]).compactMap(\.strategies.dates).last {
        $0.count > 1 || !DateRule.builtIns.contains($0[0])
      }
      let all: [[DateRule]?] = (hasOwn ? [nil] : []) + DateRule.builtIns.map { [$0] } + (typed.map { [$0] } ?? [])
      change { $0.strategies.dates = next(after: $0.strategies.dates ?? (hasOwn ? nil : [.deferredToDate]), in: all) }
    } else {
      let all: [KeyRule?] = (hasOwn ? [nil] : []) + KeyRule.allCases
      change { $0.strategies.keys = next(after: $0.strategies.keys ?? (hasOwn ? nil : .useDefaultKeys), in: all) }
    }
    if choices.model == nil { say("Strategies apply to a model; press m to pick one.") }
  }
}
