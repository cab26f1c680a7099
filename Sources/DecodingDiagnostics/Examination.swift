import CodascopeBasics
import Foundation
import JSONDocument

/// One model, document and set of strategies: all that a diagnosis depends on.
package struct Examination {
  package struct Result {
    package var verdict: Verdict
    var value: Any?
    var evidence: Evidence = Evidence()
    /// The value decoded at the watched node.
    var watchedValue: Any?
  }

  package var document: Document
  package var model: Model
  /// Makes the settings that `strategies` override, anew for each run, as `userInfo` may gather state.
  private let makeBase: () -> Settings
  package var strategies: Strategies = Strategies()
  /// The subtree to decode; in JSON Lines, of each record.
  package var pointer: String = ""
  package var usesStandIns: Bool = true
  package var hints: SourceHints = SourceHints()
  package var now: Date = Date()
  package var monitor: Monitor = Monitor()
  /// Whether the verdict says what every node was read as.
  package var keepsReadings: Bool = false
  /// Without the value, its memory is free for the verdict.
  package var keepsValue: Bool = true

  package init(_ document: Document, model: Model, settings: @autoclosure @escaping () -> Settings) {
    self.document = document
    self.model = model
    makeBase = settings
  }

  var base: Settings { makeBase() }

  /// The nodes at which the model starts.
  var tops: [Node] {
    guard document.nodeCount > 0, document.refusal == nil else { return [] }
    guard document.dialect.isLines else {
      return document.faults.isEmpty ? [document.node(atPointer: pointer)].compactMap(\.self) : []
    }
    return document.children(of: .root).compactMap {
      document.kind(of: $0) == .invalid ? nil : document.node(atPointer: pointer, from: $0)
    }
  }

  private func makeSession() -> Session {
    let session = Session(document: document, settings: base.overridden(by: strategies))
    session.configuration = model.configuration
    session.plans.hints = hints
    session.plans.addCommonPlans()
    monitor.attempt = Digest(of: [model.name, pointer] + strategies.options).word
    return session
  }

  package func run(watching watched: Node? = nil) -> Result {
    let (session, tops) = (makeSession(), tops)
    let inquiry = Inquiry(nodeCount: document.nodeCount, usesStandIns: usesStandIns, monitor: monitor, watched: watched)
    session.inquiry = inquiry
    var value: Any?
    monitor.whileRunningModel { for top in tops { value = try? session.decodeTop(model.type, at: top) } }
    session.inquiry = nil
    if !keepsValue { value = nil }
    var judge = Judge(session: session, inquiry: inquiry, now: now)
    var verdict = judge.verdict(keepingReadings: keepsReadings)
    verdict.pathStart = (Document.steps(ofPointer: pointer)?.count ?? 0) + (document.dialect.isLines ? 1 : 0)
    if document.dialect.isLines, document.nodeCount > 0,
      case let skipped = document.childCount(of: .root) - document.faults.count - tops.count,
      skipped > 0
    {
      verdict.addCaveat(
        "\(String(counting: skipped, "record")) with nothing at \(pointer) went unchecked", in: document)
    }
    return Result(
      verdict: verdict, value: (value as? any ConfiguredModel)?.unwrapped ?? value, evidence: judge.evidence,
      watchedValue: inquiry.watchedValue)
  }

  /// The steps of a plain decode whose numbers lie in `window`; in JSON Lines, of the record that holds `node`.
  package func trace(window: Range<Int>, near node: Node?) -> Trace {
    let (session, tops) = (makeSession(), tops)
    let tracer = Tracer(session: session, window: window, monitor: monitor)
    session.tracer = tracer
    defer { session.tracer = nil }
    if let top = tops.last(where: { document.top(of: $0) <= node ?? .root }) ?? tops.first {
      monitor.whileRunningModel { _ = try? session.decodeTop(model.type, at: top) }
    }
    return tracer.trace
  }
}
