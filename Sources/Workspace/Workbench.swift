import CodascopeBasics
import DecodingDiagnostics
import JSONDocument
import ModelBuilder
import ModelRunner
import Platform
import SwiftSources

/// Takes a document and the user's choices to a report. It keeps the source index, the compiled model and
/// its worker for as long as they apply. Calls block, and come from one thread at a time.
package final class Workbench {
  /// A model that is ready to run on a document.
  package struct Run {
    package let runner: ModelRunner
    /// The document in the dialect that the choices and the app's own decoder call for.
    package let document: Document
    package let setup: Setup
    let caveats: [String]
  }

  private let worker: String
  /// Whether the call in progress is no longer wanted.
  package let isCancelled: @Sendable () -> Bool
  private let onProgress: (String) -> Void
  private var indexed: (options: SourceOptions, index: SourceIndex)?
  private var built: (request: ModelRequest, library: ModelLibrary)?
  private var runner: ModelRunner?

  package init(
    worker: String = Program.executablePath, isCancelled: @escaping @Sendable () -> Bool = { false },
    onProgress: @escaping (String) -> Void = { _ in }
  ) {
    self.worker = worker
    self.isCancelled = isCancelled
    self.onProgress = onProgress
  }

  /// Call when a source file has changed.
  package func forgetSources() { (indexed, built) = (nil, nil) }

  package func index(_ options: SourceOptions) throws -> SourceIndex {
    if let indexed, indexed.options == options { return indexed.index }
    onProgress("reading the sources")
    let index = try SourceIndex(options, cache: Self.cache(for: options))
    (indexed, built) = ((options, index), nil)
    return index
  }

  /// A model that was inferred from a response spells its keys, so nothing made from it may be kept.
  private static func cache(for sources: SourceOptions) -> CacheFolder {
    sources.paths.contains(where: TemporaryFolders.hold) ? .temporary : .standard
  }

  package func prepare(_ document: Document, _ choices: Choices) throws -> Run {
    guard let model = choices.model else { throw Complaint("no model is chosen") }
    return try prepare(document, choices, models: [model])
  }

  func prepare(_ document: Document, _ choices: Choices, models: [String]) throws -> Run {
    let index = try index(choices.sources)
    let request = ModelRequest(models: models, decoder: choices.decoder, configuration: choices.configuration)
    let library: ModelLibrary
    if let built, built.request == request {
      library = built.library
    } else {
      onProgress("compiling \(models.count == 1 ? models[0] : "the likeliest models")")
      library = try ModelBuilder.build(
        request, from: index, cache: Self.cache(for: choices.sources), isCancelled: isCancelled)
      built = (request, library)
    }
    let runner =
      try self.runner.flatMap { $0.library == library.file ? $0 : nil }
      ?? ModelRunner(library: library.file, executable: worker, limits: choices.limits, isCancelled: isCancelled)
    self.runner = runner
    var setup = Setup()
    (setup.strategies, setup.pointer, setup.usesStandIns) = (choices.strategies, choices.pointer, !choices.isFirstLook)
    setup.hints = library.hints
    onProgress("decoding")
    let document = try Self.conform(document, to: choices, own: runner.dialect)
    return Run(runner: runner, document: document, setup: setup, caveats: index.notes + library.caveats)
  }

  private static func conform(_ document: Document, to choices: Choices, own: Dialect = Dialect()) throws(Complaint)
    -> Document
  {
    var dialect = document.dialect
    dialect.allowsJSON5 = own.allowsJSON5 || choices.strategies.allowsJSON5
    dialect.assumesTopLevelDictionary = own.assumesTopLevelDictionary
    let result = dialect == document.dialect ? document : document.reread(as: dialect)
    if let limit = result.refusal { throw Complaint("the document is refused: \(limit)") }
    if !dialect.isLines, result.faults.isEmpty, result.node(atPointer: choices.pointer) == nil {
      throw Complaint(missingPointer(choices.pointer, in: result))
    }
    return result
  }

  private static func missingPointer(_ pointer: String, in document: Document) -> String {
    var node = Node.root
    for step in Document.steps(ofPointer: pointer) ?? [] {
      guard let child = document.child(of: node, step: step) else {
        let near = document.nearestKey(to: step, in: node)
        return "the document has nothing at \(pointer)"
          + (near.map { "; did you mean \(document.pointer(of: node))/\($0)?" } ?? "")
      }
      node = child
    }
    return "the document has nothing at \(pointer)"
  }

  /// The findings under the model; with none, those of a pasted error or saved report, or of the JSON alone.
  package func report(_ document: Document, named file: String, _ choices: Choices, keepsReadings: Bool) throws
    -> FileReport
  {
    var (verdict, model, document) = (Verdict(), choices.model, document)
    if model != nil {
      let run = try prepare(document, choices)
      document = run.document
      verdict = try run.runner.diagnose(document, run.setup, keepsReadings: keepsReadings)
      try addDeclarations(to: &verdict, from: index(choices.sources))
      for caveat in run.caveats { verdict.addCaveat(caveat, reason: .build, in: document) }
    } else {
      document = try Self.conform(document, to: choices)
      if let saved = choices.savedReport {
        (verdict, model) = try saved.verdict(for: file, in: document)
      } else {
        verdict = try choices.printedError?.verdict(in: document, at: choices.pointer) ?? Verdict(document)
      }
    }
    for (number, cause) in verdict.causes.enumerated() where cause.kind.severity != .note {
      verdict.causes[number].lesson = Lesson.explaining(cause)?.example.name
    }
    verdict.remove { choices.allowed.contains($0.kind) || choices.isFirstLook && $0.kind == .unchecked }
    return FileReport(file: file, model: model, document: document, verdict: verdict)
  }

  /// The report with fixes, which may cost further decodes.
  package func addingFixes(to report: FileReport, _ choices: Choices) throws -> FileReport {
    guard choices.model != nil, report.verdict.count(of: .error) + report.verdict.count(of: .warning) > 0 else {
      return report
    }
    let run = try prepare(report.document, choices)
    var report = report
    report.verdict.addFixes(try run.runner.fixes(run.document, run.setup), hasSources: true)
    return report
  }

  private func addDeclarations(to verdict: inout Verdict, from index: SourceIndex) {
    for (number, cause) in verdict.causes.enumerated() where cause.kind.severity != .note {
      guard let owner = cause.owner, let found = index.declaration(ofType: owner, key: cause.property) else { continue }
      verdict.causes[number].declare(found)
    }
  }
}
