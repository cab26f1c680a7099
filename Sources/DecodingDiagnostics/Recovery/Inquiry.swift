import JSONDocument

/// Watches a decode. Every read throws just as it would under `JSONDecoder`, and the inquiry notes it.
/// When an initializer ends, its failed reads were either swallowed or are the cause of its error.
final class Inquiry {
  /// One running `init(from:)`.
  struct Frame {
    var plan: Plan?
    var site: Site = Site(.root)
    var depth: Int = 0
    /// Where this frame's part of each stack begins.
    var failureStart: Int = 0
    var entryStart: Int = 0
    var keptStart: Int = 0
    /// Set while the initializer runs again with stand-ins.
    var rerun: Rerun?
  }

  private struct Trapped: Error {}

  /// A value with this many nodes is kept in case its initializer must run again.
  private static var sizeWorthKeeping: Int { 48 }

  let monitor: Monitor
  let usesStandIns: Bool
  let bannedStandIns: Set<UInt64>
  private let casualties: [Int: Monitor.Casualty]
  /// By type and then by node, how costly each casualty was.
  private var troubles: [Int: [Int: Int]] = [:]
  let marks: Storage<Mark>

  @exclusivity(unchecked) var frame: Frame = Frame()
  @exclusivity(unchecked) var failures: [Failure] = []
  @exclusivity(unchecked) var entries: [Entry] = []
  @exclusivity(unchecked) var kept: [(key: ReadKey, outcome: Outcome)] = []
  @exclusivity(unchecked) private var rerunCount: Int = 0
  /// An endless loop is an error even if what encloses it would catch one.
  var hangs: [Node] = []

  /// The integer that was last rounded, and those that were also read without loss.
  var lastInexact: Int = -1
  var exactlyRead: Set<Node> = []
  private var detective: Detective?

  /// The node whose value the caller wants to see, or -1.
  private let watched: Int
  private(set) var watchedValue: Any?

  init(nodeCount: Int, usesStandIns: Bool, monitor: Monitor, watched: Node?) {
    self.watched = watched?.index ?? -1
    let casualties = monitor.casualties[monitor.attempt] ?? []
    self.monitor = monitor
    self.usesStandIns = usesStandIns && casualties.count { $0.standIn != 0 } < 24
    self.casualties = Dictionary(casualties.filter { $0.standIn == 0 }.map { ($0.frame, $0) }) { first, _ in first }
    bannedStandIns = Set(casualties.map(\.standIn))
    marks = Storage(zeroes: nodeCount)
  }

  deinit { marks.release() }

  /// Notes a read that cannot fail. False if it must take the long way, to be given a stand-in.
  @inline(__always)
  func admitPlainRead(_ type: Int, _ request: Request) -> Bool {
    if request.site.node.index == watched || request.site.node.index == lastInexact { return false }
    if let rerun = frame.rerun, !rerun.admitPlainRead(type, request) { return false }
    monitor.lastRead = request.site.node.index
    markRead(request, type: type, flags: .consumed)
    return true
  }

  @inline(__always)
  func markRead(_ request: Request, type: Int, flags: Mark) {
    guard request.site.exists else { return }
    var mark = marks[request.site.node.index].union(flags)
    if request.isOptional { mark.insert(.optional) }
    mark.type = type
    marks[request.site.node.index] = mark
  }

  func read<Value: Decodable>(_ plan: Plan, _ request: Request, in session: Session, _ decode: () throws -> Value)
    throws -> Value
  {
    guard !monitor.isCancelled else { throw CancellationError() }
    monitor.lastRead = request.site.node.index
    if let rerun = frame.rerun { return try rerun.read(plan, request) { attempt(plan, request, in: session, decode) } }
    let (start, reruns) = (entries.count, rerunCount)
    switch attempt(plan, request, in: session, decode) {
    case .value(let value):
      // A second run of this initializer should repeat nothing that is slow, or that may change shared state.
      if usesStandIns, plan.form.runsCode, frame.plan?.form == .model,
        rerunCount > reruns || plan.readsUserInfo || plan.usesGlobals
          || session.document.end(of: request.site.node).index - request.site.node.index >= Self.sizeWorthKeeping
      {
        kept.append((ReadKey(request.site, plan), .value(value, groupEntries(from: start))))
      }
      return value
    case .failure(let failure):
      failures.append(failure)
      throw failure.error
    }
  }

  func nearMiss(for name: Name, in object: Node, _ session: Session) -> Node? {
    // The search reads nothing, so in a vast object it would look like a model that hangs.
    guard session.document.childCount(of: object) <= 1_000 else { return nil }
    if detective == nil { detective = Detective(session: session, marks: marks) }
    return detective?.nearMiss(for: name, in: object)?.member
  }

  /// Folds the newest entries into one, and returns them.
  func groupEntries(from start: Int) -> [Entry] {
    let group = takeEntries(from: start)
    if !group.isEmpty { entries.append(.group(group)) }
    return group
  }

  func takeEntries(from start: Int) -> [Entry] {
    guard entries.count > start else { return [] }
    defer { entries.removeLast(entries.count - start) }
    return Array(entries[start...])
  }

  enum Attempt<Value> {
    case value(Value)
    case failure(Failure)
  }

  @inline(__always)
  private func attempt<Value>(_ plan: Plan, _ request: Request, in session: Session, _ decode: () throws -> Value)
    -> Attempt<Value>
  {
    guard plan.form.runsCode, request.site.exists || request.route == .direct else {
      do {
        let value = try decode()
        markRead(request, type: plan.number, flags: .consumed)
        if request.site.node.index == watched { watchedValue = value }
        if request.site.node.index == lastInexact, plan.form.holdsIntegersExactly {
          exactlyRead.insert(request.site.node)
        }
        return .value(value)
      } catch {
        return .failure(refusal(error, plan, request))
      }
    }
    let (outer, index) = (frame, request.site.node.index)
    let before = marks[index]
    if _slowPath(!casualties.isEmpty), let origin = knownTrouble(plan, at: index) {
      return .failure(Failure(request, plan: plan, asker: outer.plan, error: Trapped(), kind: .crash, origin: origin))
    }
    frame = Frame(
      plan: plan, site: request.site, depth: request.depth, failureStart: failures.count, entryStart: entries.count,
      keptStart: kept.count)
    monitor.frame = index
    defer {
      if failures.count > frame.failureStart { failures.removeLast(failures.count - frame.failureStart) }
      if kept.count > frame.keptStart { kept.removeLast(kept.count - frame.keptStart) }
      frame = outer
      monitor.frame = outer.site.node.index
    }
    do {
      let value = try decode()
      if failures.count > frame.failureStart { settleSwallowedFailures(making: value, in: session) }
      // A type that reads nothing, as used to skip an element, leaves the value as lost as it was.
      if plan.form != .model || marks[index].wasUsed {
        markRead(request, type: plan.number, flags: .consumed)
      } else if before.type == 0 {
        markRead(request, type: plan.number, flags: [])
      }
      if index == watched, request.site.exists { watchedValue = value }
      return .value(value)
    } catch {
      let failure = conclude(error, plan, request, asker: outer.plan, in: session) { _ = try decode() }
      if index == watched, request.site.exists { watchedValue = nil }
      if request.site.exists {
        marks[index] = marks[index].subtracting([.opened, .consumed]).union(before.intersection(.consumed))
        if !before.contains(.consumed) { markRead(request, type: plan.number, flags: []) }
      }
      return .failure(failure)
    }
  }

  /// Each casualty costs a new process, so a type that has caused many is not run again.
  private func knownTrouble(_ plan: Plan, at index: Int) -> Failure.Origin? {
    guard let casualty = casualties[index] else {
      return troubles[plan.number, default: [:]].values.reduce(0, +) >= 10 ? .skipped : nil
    }
    troubles[plan.number, default: [:]][index] = casualty.isHang ? 10 : 1
    return .casualty(casualty)
  }

  @inline(never)
  func refusal(_ error: any Error, _ plan: Plan, _ request: Request) -> Failure {
    monitor.failureCount += 1
    if request.site.exists, marks[request.site.node.index].type == 0 { markRead(request, type: plan.number, flags: []) }
    return Failure(request, plan: plan, asker: frame.plan, error: error, kind: error.findingKind, origin: .decoder)
  }

  /// Explains the error that ended the current frame, and looks for more behind it.
  @inline(never)
  private func conclude(
    _ error: any Error, _ plan: Plan, _ request: Request, asker: Plan?, in session: Session, again: () throws -> Void
  ) -> Failure {
    monitor.failureCount += 1
    if plan.form == .elements, failures.count > frame.failureStart {
      let first = failures[frame.failureStart]
      let failure = Failure(request, plan: plan, asker: asker, error: first.error, kind: first.kind, origin: nil)
      failure.entries = takeEntries(from: frame.entryStart) + failures[frame.failureStart...].map(Entry.failure)
      return failure
    }
    let cause = cause(of: error, in: session)
    let failure = Failure(request, plan: plan, asker: asker, error: error, kind: cause.kind, origin: nil)
    failure.entries = takeEntries(from: frame.entryStart)
    let abandoned = abandonedAttempt(before: cause, in: session)
    var isFinished = false
    if cause.site != frame.site {
      if usesStandIns, !monitor.isCancelled {
        rerunCount += 1
        isFinished = Exploration(self, session, first: cause).run(again, into: &failure.entries)
      }
      if !isFinished { failure.entries.append(.unchecked(frame.site.node, plan)) }
    }
    failure.entries.insert(.failure(cause), at: 0)
    if let abandoned { failure.entries.append(.abandoned(abandoned)) }
    if !isFinished, request.site.exists { marks[request.site.node.index].insert(.unfinished) }
    return failure
  }

  func open(
    _ kind: Kind, _ request: Request, keyType: (any CodingKey.Type)?, in session: Session, _ check: () throws -> Void
  ) throws -> Invention? {
    let node = request.site.node
    monitor.lastRead = node.index
    frame.rerun?.noteOpening(request)
    do {
      try check()
    } catch {
      let failure = refusal(error, session.plans.plan(for: kind == .object ? [String: Any].self : [Any].self), request)
      if let rerun = frame.rerun { return try rerun.container(after: failure) }
      failures.append(failure)
      throw error
    }
    marks[node.index].formUnion(keyType == nil || keyType == EntryKey.self ? .opened : [.opened, .keyed])
    // The model tried one reading of this object, as in `try? A(from: decoder)`, and now tries another.
    if failures.count > frame.failureStart, let last = failures.last, last.request.depth > request.depth,
      session.document.subtree(node, contains: last.site.node), isOfAnotherType(last, in: session)
    {
      last.isSuperseded = true
    }
    return nil
  }
}
