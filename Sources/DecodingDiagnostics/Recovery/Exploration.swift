import JSONDocument

/// Finds the errors behind an initializer's first, by running it again with stand-ins.
///
/// A stand-in must never cause a finding, so the search is made with several different ones, and only what
/// every variant finds is kept. If the model accepts fewer than two stand-ins for a value, that value steers
/// it, and nothing after it is kept.
final class Exploration {
  static var mostVariants: Int { 12 }
  /// Bounds the work on a loop whose failures are swallowed at one turn and escape at another.
  private static var mostRuns: Int { 4_000 }

  /// Where one variant's runs ended.
  private struct Course {
    let rerun: Rerun
    let entries: [Entry]
    let isFinished: Bool
  }

  let inquiry: Inquiry
  let session: Session
  private let first: Failure
  var outcomes: SmallMap<ReadKey, Outcome> = SmallMap()
  /// The failures that this variant has seen escape.
  private(set) var escaping: SmallMap<ReadKey, Failure> = SmallMap()
  /// Whether any of them is the model's own error about a value that was read without one.
  var hasModelErrors: Bool { !modelErrors.isEmpty }
  private var modelErrors: [Site: Failure] = [:]
  private var rejected: [Site: Set<Int>] = [:]
  private var rejectedIntentions: Set<Site> = []
  private var runCount: Int = 0

  var supply: StandInSupply { StandInSupply(session: session, inquiry: inquiry) }

  init(_ inquiry: Inquiry, _ session: Session, first: Failure) {
    self.inquiry = inquiry
    self.session = session
    self.first = first
    for (key, outcome) in inquiry.kept[inquiry.frame.keptStart...] { outcomes[key] = outcome }
    for failure in inquiry.failures[inquiry.frame.failureStart...] {
      outcomes[ReadKey(failure.site, failure.plan)] = .failure(failure)
      if failure !== first, failure.site != inquiry.frame.site { place(of: failure).noteSwallowed(failure.kind) }
    }
  }

  func place(of failure: Failure) -> Place { inquiry.place(of: failure.request, failure.plan, in: session) }

  func choice(at site: Site, among count: Int, variant: Int) -> Int? {
    guard !rejected.isEmpty, let refused = rejected[site] else { return count == 0 ? nil : variant % count }
    let left = (0..<count).filter { !refused.contains($0) }
    return left.isEmpty ? nil : left[variant % left.count]
  }

  func intendedValue(for failure: Failure) -> Any? {
    failure.isOfRead && !rejectedIntentions.contains(failure.site)
      ? supply.intendedValue(at: failure.site, for: failure.plan) : nil
  }

  /// Adds what was found to `entries`. True if the whole initializer could be judged.
  func run(_ initializer: () throws -> Void, into entries: inout [Entry]) -> Bool {
    let standIn = inquiry.monitor.standIn
    defer { (inquiry.frame.rerun, inquiry.monitor.standIn) = (nil, standIn) }
    var courses = [follow(variant: 0, initializer)]
    let isRoutine =
      rejected.isEmpty && modelErrors.isEmpty && courses[0].rerun.substitutions.allSatisfy(\.place.isHarmless)
    while !isRoutine, courses.count < variantsNeeded(after: courses) {
      courses.append(follow(variant: courses.count, initializer))
    }

    let main = courses[0]
    let agree = courses.allSatisfy { $0.rerun.signature == main.rerun.signature && $0.isFinished == main.isFinished }
    if !isRoutine {
      for substitution in main.rerun.substitutions {
        substitution.place.noteTrial(wasHarmless: agree && rejected.isEmpty)
      }
    }
    let (found, isWhole) = agreedFailures(of: courses, initializer)
    if agree, isWhole {
      // An attempt at a value is not swallowed if the next attempt at it ends in a throw.
      lazy var thrown = Set(main.rerun.substitutions.map(\.failure.site))
      entries = main.entries.filter { entry in
        guard case .swallowed(let caught) = entry else { return true }
        return !thrown.contains(caught.site)
      }
    }
    entries += found.map(Entry.failure)
    return agree && isWhole && main.isFinished
  }

  private func variantsNeeded(after courses: [Course]) -> Int {
    let counts = courses.lazy.flatMap(\.rerun.substitutions).map {
      ($0.place.standIns?.count ?? 0) - (self.rejected[$0.failure.site]?.count ?? 0)
    }
    // So many failures in one initializer come from a loop, where each run is long and one turn like another.
    return min(courses[0].rerun.substitutions.count > 200 ? 3 : Self.mostVariants, counts.max() ?? 0)
  }

  private func agreedFailures(of courses: [Course], _ initializer: () throws -> Void) -> (
    found: [Failure], isWhole: Bool
  ) {
    let others = courses.dropFirst().map { Set($0.rerun.substitutions.map { ObjectIdentifier($0.failure) }) }
    let isGuess = tookAGuessedBranch(courses[0])
    var (found, isWhole) = ([Failure](), !isGuess)
    var seen: SmallMap<ReadKey, Bool> = SmallMap()
    var deciders = Deciders(session: session, frame: inquiry.frame)
    for substitution in courses[0].rerun.substitutions {
      let failure = substitution.failure
      // One value may be read as several types, each with faults of its own.
      let key = ReadKey(of: failure)
      if failure !== first, seen[key] == nil {
        let holds =
          others.allSatisfy { $0.contains(ObjectIdentifier(failure)) }
          && !deciders.mayDecide(failure)
          && !(isGuess && substitution.suspicion != .none && !failure.site.exists)
          && inquiry.frame.plan.map {
            (isGuess && substitution.suspicion != .none ? .strong : substitution.suspicion).allows(
              failure, asker: $0, in: session)
          } == true
          && (modelErrors[failure.site] !== failure || isIndependent(substitution, courses: courses, initializer))
        if holds { found.append(failure) } else { isWhole = false }
      }
      (seen[key], seen[ReadKey(failure.site, nil)]) = (true, true)
      deciders.add(failure)
      if let refused = rejected[failure.site], (substitution.place.standIns?.count ?? 0) - refused.count < 2 {
        return (found, false)
      }
    }
    return (found, isWhole)
  }

  /// A key that the model has a name for, and the object holds, went unread after a scalar's stand-in: the
  /// real value probably leads another way. So does a `type` field in an enum, which has no properties to
  /// show otherwise.
  private func tookAGuessedBranch(_ course: Course) -> Bool {
    course.rerun.substitutions.prefix(32).contains { substitution in
      guard substitution.place.suspicion != .none, substitution.place.name != nil,
        let keys = substitution.failure.request.keyType,
        let object = session.container(of: substitution.failure.site)
      else { return false }
      if substitution.place.suspicion == .strong, inquiry.frame.plan?.reflection.isEnum == true { return true }
      return course.isFinished
        && session.namedMembers(of: object) { inquiry.marks[$0.index].isEmpty }.contains {
          keys.init(stringValue: $0.name) != nil
        }
    }
  }

  /// Whether the model's objection to a value is about that value alone. If it compares the value with an
  /// earlier stand-in, then what it accepts in the value's place will depend on the variant.
  private func isIndependent(_ substitution: Rerun.Substitution, courses: [Course], _ initializer: () throws -> Void)
    -> Bool
  {
    let site = substitution.failure.site
    guard courses.count >= 2, rejected.keys.allSatisfy({ $0 == site }) else { return false }
    let verdicts = (substitution.place.standIns ?? []).indices.map { choice in
      Set(
        courses.indices.map { variant in
          escaping = SmallMap()
          for earlier in courses[variant].rerun.substitutions { markEscaping(earlier.failure) }
          let rerun = Rerun(self, variant: variant, exception: (site, choice))
          guard let error = attempt(rerun, initializer), !rerun.isCutShort else { return true }
          return ![site, inquiry.frame.site].contains(inquiry.cause(of: error, in: session).site)
        })
    }
    return verdicts.allSatisfy { $0.count == 1 } && verdicts.contains([true])
  }

  /// Runs the initializer until it finishes or cannot go on, with one more stand-in each time.
  private func follow(variant: Int, _ initializer: () throws -> Void) -> Course {
    escaping = SmallMap()
    markEscaping(first)
    if variant == 0, first.isOfRead { place(of: first).noteEscaped(first.kind) }
    while true {
      let rerun = Rerun(self, variant: variant, exception: nil)
      let error = attempt(rerun, initializer)
      if let error, !rerun.isCutShort, runCount < Self.mostRuns, !inquiry.monitor.isCancelled,
        learn(from: error, in: rerun)
      {
        continue
      }
      let isFinished = error == nil && !rerun.isCutShort
      if isFinished { inquiry.settleSwallowedFailures(making: nil, in: session) }
      return Course(rerun: rerun, entries: inquiry.takeEntries(from: inquiry.frame.entryStart), isFinished: isFinished)
    }
  }

  private func attempt(_ rerun: Rerun, _ initializer: () throws -> Void) -> (any Error)? {
    inquiry.failures.removeLast(inquiry.failures.count - inquiry.frame.failureStart)
    inquiry.entries.removeLast(inquiry.entries.count - inquiry.frame.entryStart)
    inquiry.frame.rerun = rerun
    runCount += 1
    do {
      try initializer()
      return nil
    } catch {
      return error
    }
  }

  /// Takes the error as a new failure or as the refusal of a stand-in. False if it teaches nothing.
  private func learn(from error: any Error, in rerun: Rerun) -> Bool {
    let cause = inquiry.cause(of: error, in: session)
    let isAboutChild = cause.site != inquiry.frame.site
    if cause.isOfRead, isAboutChild {
      place(of: cause).noteEscaped(cause.kind)
      markEscaping(cause)
      return true
    }
    let blamed = rerun.substitutions.last { $0.failure.site == cause.site }
    if isAboutChild, blamed == nil {
      guard escaping[ReadKey(cause.site, nil)] == nil else { return false }
      markEscaping(modelErrors[cause.site] ?? cause)
      return true
    }
    guard let blamed = blamed ?? rerun.substitutions.last, let choice = blamed.choice else { return false }
    if rerun.intendedSites.contains(blamed.failure.site) {
      return rejectedIntentions.insert(blamed.failure.site).inserted
    }
    return rejected[blamed.failure.site, default: []].insert(choice).inserted
  }

  private func markEscaping(_ failure: Failure) {
    escaping[ReadKey(of: failure)] = failure
    if !failure.isOfRead { modelErrors[failure.site] = failure }
  }
}
