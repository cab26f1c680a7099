import DecodingDiagnostics
import JSONDocument
import SwiftSources
import ToolDiagnostics

/// What can be asked about a document under the user's choices. Calls block, and come from one thread at a time.
package protocol ModelService: AnyObject {
  /// Whether the call in progress is no longer wanted.
  var isCancelled: @Sendable () -> Bool { get }

  func index(_ options: SourceOptions) throws -> SourceIndex
  func finder(_ options: SourceOptions) throws -> ModelFinder

  /// Compiles the models of all these together. They must have the same sources and set-up.
  func preload(_ all: [Choices]) throws

  /// The model's own findings and no more, for comparing settings.
  func table(_ document: Document, _ choices: Choices) throws -> FindingTable

  /// What does not compile in the code that the model needs, under the access levels that the sources have.
  func compilerErrors(_ choices: Choices) throws -> [CompilerError]

  /// Makes the model ready before its document is.
  func compile(_ choices: Choices) throws
  /// The findings under the model; with none, those of a pasted error or saved report, or of the JSON alone.
  func report(_ document: Document, named file: String, _ choices: Choices, keepsReadings: Bool) throws -> FileReport
  /// - Parameters:
  ///   - document: What to decode.
  ///   - choices: How to decode it.
  ///   - window: The numbers of the steps to describe.
  ///   - node: In JSON Lines, a node of the record to trace.
  func trace(_ document: Document, _ choices: Choices, window: Range<Int>, near node: Node?) throws -> Trace
  func inspect(_ node: Node, in document: Document, _ choices: Choices) throws -> Inspection?
  /// The decoded value as one line for each leaf; nil if there are errors.
  func values(_ document: Document, _ choices: Choices) throws -> [String]?
}

extension ModelService {
  /// The report with fixes, which may cost further decodes.
  package func addingFixes(to report: FileReport, _ choices: Choices) throws -> FileReport {
    guard choices.model != nil, report.table.verdict != .undecided, report.table.hasErrorsOrWarnings else {
      return report
    }
    var report = report
    report.table.addFixes(try suggester(for: report.document, choices).fixes(for: report.table), in: report.document)
    return report
  }

  /// Each trial is a job of its own, so that none sees the state that another has left.
  package func suggester(for document: Document, _ choices: Choices) -> Suggester {
    Suggester(document: document, model: choices.model ?? "", strategies: choices.strategies, pointer: choices.pointer)
    { document, strategies in
      var trial = choices
      trial.strategies = strategies
      return try self.table(document, trial)
    }
  }
}
