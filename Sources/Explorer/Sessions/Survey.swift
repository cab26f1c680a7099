import CodascopeBasics
import DecodingDiagnostics
import Foundation
import Terminal
import Workspace

/// The results of the documents in a list, worked out a few at a time so that other work gets its turn.
final class Survey {
  struct Subject: Sendable {
    let key: String
    let choices: Choices
    let inputs: @Sendable () throws -> [Input]
  }

  struct Summary: Sendable {
    let line: Line
    let isFailure: Bool
  }

  private let jobs: any Jobs
  private var summaries: [String: Summary] = [:]
  /// That of the session whose choices the summaries are for.
  private var revision: Int = 0

  init(jobs: any Jobs) { self.jobs = jobs }

  subscript(key: String) -> Summary? { summaries[key] }

  func forget(where isStale: (String) -> Bool) { summaries = summaries.filter { !isStale($0.key) } }

  /// - Parameters:
  ///   - keys: All of the list.
  ///   - current: The session's revision.
  ///   - subject: Says how to check one of them.
  ///   - finish: Called when more results have come.
  func proceed(with keys: [String], revision current: Int, subject: (Int) -> Subject, then finish: @escaping () -> Void)
  {
    if revision != current { summaries = [:] }
    revision = current
    let batch = keys.indices.lazy.filter { self.summaries[keys[$0]] == nil }.prefix(200).map(subject) as [Subject]
    guard let first = batch.first, !jobs.isBusy(.survey) else { return }
    jobs.submit(.survey) { service in
      try? service.preload(
        batch.map(\.choices).filter { $0.sources == first.choices.sources && $0.setup == first.choices.setup })
      let deadline = DispatchTime.now() + .milliseconds(150)
      var results: [String: Summary] = [:]
      for subject in batch where results.isEmpty || .now() < deadline {
        results[subject.key] = Self.check(subject, using: service)
      }
      return results
    } then: { [self] result in
      summaries.merge((try? result.get()) ?? [:]) { $1 }
      finish()
    }
  }

  private static func check(_ subject: Subject, using service: any ModelService) -> Summary {
    do {
      let tables = try subject.inputs().map {
        try service.report($0.read(), named: $0.name, subject.choices, keepsReadings: false).table
      }
      if let undecided = tables.first(where: { $0.verdict == .undecided }) {
        return Summary(line: Theme.counts(of: undecided), isFailure: true)
      }
      let isPlain = subject.choices.model == nil && !tables.contains(where: \.hasErrorsOrWarnings)
      let total = { (severity: Finding.Severity) in tables.reduce(0) { $0 + $1.count(of: severity) } }
      return Summary(
        line: isPlain ? Line("JSON", Theme.faint) : Theme.counts(total(.error), total(.warning)),
        isFailure: tables.contains { $0.verdict != .decodes })
    } catch {
      return Summary(line: Line("\(error)".lines[0], Theme.warning), isFailure: true)
    }
  }
}
