import JSONDocument

/// The decodes that the app would make, one for the document or for each record. They alone give the verdict.
struct RealRun {
  /// Thrown for a decode that would never return.
  struct EndlessLoop: Error, CustomStringConvertible {
    var description: String { "the model would never finish decoding" }
  }

  private(set) var verdict: Verdict
  private(set) var lastOutcome: Result<Any, any Error>
  /// The elements at which the app would be stuck.
  private(set) var endlessLoops: Set<Node> = []
  /// With each failure goes whether the app gets as far as it.
  private(set) var failures: [(failure: ReadFailure, isThrown: Bool)] = []
  private let keepsValue: Bool

  /// - Parameter problem: Why the text, or one of its lines, is not JSON.
  init(keepsValue: Bool, problem: DocumentProblem?) {
    self.keepsValue = keepsValue
    verdict = problem == nil ? .decodes : .fails
    lastOutcome = .failure((problem ?? .noValue).decodingError)
  }

  mutating func decode(_ model: Model, at top: Node, in session: Session, _ recorder: ReadRecorder) {
    lastOutcome = Result {
      let value = try session.decodeTop(model.type, at: top)
      return keepsValue ? (value as? any ConfiguredModel)?.unwrapped ?? value : ()
    }
    let endlessLoop = recorder.firstEndlessLoop.take()
    if let endlessLoop {
      endlessLoops.insert(endlessLoop)
      lastOutcome = .failure(EndlessLoop())
    }
    let failure = recorder.failures.popLast()
    if let failure { failures.append((failure, endlessLoop == nil)) }
    guard case .failure = lastOutcome else { return }
    let isUndecided = failure?.isAtMissingCode == true && endlessLoop == nil
    verdict = isUndecided && verdict != .fails ? .undecided : .fails
  }

  mutating func takeFailures() -> [(failure: ReadFailure, isThrown: Bool)] {
    defer { failures = [] }
    return failures
  }
}
