import JSONDocument

/// Watches a decode and notes what it reads. Every read returns or throws just as it would under `JSONDecoder`, unless
/// recovery has put a `RecoveryRun` in the frame.
final class ReadRecorder {
  /// One running `init(from:)`.
  struct Frame {
    var type: TypeInfo?
    var target: ReadTarget = ReadTarget(.root)
    var depth: Int = 0
    /// Where this frame's part of each stack begins.
    var failureStart: Int = 0
    var eventStart: Int = 0
    var keptStart: Int = 0
    /// Set while recovery runs the initializer again with stand-ins.
    var run: RecoveryRun?
    /// Set while recovery resumes a collection after this child.
    var failedChild: Node?
    /// Whether `singlePass` covers this initializer and all those between it and a resumed collection.
    var isInSinglePass: Bool = false
    /// Whether `singlePass` has answered a failed read, so that the initializer has failed however it ends.
    var hasStandIns: Bool = false
  }

  enum Attempt<Value> {
    case value(Value)
    case failure(ReadFailure)
  }

  /// A value with this many nodes is kept in case its initializer must run again.
  private static var sizeWorthKeeping: Int { 48 }

  let monitor: Monitor
  let usage: NodeUsage
  @exclusivity(unchecked) var log: EventLog = EventLog()
  @exclusivity(unchecked) private(set) var frame: Frame = Frame()
  /// The failed reads of the running initializers.
  @exclusivity(unchecked) var failures: [ReadFailure] = []
  var crashes: CrashHistory
  /// Set during a recovery that knows the sources.
  @exclusivity(unchecked) var singlePass: SinglePass?
  /// The first element on which the real run would loop for ever.
  var firstEndlessLoop: Node?

  private let keepsValues: Bool
  @exclusivity(unchecked) private var keptValues: [(key: ReadKey, value: DecodedValue)] = []
  @exclusivity(unchecked) private var readCount: Int = 0
  /// A node whose next read must not take the short way: the integer last rounded.
  private var lastRounded: Int = -1
  /// The node whose value the caller wants to see, or -1.
  private let watched: Int
  private(set) var watchedValue: Any?

  /// - Parameter keepsValues: Whether recovery may run initializers again.
  init(nodeCount: Int, keepsValues: Bool, monitor: Monitor, watched: Node?) {
    self.monitor = monitor
    self.keepsValues = keepsValues
    self.watched = watched?.index ?? -1
    usage = NodeUsage(nodeCount: nodeCount)
    crashes = CrashHistory(monitor.crashes)
  }

  /// The failed reads of the innermost initializer.
  var ownFailures: ArraySlice<ReadFailure> { failures[frame.failureStart...] }

  /// Runs `body` as the initializer of `type`, and then forgets the frame's failures.
  @inline(__always)
  func inFrame<Result>(
    of type: TypeInfo, _ request: Request, run: RecoveryRun? = nil, failedChild: Node? = nil, _ body: () -> Result
  ) -> Result {
    let outer = frame
    frame = Frame(
      type: type, target: request.target, depth: request.depth, failureStart: failures.count, eventStart: log.count,
      keptStart: keptValues.count, run: run, failedChild: failedChild)
    if let singlePass, outer.isInSinglePass || failedChild != nil {
      frame.isInSinglePass = run == nil && singlePass.covers(type)
    }
    monitor.position.frame = request.target.node.index
    monitor.position.frameType = type.number
    let result = body()
    if failures.count > frame.failureStart { failures.removeLast(failures.count - frame.failureStart) }
    if keptValues.count > frame.keptStart { keptValues.removeLast(keptValues.count - frame.keptStart) }
    frame = outer
    monitor.position.frame = outer.target.node.index
    monitor.position.frameType = outer.type?.number ?? 0
    monitor.position.lastRead = request.target.node.index
    return result
  }

  /// Notes a read that cannot fail. False if it must take the long way, through `read`.
  @inline(__always)
  func admitPlainRead(_ type: Int, _ request: Request) -> Bool {
    let index = request.target.node.index
    if index == watched || index == lastRounded { return false }
    if let run = frame.run, !run.admitPlainRead(type, request) { return false }
    monitor.position.lastRead = index
    readCount &+= 1
    usage.noteRead(request, type: type, adding: .consumed)
    return true
  }

  func read<Value: Decodable>(_ type: TypeInfo, _ request: Request, in session: Session, _ decode: () throws -> Value)
    throws -> Value
  {
    guard !monitor.isCancelled else { throw CancellationError() }
    monitor.position.lastRead = request.target.node.index
    if let run = frame.run { return try run.read(type, request) { attempt(type, request, in: session, decode) } }
    let eventStart = log.count
    switch attempt(type, request, in: session, decode) {
    case .value(let value):
      if keepsValues, type.form.runsCode, frame.type?.form == .model, isWorthKeeping(type, request, in: session) {
        let decoded = DecodedValue(value: value, events: log.group(from: eventStart))
        keptValues.append((ReadKey(request.target, type), decoded))
      }
      return value
    case .failure(let failure):
      failures.append(failure)
      guard frame.isInSinglePass, let standIn = singlePass?.standIn(Value.self, for: failure) else {
        throw failure.error
      }
      frame.hasStandIns = true
      return standIn
    }
  }

  /// A second run of an initializer should repeat nothing that is slow, or that may change shared state.
  private func isWorthKeeping(_ type: TypeInfo, _ request: Request, in session: Session) -> Bool {
    let node = request.target.node
    return type.readsUserInfo || type.usesGlobals
      || session.document.end(of: node).index - node.index >= Self.sizeWorthKeeping
  }

  @inline(__always)
  private func attempt<Value>(_ type: TypeInfo, _ request: Request, in session: Session, _ decode: () throws -> Value)
    -> Attempt<Value>
  {
    let node = request.target.node
    let runsInitializer = type.form.runsCode && (request.target.exists || request.route == .direct)
    let result =
      runsInitializer ? attemptInitializer(type, request, in: session, decode) : attemptScalar(type, request, decode)
    if node.index == watched, request.target.exists {
      if case .value(let value) = result { watchedValue = value } else if runsInitializer { watchedValue = nil }
    }
    return result
  }

  @inline(__always)
  private func attemptScalar<Value>(_ type: TypeInfo, _ request: Request, _ decode: () throws -> Value)
    -> Attempt<Value>
  {
    do {
      let value = try decode()
      readCount &+= 1
      usage.noteRead(request, type: type.number, adding: .consumed)
      let node = request.target.node
      if node.index == lastRounded, type.form.holdsIntegersExactly { usage.exactlyRead.insert(node) }
      return .value(value)
    } catch {
      return .failure(refusal(error, type, request))
    }
  }

  @inline(__always)
  private func attemptInitializer<Value>(
    _ type: TypeInfo, _ request: Request, in session: Session, _ decode: () throws -> Value
  ) -> Attempt<Value> {
    let node = request.target.node
    if _slowPath(!crashes.isEmpty), let origin = crashes.obstacle(to: type, at: node, in: monitor.position.phase) {
      return .failure(
        ReadFailure(request, type: type, in: frame, error: CrashHistory.Crashed(), kind: .crash, origin: origin))
    }
    let outer = frame
    let flagsBefore = usage[node]
    let readsBefore = readCount
    return inFrame(of: type, request) {
      var isComplete = false
      do {
        let value = try decode()
        if frame.hasStandIns {
          isComplete = true
          throw failures[frame.failureStart].error
        }
        if failures.count > frame.failureStart { try noteCaughtFailures(making: value, in: session) }
        // A type that reads nothing, as used to skip an element, leaves the value as lost as it was.
        if type.form != .model || usage[node].wasUsed {
          usage.noteRead(request, type: type.number, adding: .consumed)
        } else if flagsBefore.type == 0 {
          usage.noteRead(request, type: type.number, adding: [])
        }
        return .value(value)
      } catch {
        let failure = failure(ofInitializer: error, isComplete: isComplete, type, request, in: outer, session)
        failure.progress = readCount - readsBefore
        noteUnfinished(request, type, flagsBefore: flagsBefore)
        return .failure(failure)
      }
    }
  }

  /// The innermost initializer has finished, so it caught every error thrown at it. A crash cannot be caught, so that
  /// is thrown on.
  func noteCaughtFailures(making value: Any, in session: Session) throws {
    if let crash = ownFailures.first(where: { $0.kind == .crash }) { throw crash.error }
    for event in CaughtFailures(ownFailures, in: frame, session).events(making: value) { log.add(event) }
  }

  @inline(never)
  private func failure(
    ofInitializer thrown: any Error, isComplete: Bool, _ type: TypeInfo, _ request: Request, in outer: Frame,
    _ session: Session
  ) -> ReadFailure {
    monitor.failureCount += 1
    // A single pass that did not get to the end counts as a plain run that ended at its first failure.
    if frame.hasStandIns, !isComplete { failures.removeLast(ownFailures.count - 1) }
    let first = frame.hasStandIns ? ownFailures.first : nil
    let error = first?.error ?? thrown
    let cause = first ?? ErrorAttribution(recorder: self, session: session).cause(of: error)
    let failure = ReadFailure(
      request, type: type, in: outer, error: error, kind: cause.kind, origin: .initializer(cause: cause))
    failure.remains.events = log.take(from: frame.eventStart)
    failure.remains.isComplete = isComplete
    failure.remains.lastRead = Node(monitor.position.lastRead)
    if keptValues.count > frame.keptStart { failure.remains.keptValues = Array(keptValues[frame.keptStart...]) }
    if ownFailures.contains(where: { $0 !== cause }) { failure.remains.failures = Array(ownFailures) }
    return failure
  }

  /// A failed initializer has not used its value, though an earlier read may have.
  private func noteUnfinished(_ request: Request, _ type: TypeInfo, flagsBefore: ReadFlags) {
    guard request.target.exists else { return }
    let node = request.target.node
    usage[node].subtract([.opened, .consumed])
    if flagsBefore.contains(.consumed) {
      usage[node].insert(.consumed)
    } else {
      usage.noteRead(request, type: type.number, adding: [])
    }
    usage[node].insert(.unfinished)
  }

  @inline(never)
  private func refusal(_ error: any Error, _ type: TypeInfo, _ request: Request) -> ReadFailure {
    monitor.failureCount += 1
    if request.target.exists, usage[request.target.node].type == 0 {
      usage.noteRead(request, type: type.number, adding: [])
    }
    return ReadFailure(request, type: type, in: frame, error: error, kind: error.findingKind, origin: .decoder)
  }

  /// Notes a request for a container, which `check` grants or refuses. Recovery may answer with a stand-in.
  func open(
    _ kind: Kind, _ request: Request, keyType: (any CodingKey.Type)?, in session: Session, _ check: () throws -> Void
  ) throws -> PlaceholderDecoder? {
    let node = request.target.node
    monitor.position.lastRead = node.index
    frame.run?.noteRead(request, type: 0)
    do {
      try check()
    } catch {
      let failure = refusal(error, session.types.info(for: kind == .object ? [String: Any].self : [Any].self), request)
      if let run = frame.run { return try run.container(after: failure) }
      failures.append(failure)
      throw error
    }
    usage[node].insert(.opened)
    if let keyType, keyType != EntryKey.self {
      usage[node].insert(.keyed)
      let reader = NodeUsage.Reader(keyType: keyType, asker: frame.type, level: request.depth &- frame.depth)
      usage.noteOpening(of: node, by: reader)
    }
    if failures.count > frame.failureStart { CaughtFailures(ownFailures, in: frame, session).noteOpening(request) }
    return nil
  }

  func noteNil(_ type: TypeInfo, _ request: Request) {
    frame.run?.noteRead(request, type: type.number)
    if request.target.exists {
      usage.noteRead(request, type: type.number, adding: .consumed)
    } else {
      noteAbsence(type, request)
    }
  }

  func noteAbsence(_ type: TypeInfo?, _ request: Request) {
    if request.route == .keyed { log.add(.absence(request.target, wanted: type, asker: frame.type)) }
  }

  func noteUserInfoRead(in session: Session) {
    frame.type?.readsUserInfo = true
    // Reading a single value does not move `lastRead`, so that could not be told from the look.
    guard session.settings.userInfo.isEmpty || session.document.kind(of: frame.target.node).isContainer else { return }
    monitor.position.userInfoFrame = monitor.position.frame
    monitor.position.userInfoRead = monitor.position.lastRead
  }

  func notePeek(at target: ReadTarget, consumes: Bool) {
    if target.exists { usage[target.node].formUnion(consumes ? .consumed : .peeked) }
  }

  func noteRounding(to type: TypeInfo, at node: Node, in session: Session) {
    let earlier = usage[node]
    if earlier.contains(.consumed), earlier.type > 0, session.types.all[earlier.type - 1].form.holdsIntegersExactly {
      return
    }
    lastRounded = node.index
    log.add(.rounded(node, type))
  }

  func noteBadKey(_ error: any Error, _ type: TypeInfo, _ request: Request) {
    notePeek(at: request.target, consumes: false)
    failures.append(
      ReadFailure(request, type: type, in: frame, error: error, kind: error.findingKind, origin: .dictionaryKey))
  }

  func noteEndlessLoop(at node: Node) {
    usage[node].insert(.consumed)
    // A loop that only a crashed element keeps going would not be reached in the app.
    guard ownFailures.last?.kind != .crash else { return }
    if monitor.position.phase == .realRun, firstEndlessLoop == nil { firstEndlessLoop = node }
    log.add(.endlessLoop(node))
  }
}
