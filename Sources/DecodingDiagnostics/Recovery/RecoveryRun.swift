import JSONDocument

/// One further run of a failed initializer, in which the reads that are known to end it get stand-ins.
final class RecoveryRun {
  /// A stand-in that was handed to the model.
  struct Substitution {
    let obstacle: Obstacle
    let request: Request
    let site: CallSite
    /// Its number among the stand-ins for the value; nil if there was none to give.
    let choice: Int?
    /// How many there are that the model has not refused.
    let choiceCount: Int
  }

  /// Ends a run that can say nothing about what follows.
  private struct CutShort: Error {}
  /// Makes `decodeIfPresent` return nil.
  private struct NilStandIn: Error {}

  private unowned(unsafe) let search: RecoverySearch
  private let variant: Int
  private(set) var substitutions: [Substitution] = []
  /// A digest of the reads made, to tell whether two runs took the same course.
  private(set) var signature: Int = 0
  private(set) var isCutShort: Bool = false
  private var hasNilStandIn: Bool = false

  init(_ search: RecoverySearch, variant: Int) {
    self.search = search
    self.variant = variant
  }

  @inline(__always)
  func noteRead(_ request: Request, type: Int) {
    let missingName = Int(request.target.missingName?.number ?? 0)
    signature = (signature &* 31 &+ request.target.node.index) &* 1_000_003 &+ type &+ missingName &<< 20
  }

  /// False if the value may be one that the model objects to, which only `read` can replace.
  func admitPlainRead(_ type: Int, _ request: Request) -> Bool {
    guard !search.hasObjections else { return false }
    noteRead(request, type: type)
    return true
  }

  /// Whether the error that a read has just thrown stands for nil.
  func takeNilStandIn() -> Bool {
    defer { hasNilStandIn = false }
    return hasNilStandIn
  }

  @inline(__always)
  func read<Value: Decodable>(_ type: TypeInfo, _ request: Request, attempt: () -> ReadRecorder.Attempt<Value>) throws
    -> Value
  {
    guard !isCutShort else { throw CutShort() }
    noteRead(request, type: type.number)
    if search.hasObjections, let objection = search.obstacles[ReadKey(request.target, nil)] {
      return try standIn(Value.self, for: objection, type, request)
    }
    let recorder = search.recorder
    let key = ReadKey(request.target, type)
    if let decoded = search.values[key] {
      if !decoded.events.isEmpty { recorder.log.add(.group(decoded.events)) }
      return try cast(decoded.value)
    }
    if let failure = search.failures[key] { return try standIn(Value.self, for: obstacle(failure), type, request) }

    let eventStart = recorder.log.count
    switch attempt() {
    case .value(let value):
      if type.form.runsCode {
        search.values[key] = DecodedValue(value: value, events: recorder.log.group(from: eventStart))
      }
      return value
    case .failure where substitutions.isEmpty:
      // The first run got past this read, so the model has state that running it again has disturbed.
      throw cutShort()
    case .failure(let failure):
      search.failures[key] = failure
      return try standIn(Value.self, for: obstacle(failure), type, request)
    }
  }

  /// Answers a request for a container that the document cannot give.
  func container(after new: ReadFailure) throws -> PlaceholderDecoder {
    let key = ReadKey(new.target, new.type)
    let failure = search.failures[key] ?? new
    search.failures[key] = failure
    return try cast(substitute(for: obstacle(failure), failure.type, failure.request, usual: search.supply.containers))
  }

  /// Throws the failure's error at the model, unless that is known to end the initializer.
  private func obstacle(_ failure: ReadFailure) throws -> Obstacle {
    if let obstacle = search.obstacle(for: failure) { return obstacle }
    search.recorder.failures.append(failure)
    throw failure.error
  }

  private func standIn<Value: Decodable>(_: Value.Type, for obstacle: Obstacle, _ type: TypeInfo, _ request: Request)
    throws -> Value
  {
    try cast(substitute(for: obstacle, type, request) { search.supply.standIns(Value.self, for: request, at: $0) })
  }

  private func substitute(for obstacle: Obstacle, _ type: TypeInfo, _ request: Request, usual: (CallSite) -> [StandIn])
    throws -> Any
  {
    let site = search.callSite(of: request, as: type)
    if site.standIns == nil { site.standIns = usual(site) }
    let (standIn, choice, choiceCount) = search.chooseStandIn(for: obstacle, at: site, variant: variant)
    // Reads past the end of a short array have one cause.
    let target = request.target
    let isPastEndAgain = target.missingOrdinal != nil && substitutions.last?.request.target.node == target.node
    if !isPastEndAgain || standIn == nil {
      substitutions.append(
        Substitution(obstacle: obstacle, request: request, site: site, choice: choice, choiceCount: choiceCount))
    }
    // A loop that reads until it is thrown out would never end.
    let isRunaway = target.missingOrdinal.map { $0 >= search.session.document.childCount(of: target.node) + 64 }
    guard let standIn, isRunaway != true else { throw cutShort() }
    search.recorder.monitor.position.standIn = search.experiment ?? standIn.identity
    if let value = standIn.value { return value }
    guard request.isOptional else { throw cutShort() }
    hasNilStandIn = true
    throw NilStandIn()
  }

  private func cutShort() -> any Error {
    isCutShort = true
    return CutShort()
  }

  private func cast<Value>(_ value: Any) throws -> Value {
    guard let value = value as? Value else { throw cutShort() }
    return value
  }
}
