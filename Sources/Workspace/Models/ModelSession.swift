import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument
import ModelBuilder
import ModelRunner
import Platform
import SwiftSources
import ToolDiagnostics

/// Takes a document and the user's choices to a report. Calls block, and come from one thread at a time.
package final class ModelSession: ModelService {
  /// A model that is ready to run on a document.
  private struct Run {
    let runner: ModelRunner
    /// The document in the dialect that the choices and the app's own decoder call for.
    let document: Document
    let setup: Setup
    let library: ModelLibrary
  }

  package let isCancelled: @Sendable () -> Bool
  private let onProgress: (Activity) -> Void
  private let loader: ModelLoader

  package init(
    worker: String = Program.executablePath, isCancelled: @escaping @Sendable () -> Bool = { false },
    onProgress: @escaping (Activity) -> Void = { _ in }
  ) {
    self.isCancelled = isCancelled
    self.onProgress = onProgress
    loader = ModelLoader(worker: worker, isCancelled: isCancelled, onProgress: onProgress)
  }

  /// Call when a source file has changed.
  package func forgetSources() { loader.forgetSources() }

  package func index(_ options: SourceOptions) throws -> SourceIndex { try loader.index(options) }
  package func finder(_ options: SourceOptions) throws -> ModelFinder { try loader.finder(options) }
  package func preload(_ all: [Choices]) throws { try loader.preload(all) }

  package func compilerErrors(_ choices: Choices) throws -> [CompilerError] {
    try choices.request.map { try loader.library(for: $0, in: choices.sources).builder.errorsUnderRealAccessLevels() }
      ?? []
  }

  private func withRun<Answer>(on document: Document, _ choices: Choices, _ body: (Run) throws -> Answer) throws
    -> Answer
  {
    guard let request = choices.request else { throw UserFacingError("no model is chosen") }
    do {
      return try body(prepare(request, for: document, choices))
    } catch is NeedsOwnLibrary {
      loader.stopSharing(request)
      return try body(prepare(request, for: document, choices))
    }
  }

  private func prepare(_ request: ModelRequest, for document: Document, _ choices: Choices) throws -> Run {
    let library = try loader.library(for: request, in: choices.sources)
    let runner = try loader.runner(of: library, limits: choices.limits)
    var setup = Setup()
    setup.model = library.request.models.firstIndex(of: request.models[0]) ?? 0
    setup.decoder = choices.decoder.flatMap(library.request.decoders.firstIndex)
    setup.strategies = choices.strategies
    setup.pointer = choices.pointer
    setup.usesStandIns = !choices.isFirstLook
    onProgress(.decoding)
    let document = try Self.conform(document, to: choices, own: runner.dialect(ofDecoder: setup.decoder))
    return Run(runner: runner, document: document, setup: setup, library: library.builder.library)
  }

  private static func conform(_ document: Document, to choices: Choices, own: Dialect = Dialect())
    throws(UserFacingError)
    -> Document
  {
    var dialect = document.dialect
    dialect.allowsJSON5 = own.allowsJSON5 || choices.strategies.allowsJSON5
    dialect.assumesTopLevelDictionary = own.assumesTopLevelDictionary
    let result = dialect == document.dialect ? document : document.reread(as: dialect)
    if let limit = result.refusal { throw UserFacingError("the document is refused: \(limit)") }
    if !dialect.isLines, result.faults.isEmpty, result.node(atPointer: choices.pointer) == nil {
      throw UserFacingError(missingPointer(choices.pointer, in: result))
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

  package func compile(_ choices: Choices) throws {
    var whole = choices
    whole.pointer = ""
    try withRun(on: Document(Data("null".utf8)), whole) { _ in }
  }

  package func trace(_ document: Document, _ choices: Choices, window: Range<Int>, near node: Node?) throws -> Trace {
    try withRun(on: document, choices) { try $0.runner.trace($0.document, $0.setup, window: window, near: node) }
  }

  package func inspect(_ node: Node, in document: Document, _ choices: Choices) throws -> Inspection? {
    try withRun(on: document, choices) { try $0.runner.inspect($0.document, $0.setup, node: node) }
  }

  package func values(_ document: Document, _ choices: Choices) throws -> [String]? {
    try withRun(on: document, choices) { try $0.runner.values($0.document, $0.setup) }
  }

  package func table(_ document: Document, _ choices: Choices) throws -> FindingTable {
    try withRun(on: document, choices) { try $0.runner.diagnose($0.document, $0.setup, keepsReadings: false) }
  }

  package func report(_ document: Document, named file: String, _ choices: Choices, keepsReadings: Bool) throws
    -> FileReport
  {
    var report =
      choices.model == nil
      ? try Self.reportWithoutModel(document, named: file, choices)
      : try diagnose(document, named: file, choices, keepsReadings: keepsReadings)
    SyntaxAdvice(for: report.document, at: choices.pointer).add(to: &report.table)
    if choices.model != nil, let logged = choices.printedError {
      report.table.pointOut(logged, in: report.document, at: choices.pointer)
    }
    report.table.addOptionsToHints(hasDecoder: choices.decoder != nil) { word in
      let decoders = choices.model.flatMap { try? index(choices.sources).decoders(for: $0, inFilesMentioning: word) }
      return decoders?.first { $0 != choices.decoder }
    }
    loader.saveOutlines()
    report.table.remove { choices.allowed.contains($0.kind) || choices.isFirstLook && $0.kind == .unchecked }
    return report
  }

  private func diagnose(_ document: Document, named file: String, _ choices: Choices, keepsReadings: Bool) throws
    -> FileReport
  {
    do {
      return try withRun(on: document, choices) { run in
        var table = try run.runner.diagnose(run.document, run.setup, keepsReadings: keepsReadings)
        let index = try index(choices.sources)
        table.addDeclarations(from: index.map)
        var caveats =
          (index.notes + run.library.facts.caveats).map(ToolCaveat.build)
          + choices.unusedOptions.map(ToolCaveat.unusedOption)
        if let values = choices.decoder.flatMap({ run.library.facts.placeholders[$0] }), !values.isEmpty {
          caveats.append(.placeholders(values))
        }
        for caveat in caveats { table.add(caveat, in: run.document) }
        return FileReport(file: file, model: choices.model, document: run.document, table: table)
      }
    } catch let error as DecoderNotMade {
      let table = FindingTable(document, stoppedBy: error.missingCode)
      return FileReport(file: file, model: choices.model, document: document, table: table)
    }
  }

  private static func reportWithoutModel(_ original: Document, named file: String, _ choices: Choices) throws
    -> FileReport
  {
    let document = try conform(original, to: choices)
    if let (table, model) = try choices.savedReport?.table(for: file, in: document) {
      return FileReport(file: file, model: model, document: document, table: table)
    }
    let table = try choices.printedError?.table(in: document, at: choices.pointer) ?? FindingTable(document)
    return FileReport(file: file, model: nil, document: document, table: table)
  }

}
