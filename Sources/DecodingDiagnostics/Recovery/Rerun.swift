import JSONDocument

struct ReadKey: Hashable {
  let site: Site
  /// A plan's number, or 0 for a read of any type.
  let type: Int

  init(_ site: Site, _ plan: Plan?) { (self.site, type) = (site, plan?.number ?? 0) }

  /// The model's own error is about the value, whatever type it is read as.
  init(of failure: Failure) { self.init(failure.site, failure.isOfRead ? failure.plan : nil) }
}

/// The result of a read, kept so that no child is decoded again for each run of its parent.
enum Outcome {
  case value(Any, [Entry])
  case failure(Failure)
}

/// One further run of a failed initializer, in which the reads known to fail get stand-ins.
final class Rerun {
  /// A stand-in that was handed to the model in place of a failure.
  struct Substitution {
    let failure: Failure
    let place: Place
    /// Its index among the place's stand-ins; nil if there was none to give.
    let choice: Int?
    /// How doubtful the earlier stand-ins of the run make this read.
    let suspicion: Suspicion
  }

  private unowned(unsafe) let exploration: Exploration
  private let variant: Int
  /// For a cross-check: the one site whose stand-in is fixed.
  private let exception: (site: Site, choice: Int)?
  private(set) var substitutions: [Substitution] = []
  /// Where the first stand-in gave way to the value that the document seems to mean.
  private(set) var intendedSites: [Site] = []
  /// A digest of the reads made, to tell whether two runs took the same course.
  private(set) var signature: Int = 0
  /// The run cannot say anything about what follows.
  private(set) var isCutShort: Bool = false
  private var suspicion: Suspicion = .none
  /// In a loop, the element whose stand-in raised the suspicion. The next element starts afresh.
  private var suspiciousElement: Node?
  /// An array whose first element got text as a stand-in. That may be a tag, as in `["trade", 1.5]`.
  private var taggedArray: Node?
  /// The object that the last read got a stand-in from.
  private var justPatched: Node?

  private struct CutShort: Error {}

  init(_ exploration: Exploration, variant: Int, exception: (site: Site, choice: Int)?) {
    self.exploration = exploration
    self.variant = variant
    self.exception = exception
  }

  @inline(__always)
  func sign(_ request: Request, type: Int) {
    signature =
      (signature &* 31 &+ request.site.node.index) &* 1_000_003 &+ type &+ Int(request.site.missingName?.number ?? 0)
      &<< 20
    justPatched = nil
  }

  func admitPlainRead(_ type: Int, _ request: Request) -> Bool {
    guard !exploration.hasModelErrors else { return false }
    sign(request, type: type)
    return true
  }

  /// Opening an object again straight after a stand-in from it is how a `type` field chooses a payload.
  func noteOpening(_ request: Request) {
    if request.site.exists, justPatched == request.site.node { raiseSuspicion(to: .strong, at: request.site.node) }
    sign(request, type: 0)
  }

  @inline(__always)
  func read<Value: Decodable>(_ plan: Plan, _ request: Request, attempt: () -> Inquiry.Attempt<Value>) throws -> Value {
    let (inquiry, key) = (exploration.inquiry, ReadKey(request.site, plan))
    if let failure = try begin(plan, request) { return try standIn(Value.self, for: failure, plan, request) }
    let failure: Failure
    switch exploration.outcomes[key] {
    case .value(let value, let entries):
      if !entries.isEmpty { inquiry.entries.append(.group(entries)) }
      return try cast(value)
    case .failure(let known):
      failure = known
    case nil:
      let start = inquiry.entries.count
      switch attempt() {
      case .value(let value):
        if plan.form.runsCode { exploration.outcomes[key] = .value(value, inquiry.groupEntries(from: start)) }
        return value
      case .failure where substitutions.isEmpty:
        // The real run got past this read, so the model has state that running it again has disturbed.
        isCutShort = true
        throw CutShort()
      case .failure(let new):
        exploration.outcomes[key] = .failure(new)
        failure = new
      }
    }
    try passOnUnlessKnownToEscape(failure)
    return try standIn(Value.self, for: failure, plan, request)
  }

  /// Returns the model's own error about this value, if an earlier run ended in one.
  private func begin(_ plan: Plan, _ request: Request) throws -> Failure? {
    if plan.form.runsCode, request.site.exists, let last = substitutions.last,
      justPatched != nil || suspicion == .strong,
      last.failure.site != request.site,
      exploration.session.document.subtree(request.site.node, contains: last.failure.site.node)
    {
      isCutShort = true
    }
    guard !isCutShort else { throw CutShort() }
    sign(request, type: plan.number)
    return exploration.hasModelErrors ? exploration.escaping[ReadKey(request.site, nil)] : nil
  }

  func container(after new: Failure) throws -> Invention {
    var failure = new
    if case .failure(let known) = exploration.outcomes[ReadKey(new.site, new.plan)] { failure = known }
    exploration.outcomes[ReadKey(new.site, new.plan)] = .failure(failure)
    try passOnUnlessKnownToEscape(failure)
    return try cast(substitute(for: failure, failure.plan, failure.request) { exploration.supply.containers(at: $0) })
  }

  private func passOnUnlessKnownToEscape(_ failure: Failure) throws {
    let key = ReadKey(failure.site, failure.plan)
    if exploration.escaping[key] != nil { return }
    if failure.site != exploration.inquiry.frame.site, exploration.place(of: failure).alwaysLetsEscape(failure.kind) {
      return
    }
    exploration.inquiry.failures.append(failure)
    throw failure.error
  }

  private func standIn<Value: Decodable>(_ type: Value.Type, for failure: Failure, _ plan: Plan, _ request: Request)
    throws -> Value
  {
    try cast(substitute(for: failure, plan, request) { exploration.supply.standIns(type, for: request, at: $0) })
  }

  private func substitute(for failure: Failure, _ plan: Plan, _ request: Request, supply: (Place) -> [Place.StandIn])
    throws -> Any
  {
    let place = exploration.inquiry.place(of: request, plan, in: exploration.session)
    let standIns = place.standIns ?? supply(place)
    place.standIns = standIns
    let choice =
      exception?.site == request.site
      ? exception?.choice : exploration.choice(at: request.site, among: standIns.count, variant: variant)
    let document = exploration.session.document
    if let element = suspiciousElement, !document.subtree(element, contains: request.site.node) {
      (suspicion, suspiciousElement) = (.none, nil)
    }
    let followsTag =
      plan.form != .string && taggedArray.map { document.subtree($0, contains: request.site.node) } == true
    // Reads past the end of a short array have one cause.
    if failure.site.missingOrdinal == nil || substitutions.last?.failure.site.node != failure.site.node || choice == nil
    {
      substitutions.append(
        Substitution(failure: failure, place: place, choice: choice, suspicion: followsTag ? .strong : suspicion))
    }
    // A loop that reads until it is thrown out would never end.
    guard let choice,
      failure.site.missingOrdinal ?? 0 < exploration.session.document.childCount(of: failure.site.node) + 64
    else {
      isCutShort = true
      throw CutShort()
    }
    raiseSuspicion(to: place.suspicion, at: request.site.node)
    justPatched = exploration.session.container(of: request.site)
    if plan.form == .string, request.route == .unkeyed, justPatched?.next == request.site.node {
      taggedArray = justPatched
    }
    exploration.inquiry.monitor.standIn = standIns[choice].identity
    guard choice == 0, place.suspicion != .none, let intended = exploration.intendedValue(for: failure) else {
      return standIns[choice].value
    }
    intendedSites.append(request.site)
    return intended
  }

  private func raiseSuspicion(to level: Suspicion, at node: Node) {
    guard level > suspicion else { return }
    if suspicion == .none {
      let (document, top) = (exploration.session.document, exploration.inquiry.frame.site.node)
      suspiciousElement = sequence(first: node, next: document.parent).prefix { $0 > top }.first {
        !document.hasKey($0)
      }
    }
    suspicion = level
  }

  private func cast<Value>(_ value: Any) throws -> Value {
    guard let value = value as? Value else { throw CutShort() }
    return value
  }
}
