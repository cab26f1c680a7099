import Foundation
import JSONDocument

/// What the app's own decode did, where that is not the recorded run: for a subclass of `JSONDecoder`, say.
///
/// The recorded run explains it only if both end alike. Otherwise all that is known is the outcome.
struct DecodeOverride {
  private let document: Document
  private let monitor: Monitor
  /// Nil stands for a text that is not JSON, which a subclass may yet mend.
  private var errors: [(top: Node?, error: any Error)] = []
  private(set) var lastOutcome: Result<Any, any Error> = .failure(DocumentProblem.noValue)

  init(_ decode: (Data) throws -> Any, document: Document, tops: [Node], monitor: Monitor) {
    self.document = document
    self.monitor = monitor
    let crash = monitor.crashes.first { $0.position.phase == .subclass }
    let parts: [Node?] = tops.isEmpty && !document.dialect.isLines ? [nil] : tops
    monitor.inPhase(.subclass) {
      for top in parts {
        let isWhole = top == nil || top == .root
        let range = isWhole ? document.bodyStart..<document.text.count : document.range(of: top ?? .root)
        lastOutcome = crash.map { .failure($0) } ?? Result { try decode(Data(document.text[range])) }
        if case .failure(let error) = lastOutcome { errors.append((top, error)) }
      }
    }
  }

  /// Nil if the recorded run ends as the app's does.
  func result(overruling recorded: RealRun, keepsErrors: Bool) -> DiagnosisRequest.Result? {
    guard !agrees(with: recorded) else { return nil }
    var collector = FindingCollector(document: document, keepsErrors: keepsErrors)
    if document.dialect.isLines { collector.addDocumentFindings() }
    for (top, error) in errors {
      if let missing = (error as? ModelCrash)?.missingCode {
        collector.addStop(at: top, for: missing)
        continue
      }
      let caught = (error as? DecodingError).map(CaughtError.init)
      let place = top.flatMap { try? caught?.place(from: [$0], in: document) }
      let problem = UnexplainedError(
        kind: error is ModelCrash ? .crash : error.findingKind, missingKey: caught?.missingKey)
      let text = (error as? ModelCrash)?.message ?? caught?.text ?? monitor.description(of: error)
      let node = place?.node ?? top ?? (document.nodeCount > 0 ? .root : nil)
      collector.add(problem, at: node, detail: .init(text: text, error: error), isThrown: true)
    }
    var table = collector.finish()
    table.add(Caveat.decodeIsOverridden, in: document)
    table.verdict =
      if table.count(of: .error) > 0 {
        .fails
      } else if errors.isEmpty {
        .decodes
      } else {
        .undecided
      }
    return DiagnosisRequest.Result(table: table, outcome: lastOutcome)
  }

  private func agrees(with recorded: RealRun) -> Bool {
    if let first = errors.first, first.top == nil {
      return first.error.asDecodingError?.context?.debugDescription == DecodingError.invalidJSONText
    }
    guard errors.count == recorded.failures.count, recorded.endlessLoops.isEmpty else { return false }
    if errors.isEmpty { return recorded.verdict == .decodes || document.dialect.isLines }
    return zip(errors, recorded.failures).allSatisfy { real, ours in
      real.top == ours.failure.target.node && Self.isAlike(real.error, ours.failure)
    }
  }

  /// Paths are not compared, as Foundation shortens some.
  private static func isAlike(_ real: any Error, _ ours: ReadFailure) -> Bool {
    if real is ModelCrash { return ours.kind == .crash }
    guard let theirs = real.asDecodingError else { return type(of: real) == type(of: ours.error) }
    let own = ours.error.asDecodingError
    return theirs.kind == own?.kind && theirs.context?.debugDescription == own?.context?.debugDescription
  }
}
