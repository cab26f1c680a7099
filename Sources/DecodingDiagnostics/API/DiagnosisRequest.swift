import CodascopeBasics
import Foundation
import JSONDocument

/// One model, document and set of strategies: all that a diagnosis depends on.
///
/// A diagnosis has three steps. The real run decodes as the app would, and gives the verdict. If it fails, `Recovery`
/// looks for further errors. Then the checks turn what was recorded into findings.
package struct DiagnosisRequest {
  package struct Result {
    package var table: FindingTable
    /// Of the real run; in JSON Lines, of the last record.
    package var outcome: Swift.Result<Any, any Error>
    /// The value decoded at the watched node.
    package var watchedValue: Any?
  }

  package var document: Document
  package var model: Model
  /// The decoder's own, which `strategies` override.
  package var settings: Settings
  package var strategies: Strategies = Strategies()
  /// The subtree to decode; in JSON Lines, of each record.
  package var pointer: String = ""
  /// The app's own decode of a text, if that is not just `JSONDecoder`'s. It alone then gives the verdict.
  package var realDecode: ((Data) throws -> Any)?
  /// Asked after `realDecode`: what that has handed to `JSONDecoder`'s own `decode`, if it was the same text.
  package var superCall: (() -> (model: Model, settings: Settings)?)?
  package var usesStandIns: Bool = true
  /// Nil where there is no source to read.
  package var hints: SourceHints?
  package var now: Date = Date()
  package var monitor: Monitor = Monitor()
  /// Whether the table says what every node was read as.
  package var keepsReadings: Bool = false
  /// Whether the result has the value, and each finding its error. Without them, their memory is free for the table.
  package var keepsValues: Bool = true

  package init(_ document: Document, model: Model, settings: Settings) {
    self.document = document
    self.model = model
    self.settings = settings
  }

  package var effectiveSettings: Settings { settings.overridden(by: strategies) }

  /// The nodes at which the model starts.
  private var tops: [Node] {
    guard document.nodeCount > 0, document.refusal == nil else { return [] }
    guard document.dialect.isLines else {
      return document.faults.isEmpty ? [document.node(atPointer: pointer)].compactMap(\.self) : []
    }
    return document.children(of: .root).compactMap {
      document.kind(of: $0) == .invalid ? nil : document.node(atPointer: pointer, from: $0)
    }
  }

  private func makeSession(_ settings: Settings) -> Session {
    let session = Session(document: document, settings: settings.overridden(by: strategies))
    session.configuration = model.configuration
    session.types.statefulTypes = hints?.statefulTypes ?? []
    session.types.addCommonTypes()
    return session
  }

  package func run(watching watched: Node? = nil) -> Result {
    let tops = tops
    let authority = realDecode.map { DecodeOverride($0, document: document, tops: tops, monitor: monitor) }
    let handedOver = superCall?()
    let model = handedOver?.model ?? model
    let session = makeSession(handedOver?.settings ?? settings)
    let recorder = ReadRecorder(
      nodeCount: document.nodeCount, keepsValues: usesStandIns, monitor: monitor, watched: watched)
    session.recorder = recorder
    var realRun = RealRun(keepsValue: keepsValues, problem: DocumentProblem(document))
    monitor.inPhase(.realRun) { for top in tops { realRun.decode(model, at: top, in: session, recorder) } }
    if let result = authority?.result(overruling: realRun, keepsErrors: keepsValues) {
      return withPaths(result, tops: tops)
    }

    let recovery = Recovery(
      session: session, recorder: recorder, hints: hints, usesStandIns: usesStandIns, keepsErrors: keepsValues)
    let events = recorder.log.take(from: 0)
    monitor.inPhase(.recovery) {
      for (failure, isThrown) in realRun.takeFailures() { recovery.recover(from: failure, isThrown: isThrown) }
    }
    session.recorder = nil

    let decode = RecordedDecode(
      session: session, usage: recorder.usage, events: events, recovered: recovery.result,
      endlessLoops: realRun.endlessLoops, now: now, monitor: monitor)
    var table = FindingCollector.table(for: decode, keepsErrors: keepsValues)
    table.verdict = realRun.verdict
    table.readings = Readings(decode, keepsAll: keepsReadings)
    let outcome = authority?.lastOutcome ?? realRun.lastOutcome
    let watchedValue = (recorder.watchedValue as? any ConfiguredModel)?.unwrapped ?? recorder.watchedValue
    return withPaths(Result(table: table, outcome: outcome, watchedValue: watchedValue), tops: tops)
  }

  /// Adds what follows from `pointer`.
  private func withPaths(_ result: Result, tops: [Node]) -> Result {
    var result = result
    result.table.pathStart = (Document.steps(ofPointer: pointer)?.count ?? 0) + (document.dialect.isLines ? 1 : 0)
    guard document.dialect.isLines, document.nodeCount > 0 else { return result }
    let skipped = document.childCount(of: .root) - document.faults.count - tops.count
    if skipped > 0 { result.table.add(Caveat.recordsSkipped(count: skipped, pointer: pointer), in: document) }
    return result
  }

  /// The steps of a plain decode whose numbers lie in `window`; in JSON Lines, of the record that holds `node`.
  package func trace(window: Range<Int>, near node: Node?) -> Trace {
    let tops = tops
    let session = makeSession(settings)
    let tracer = Tracer(session: session, window: window, monitor: monitor)
    session.tracer = tracer
    defer { session.tracer = nil }
    if let top = tops.last(where: { document.top(of: $0) <= node ?? .root }) ?? tops.first {
      monitor.inPhase(.realRun) { _ = try? session.decodeTop(model.type, at: top) }
    }
    return tracer.trace
  }
}
