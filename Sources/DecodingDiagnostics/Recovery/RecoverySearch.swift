import CodascopeBasics
import JSONDocument

/// Finds what else is wrong in one failed initializer, by running it again with stand-ins until it finishes.
///
/// Unless the source shows that the initializer is synthesized, the search is made with several variants of the
/// stand-ins. An error that some variant does not lead to is dropped. Agreement proves nothing, as made-up values all
/// reach the same `default`; `ObstacleFilter` decides what is kept.
final class RecoverySearch {
  /// Where the runs of one variant ended.
  struct Course {
    let run: RecoveryRun
    let events: [ReadEvent]
    /// What the initializer made, if it finished.
    let value: Any?
  }

  private static var mostVariants: Int { 16 }
  /// Bounds the work on a loop whose failures are caught at one turn and escape at another.
  private static var mostRuns: Int { 4_000 }
  /// Without donors, the first stand-in is empty or zero, which is what most traps are about.
  private static var variantsForExperiments: [Int] { [1, 7] }

  let session: Session
  let recorder: ReadRecorder
  let supply: StandInSupply
  /// The results of reads, so that no child is decoded again for each run of its parent.
  var values: SmallMap<ReadKey, DecodedValue> = SmallMap()
  var failures: SmallMap<ReadKey, ReadFailure> = SmallMap()
  /// Those that the current variant has met.
  private(set) var obstacles: SmallMap<ReadKey, Obstacle> = SmallMap()
  private(set) var hasObjections: Bool = false
  /// Names the experiment on a trap that is under way, if any.
  private(set) var experiment: UInt64?

  private unowned let recovery: Recovery
  /// The read whose initializer is searched.
  private let subject: ReadFailure
  private let summary: InitializerSummary?
  /// Those of all variants, so that each value has one.
  private var allObstacles: SmallMap<ReadKey, Obstacle> = SmallMap()
  private var firstObstacle: Obstacle?
  private var runCount: Int = 0
  private var trustedSites: [CallSite] = []

  init(_ subject: ReadFailure, in recovery: Recovery) {
    self.subject = subject
    self.recovery = recovery
    session = recovery.session
    recorder = recovery.recorder
    supply = recovery.supply
    summary = recovery.dependencies.summary(of: subject.type)
    for (key, value) in subject.remains.keptValues { values[key] = value }
    for failure in subject.remains.failures + [subject.cause].compactMap(\.self) where !failure.isOwnError {
      failures[ReadKey(failure.target, failure.type)] = failure
    }
  }

  /// The course of each variant, given the obstacle that ended the first run.
  func courses(behind first: Obstacle) -> [Course] {
    let standIn = recorder.monitor.position.standIn
    defer { recorder.monitor.position.standIn = standIn }
    // Where the source is known, what one value showed about catching is not assumed of the next.
    defer { if summary != nil { for site in trustedSites { site.forgetEscapes() } } }
    firstObstacle = first
    noteCatches(among: subject.remains.failures.filter { $0 !== first.failure })

    var courses = [follow(variant: 0, from: first)]
    let main = courses[0].run
    let isSynthesized = summary?.traits.isDisjoint(with: [.isHandWritten, .branchesWithinKey]) == true
    let isRoutine = main.substitutions.allSatisfy {
      $0.obstacle.form == .failedRead && $0.obstacle.refusedChoices.isEmpty && (isSynthesized || $0.site.isHarmless)
    }
    guard !isRoutine else { return courses }
    while courses.count < variantsNeeded(after: courses) { courses.append(follow(variant: courses.count, from: first)) }
    let agree = courses.allSatisfy { $0.run.signature == main.signature }
    for substitution in main.substitutions {
      substitution.site.noteTrial(wasHarmless: agree && substitution.obstacle.refusedChoices.isEmpty)
    }
    return courses
  }

  /// For an initializer that is known to trap: whether it finishes with a stand-in for this one value.
  ///
  /// - Parameter mayTry: Asked before each experiment, with its identity.
  func finishes(replacing node: Node, mayTry: (UInt64) -> Bool) -> Bool {
    let before = recorder.monitor.position.standIn
    defer { recorder.monitor.position.standIn = before }
    for variant in Self.variantsForExperiments {
      // The experiment is to blame for a trap, even one that comes before the stand-in is given.
      let identity = Digest(of: [subject.type.name, "\(node.index)", "\(variant)"]).word
      guard mayTry(identity) else { continue }
      experiment = identity
      recorder.monitor.position.standIn = identity
      let obstacle = Obstacle(.objection, subject, at: ReadTarget(node))
      firstObstacle = obstacle
      let course = follow(variant: variant, from: obstacle)
      if course.value != nil, course.run.substitutions.first?.request.target.node == node { return true }
    }
    return false
  }

  private func variantsNeeded(after courses: [Course]) -> Int {
    // So many failures in one initializer come from a loop, where each run is long and one turn like another.
    let most = courses[0].run.substitutions.count > 200 ? 3 : Self.mostVariants
    return min(most, courses.lazy.flatMap(\.run.substitutions).map(\.choiceCount).max() ?? 0)
  }

  /// Runs the initializer until it finishes or cannot go on, with one more stand-in each time.
  private func follow(variant: Int, from first: Obstacle) -> Course {
    obstacles = SmallMap()
    hasObjections = false
    add(first)
    while true {
      let run = RecoveryRun(self, variant: variant)
      runCount += 1
      let course: Course? = recorder.inFrame(of: subject.type, subject.request, run: run) {
        var value: Any?
        do {
          let made = try session.runInitializer(of: subject)
          guard !run.isCutShort else { throw CancellationError() }
          try recorder.noteCaughtFailures(making: made, in: session)
          noteCatches(among: recorder.ownFailures)
          value = made
        } catch {
          let mayGoOn = !run.isCutShort && runCount < Self.mostRuns && !recorder.monitor.isCancelled
          if mayGoOn, learn(from: error, in: run) {
            _ = recorder.log.take(from: recorder.frame.eventStart)
            return nil
          }
        }
        return Course(run: run, events: recorder.log.take(from: recorder.frame.eventStart), value: value)
      }
      guard let course else { continue }
      for substitution in run.substitutions where substitution.obstacle.form == .objection {
        if let choice = substitution.choice { substitution.obstacle.acceptedChoices.insert(choice) }
      }
      return course
    }
  }

  /// Takes the error as a new obstacle, or as the refusal of a stand-in. False if it teaches nothing.
  private func learn(from error: any Error, in run: RecoveryRun) -> Bool {
    let cause = ErrorAttribution(recorder: recorder, session: session).cause(of: error)
    let lastRead = Node(recorder.monitor.position.lastRead)
    let found = recovery.obstacle(causedBy: cause, among: recorder.ownFailures, lastRead: lastRead, in: subject)
    // A container that stands in makes up all that is read from it, so any error of the model's own may be about that.
    if cause.isOwnError,
      let container = run.substitutions.last(where: { [.object, .array].contains($0.site.type.form) })
    {
      return refuse(container)
    }
    guard cause.isOwnError, found?.form != .replacedError else { return found.map(add) ?? false }

    if let refused = run.substitutions.last(where: { $0.request.target == cause.target }) { return refuse(refused) }
    if cause.target != subject.target { return found.map(add) ?? false }
    // The error names no value. A stand-in is to blame, unless the source shows that none is ever checked.
    let filter = ObstacleFilter(subject, in: recovery)
    if let refused = run.substitutions.last(where: { $0.obstacle.form == .objection || filter.mayBeChecked($0) }) {
      if refused.obstacle.form != .objection || refused.request.target == found?.target || found == nil {
        return refuse(refused)
      }
    }
    return found.map(add) ?? false
  }

  /// False if it was known already.
  @discardableResult
  private func add(_ new: Obstacle) -> Bool {
    guard obstacles[new.key] == nil else { return false }
    let obstacle = allObstacles[new.key] ?? new
    allObstacles[new.key] = obstacle
    obstacles[new.key] = obstacle
    if obstacle.form == .objection { hasObjections = true }
    if obstacle.form == .failedRead, obstacle === new, summary?.traits.contains(.mayCatch) != false {
      let site = callSite(of: obstacle.failure.request, as: obstacle.failure.type)
      site.noteEscaped(obstacle.failure.kind)
      trustedSites.append(site)
    }
    return true
  }

  private func refuse(_ substitution: RecoveryRun.Substitution) -> Bool {
    substitution.choice.map { substitution.obstacle.refusedChoices.insert($0).inserted } ?? false
  }

  private func noteCatches(among caught: some Sequence<ReadFailure>) {
    for failure in caught where failure.target != subject.target && !failure.isOwnError {
      let site = callSite(of: failure.request, as: failure.type)
      site.noteCaught(failure.kind)
      trustedSites.append(site)
    }
  }

  /// Nil unless the failure is known to end the initializer.
  func obstacle(for failure: ReadFailure) -> Obstacle? {
    let key = ReadKey(failure.target, failure.type)
    if let known = obstacles[key] { return known }
    guard failure.target != subject.target else { return nil }
    let cannotBeCaught = summary?.traits.contains(.mayCatch) == false || failure.kind == .crash
    guard cannotBeCaught || callSite(of: failure.request, as: failure.type).alwaysLetsEscape(failure.kind) else {
      return nil
    }
    add(Obstacle(.failedRead, failure))
    return obstacles[key]
  }

  func callSite(of request: Request, as type: TypeInfo) -> CallSite {
    recovery.callSites.site(of: request, as: type, by: subject.type, at: subject.request.depth)
  }

  /// The stand-in that a variant gives for an obstacle, its number, and how many the model has not refused.
  func chooseStandIn(for obstacle: Obstacle, at site: CallSite, variant: Int) -> (StandIn?, choice: Int?, count: Int) {
    let usual = site.standIns ?? []
    if obstacle.ownStandIns == nil { obstacle.ownStandIns = ownStandIns(for: obstacle, at: site) }
    let own = obstacle.ownStandIns ?? []
    let total = own.count + usual.count
    let count = total - obstacle.refusedChoices.count
    guard count > 0 else { return (nil, nil, 0) }
    // Every variant gives the same stand-in for a later objection, to show whether its fate hangs on the earlier ones.
    let variant = obstacle.form == .objection && obstacle !== firstObstacle ? 0 : variant
    let left = (0..<total).lazy.filter { !obstacle.refusedChoices.contains($0) }
    let choice = obstacle.refusedChoices.isEmpty ? variant % count : Array(left)[variant % count]
    return (choice < own.count ? own[choice] : usual[choice - own.count], choice, count)
  }

  private func ownStandIns(for obstacle: Obstacle, at site: CallSite) -> [StandIn] {
    guard obstacle.form != .objection else { return [] }
    guard site.standIns?.isEmpty == false else {
      // Nothing of the type could be found or invented, but its own recovery may finish with a value.
      return supply.make(at: site, source: "repaired") {
        recovery.repairedValue(of: obstacle.failure).map { [$0] } ?? []
      }
    }
    guard summary?.traits.contains(.isHandWritten) != false else { return [] }
    return supply.intendedValue(at: obstacle.target, for: site).map { [$0] } ?? []
  }
}

extension Session {
  /// Runs again the initializer that a read ran, in the recorder's current frame.
  func runInitializer(of read: ReadFailure) throws -> Any {
    func run<Value: Decodable>(_ type: Value.Type) throws -> Any { try value(type, read.type, read.request) }
    guard let type = read.type.decodable else { throw CancellationError() }
    return try run(type)
  }
}
