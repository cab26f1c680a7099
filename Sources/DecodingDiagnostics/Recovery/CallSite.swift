import JSONDocument

/// One read in one initializer, such as `Item` asking for `id` as `Int`, over all the values that it runs on.
final class CallSite {
  /// How often something must have held before it is taken for granted.
  private static var escapesForTrust: Int { 8 }
  private static var trialsForTrust: Int { 4 }

  let asker: TypeInfo
  let type: TypeInfo
  /// The key, if it is one of a fixed set.
  let key: String?
  /// Nil until they are first needed.
  var standIns: [StandIn]?
  private var escapes: [Finding.Kind: Int] = [:]
  private var harmlessTrials: Int = 0

  fileprivate init(asker: TypeInfo, type: TypeInfo, key: String?) {
    self.asker = asker
    self.type = type
    self.key = key
  }

  /// Whether an error here can be answered at once, without first seeing it escape. This keeps loops linear.
  func alwaysLetsEscape(_ kind: Finding.Kind) -> Bool { escapes[kind, default: 0] >= Self.escapesForTrust }
  func noteEscaped(_ kind: Finding.Kind) { escapes[kind, default: 0] += 1 }
  func noteCaught(_ kind: Finding.Kind) { escapes[kind] = .min }
  func forgetEscapes() { escapes = [:] }

  /// Whether its value has never changed what was read next, so that one stand-in is enough.
  var isHarmless: Bool { harmlessTrials >= Self.trialsForTrust }
  func noteTrial(wasHarmless: Bool) { harmlessTrials = wasHarmless ? harmlessTrials + 1 : .min }
}

/// The call sites of one diagnosis.
final class CallSiteTable {
  private struct Key: Hashable {
    /// A name's number, or below zero for an element.
    let slot: Int32
    /// The numbers of the asker and of the type, and the read's level.
    let rest: Int
  }

  private let session: Session
  private var sites: [Key: CallSite] = [:]

  init(session: Session) { self.session = session }

  func site(of request: Request, as type: TypeInfo, by asker: TypeInfo, at askerDepth: Int) -> CallSite {
    let name = session.hasFreeKeys(request, asker: asker) ? .none : session.name(at: request.target)
    // The first few elements may be a tuple's fields, each read in its own way.
    let slot = request.route == .unkeyed ? -1 - Int32(min(4, session.ordinal(at: request.target))) : name.number
    let key = Key(slot: slot, rest: asker.number << 40 | type.number << 16 | (request.depth - askerDepth))
    if let site = sites[key] { return site }
    let site = CallSite(asker: asker, type: type, key: slot > 0 ? session.names.string(name) : nil)
    sites[key] = site
    return site
  }
}
