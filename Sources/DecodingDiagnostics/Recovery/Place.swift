import JSONDocument

/// One read in one initializer, such as `Item` asking for `id` as `Int`, over all the values it runs on.
final class Place {
  struct Key: Hashable {
    private let packed: Int

    init(slot: Int, depth: Int, type: Int) { packed = slot &<< 32 | depth &<< 22 | type }
  }

  struct StandIn {
    let value: Any
    /// Names the place and the stand-in's source in a way that lasts from one process to the next.
    let identity: UInt64
  }

  /// How often something must have held before it is taken for granted.
  private static var escapesForTrust: Int { 8 }
  private static var trialsForTrust: Int { 4 }

  /// The session owns its plans, and a recursive type's plan owns this.
  unowned let plan: Plan
  /// The key, if it is one of a fixed set.
  let name: String?
  var standIns: [StandIn]?
  /// How likely this read is to choose what the initializer reads next, judged from names and types.
  var suspicion: Suspicion = .none
  private var escapes: [Finding.Kind: Int] = [:]
  private var harmlessTrials: Int = 0

  init(plan: Plan, name: String?) {
    self.plan = plan
    self.name = name
  }

  /// Whether an error here can be answered at once, without first seeing it escape. This keeps loops linear.
  func alwaysLetsEscape(_ kind: Finding.Kind) -> Bool { escapes[kind, default: 0] >= Self.escapesForTrust }
  func noteEscaped(_ kind: Finding.Kind) { escapes[kind, default: 0] += 1 }
  func noteSwallowed(_ kind: Finding.Kind) { escapes[kind] = .min }

  /// Whether its value has never changed what was read next, so that one stand-in is enough.
  var isHarmless: Bool { harmlessTrials >= Self.trialsForTrust }
  func noteTrial(wasHarmless: Bool) { harmlessTrials = wasHarmless ? harmlessTrials + 1 : .min }
}

extension Inquiry {
  func place(of request: Request, _ plan: Plan, in session: Session) -> Place {
    guard let asker = frame.plan else { return Place(plan: plan, name: nil) }
    let site = request.site
    var name = site.missingName ?? (site.exists ? session.memberNames[site.node.index] : .none)
    if session.hasFreeKeys(request, asker: asker) { name = .none }
    var slot = Int(name.number)
    if request.route == .unkeyed {
      // The first few elements may be a tuple's fields, each read in its own way.
      slot = -1 - min(4, session.ordinal(at: site))
    }
    let key = Place.Key(slot: slot, depth: request.depth - frame.depth, type: plan.number)
    if let place = asker.places[key] { return place }
    let place = Place(plan: plan, name: slot > 0 ? session.names.string(name) : nil)
    place.suspicion = Suspicion(
      place, asker: asker, keys: request.keyType.map { session.plans.plan(for: $0) },
      isOwnMember: request.depth == frame.depth + 1)
    asker.places[key] = place
    return place
  }
}
