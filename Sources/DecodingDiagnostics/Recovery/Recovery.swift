import CodascopeBasics
import JSONDocument

/// Finds the errors behind the one that ended a real run. It starts only when that run is over, so nothing that it does
/// can change the verdict.
///
/// It works down from the failed top value. A collection is resumed after its failed element, and an initializer is
/// searched with stand-ins. Each failed read that this turns up is treated in the same way.
final class Recovery {
  /// Why a part of the document was not judged.
  enum Gap: Hashable {
    /// An error hides the rest of the value.
    case behindError
    /// Its type shares state, so its error may follow from an earlier one.
    case sharedState
  }

  struct Result {
    /// Each at the place where it arose.
    var errors: [ErrorContext] = []
    var events: [ReadEvent] = []
    var gaps: [(node: Node, type: TypeInfo, gap: Gap)] = []
    /// For the value of an initializer that trapped, the value that was shown to cause it.
    var crashCulprits: [Node: Node] = [:]
  }

  /// A repaired value needs those of its children, which bounds the stack that this may take.
  private static var deepestRepair: Int { 16 }

  let session: Session
  let recorder: ReadRecorder
  let dependencies: ReadDependencies
  let callSites: CallSiteTable
  let supply: StandInSupply
  private(set) var result: Result = Result()

  private let usesStandIns: Bool
  private let singlePass: SinglePass?
  private var pending: [ErrorContext] = []
  private var crashLocator: CrashLocator = CrashLocator()
  private var repairDepth: Int = 0

  init(session: Session, recorder: ReadRecorder, hints: SourceHints?, usesStandIns: Bool, keepsErrors: Bool) {
    self.session = session
    self.recorder = recorder
    // Each crash on a stand-in costs a new process.
    self.usesStandIns = usesStandIns && recorder.crashes.bannedStandIns.count < 48
    dependencies = ReadDependencies(hints: hints, session: session)
    callSites = CallSiteTable(session: session)
    supply = StandInSupply(session: session, recorder: recorder, dependencies: dependencies)
    singlePass =
      self.usesStandIns && hints != nil
      ? SinglePass(dependencies: dependencies, callSites: callSites, supply: supply, needsCodingPaths: keepsErrors)
      : nil
  }

  /// - Parameter isThrown: Whether the app gets as far as this failure.
  func recover(from failure: ReadFailure, isThrown: Bool) {
    session.top = failure.target.node
    recorder.singlePass = singlePass
    defer { recorder.singlePass = nil }
    var context = ErrorContext(failure, fate: .escaped, in: session)
    context.isThrown = isThrown
    pending = [context]
    // Whether the app would throw, catch or go on there is not known, so neither is anything after it.
    if failure.isAtMissingCode { pending = [context.atRootCause(in: session)] }
    while !recorder.monitor.isCancelled, let next = pending.popLast() { expand(next) }
  }

  private func expand(_ context: ErrorContext) {
    let failure = context.failure
    if !context.isThrown, dependencies.mayFollowFromSharedState(failure) {
      if context.fate == .escaped { result.gaps.append((failure.target.node, failure.type, .sharedState)) }
      return
    }
    guard let cause = failure.cause else {
      if case .crash(let crash) = failure.origin, usesStandIns, crash.missingCode == nil {
        result.crashCulprits[failure.target.node] = crashLocator.culprit(of: crash, in: failure, recovery: self)
      }
      return result.errors.append(context)
    }
    // Coding paths are rebuilt from the key types of the enclosing reads.
    if failure.request.route == .keyed { session.levels[failure.request.depth].keyType = failure.request.keyType }
    let further: [ErrorContext] =
      if failure.remains.isComplete {
        laterErrors(ofSinglePass: context)
      } else if failure.type.form == .elements {
        resumeCollection(context, after: cause)
      } else {
        searchInitializer(context, behind: cause)
      }
    pending += further.reversed()
    pending.append(context.entering(cause, in: session))
    failure.remains = ReadFailure.Remains()
  }

  private func laterErrors(ofSinglePass context: ErrorContext) -> [ErrorContext] {
    let subject = context.failure
    add(subject.remains.events, in: context)
    recorder.usage[subject.target.node].insert(.opened)
    recorder.usage[subject.target.node].remove(.unfinished)
    return subject.remains.failures.dropFirst().map { context.entering($0, in: session) }
  }

  private func resumeCollection(_ context: ErrorContext, after cause: ReadFailure) -> [ErrorContext] {
    let collection = context.failure
    add(collection.remains.events, in: context)
    guard cause.target.exists, cause.target != collection.target else { return [] }
    return recorder.inFrame(of: collection.type, collection.request, failedChild: cause.target.node) {
      _ = try? session.runInitializer(of: collection)
      add(recorder.log.take(from: recorder.frame.eventStart), in: context)
      recorder.usage[collection.target.node].remove(.unfinished)
      return recorder.ownFailures.map { context.entering($0, in: session) }
    }
  }

  private func searchInitializer(_ context: ErrorContext, behind cause: ReadFailure) -> [ErrorContext] {
    let subject = context.failure
    var further: [ErrorContext] = []
    let replaced = replacedAttempt(
      by: cause, among: subject.remains.failures[...], subject.remains.lastRead, in: subject)
    if let replaced { further.append(self.context(of: replaced, fate: .replaced, in: context)) }

    let first = firstObstacle(in: subject)
    var filtered = ObstacleFilter.Result(isWhole: false)
    var events = subject.remains.events
    if usesStandIns, let first {
      let courses = RecoverySearch(subject, in: self).courses(behind: first)
      filtered = ObstacleFilter(subject, in: self).filter(courses)
      if filtered.isWhole { events = self.events(of: courses[0]) }
    }
    add(events, in: context)
    for (obstacle, earlier) in filtered.obstacles {
      var inner = self.context(
        of: obstacle.failure, fate: obstacle.form == .replacedError ? .replaced : nil, in: context)
      inner.follows = earlier?.rootCause.target.node ?? context.follows
      further.append(inner)
    }
    if filtered.isWhole {
      recorder.usage[subject.target.node].remove(.unfinished)
    } else if first != nil, context.fate == .escaped, hasUnjudgedPart(subject, cause: cause) {
      result.gaps.append((subject.target.node, subject.type, .behindError))
    }
    return further
  }

  private func context(of failure: ReadFailure, fate: ErrorContext.Fate?, in outer: ErrorContext) -> ErrorContext {
    var inner = outer.entering(failure, in: session)
    inner.fate = fate ?? outer.fate
    return inner
  }

  /// An attempt at a value is not swallowed if the next attempt at it ends the initializer.
  private func events(of course: RecoverySearch.Course) -> [ReadEvent] {
    lazy var replaced = Set(course.run.substitutions.map(\.request.target))
    return course.events.filter { event in
      guard case .caught(let failure, _) = event else { return true }
      return !replaced.contains(failure.target)
    }
  }

  /// Warnings about a value that is lost anyway would only be noise.
  private func add(_ events: [ReadEvent], in context: ErrorContext) {
    if context.fate == .escaped { result.events += events }
  }

  private func hasUnjudgedPart(_ subject: ReadFailure, cause: ReadFailure) -> Bool {
    if usesStandIns, cause.target != subject.target { return true }
    return session.document.children(of: subject.target.node).contains { recorder.usage[$0].isEmpty }
  }

  private func firstObstacle(in subject: ReadFailure) -> Obstacle? {
    subject.cause.flatMap {
      obstacle(causedBy: $0, among: subject.remains.failures[...], lastRead: subject.remains.lastRead, in: subject)
    }
  }

  /// The value to replace so that the initializer of `subject` gets past `cause`; nil if there is nothing behind it.
  func obstacle(
    causedBy cause: ReadFailure, among failures: ArraySlice<ReadFailure>, lastRead: Node, in subject: ReadFailure
  )
    -> Obstacle?
  {
    let document = session.document
    let top = subject.target.node
    guard subject.type.form == .model, subject.target.exists, document.kind(of: top).isContainer else { return nil }
    guard cause.isOwnError else {
      // After reading the whole object as another type, an initializer may still read keys of its own.
      let mayReadMore =
        cause.rootCause.target != subject.target
        && dependencies.summary(of: subject.type)?.traits.contains(.isHandWritten) != false
      return cause.target != subject.target || mayReadMore ? Obstacle(.failedRead, cause) : nil
    }
    if let replaced = replacedAttempt(by: cause, among: failures, lastRead, in: subject) {
      return Obstacle(.replacedError, replaced)
    }
    if cause.target != subject.target { return Obstacle(.objection, cause) }
    let isInside = lastRead != top && document.subtree(top, contains: lastRead)
    return isInside ? Obstacle(.objection, cause, at: ReadTarget(lastRead)) : nil
  }

  private func replacedAttempt(
    by cause: ReadFailure, among failures: ArraySlice<ReadFailure>, _ lastRead: Node, in subject: ReadFailure
  ) -> ReadFailure? {
    guard !failures.isEmpty else { return nil }
    return CaughtFailures(failures, asker: subject.type, at: subject.target, session)
      .attempt(replacedBy: cause, lastRead: lastRead, usage: recorder.usage)
  }

  /// What the failed initializer makes when its failed reads get stand-ins.
  func repairedValue(of failure: ReadFailure) -> Any? {
    guard repairDepth < Self.deepestRepair, let first = firstObstacle(in: failure) else { return nil }
    repairDepth += 1
    defer { repairDepth -= 1 }
    return RecoverySearch(failure, in: self).courses(behind: first).lazy.compactMap(\.value).first
  }
}
