import JSONDocument

/// The failed reads of one initializer, and which of them may have lost a value by being caught.
struct CaughtFailures {
  private let failures: ArraySlice<ReadFailure>
  private let asker: TypeInfo?
  private let ownTarget: ReadTarget
  private let session: Session

  init(_ failures: ArraySlice<ReadFailure>, in frame: ReadRecorder.Frame, _ session: Session) {
    self.init(failures, asker: frame.type, at: frame.target, session)
  }

  init(_ failures: ArraySlice<ReadFailure>, asker: TypeInfo?, at target: ReadTarget, _ session: Session) {
    self.failures = failures
    self.asker = asker
    ownTarget = target
    self.session = session
  }

  /// The model tried one reading of an object, as in `try? A(from: decoder)`, if it now opens that object again.
  func noteOpening(_ request: Request) {
    guard let last = failures.last, last.request.depth > request.depth, isOfAnotherType(last),
      session.document.subtree(request.target.node, contains: last.target.node)
    else { return }
    last.isSuperseded = true
  }

  /// For an initializer that has finished with `value`.
  func events(making value: Any) -> [ReadEvent] {
    let dropped = droppedAttempt(making: value)
    let own = failures.filter { !$0.isSuperseded && (dropped == nil || !isOfAnotherType($0)) }
    var events: [ReadEvent] = own.filter { $0.target.missingName != nil && $0.request.route == .keyed }.map {
      .absence($0.target, wanted: $0.type, asker: asker)
    }
    events += Self.nearestAttempts(among: own).map { .caught($0, isWholeAttempt: false) }
    if let dropped { events.append(.caught(dropped, isWholeAttempt: true)) }
    return events
  }

  /// For an initializer that ended with `cause`: the attempt that it had caught just before, and that is the likelier
  /// reason. That is the read which an error of its own replaces, or a first reading that got further than a fallback.
  func attempt(replacedBy cause: ReadFailure, lastRead: Node, usage: NodeUsage) -> ReadFailure? {
    let unused = failures.suffix(16).filter { $0 !== cause && (!$0.target.exists || !usage[$0.target.node].wasUsed) }
    guard cause.isOwnError else {
      let rivals = unused.filter { attempt in
        let isSameValue = attempt.target == cause.target
        let isOtherReading = attempt.isSuperseded || isOfAnotherType(cause)
        return isSameValue ? attempt.rootCause.target != attempt.target : isOtherReading && holdsValue(attempt)
      }
      return Self.nearest(rivals).flatMap { $0.target == cause.target && $0.reach <= cause.reach ? nil : $0 }
    }
    let named = unused.filter { $0.target == cause.target && cause.target != ownTarget }
    let direct = unused.filter { $0.isSuperseded || $0 === failures.last && isOfAnotherType($0) }
    let justRead = unused.filter { $0.target == failures.last?.target && $0.target.node == lastRead }
    let lost = cause.target == ownTarget ? unused.filter(holdsValue) : []
    let candidates = [named, direct, justRead, lost.suffix(1)].first { !$0.isEmpty } ?? []
    return direct.count > 1 && named.isEmpty ? direct.last(where: holdsValue) ?? direct.last : Self.nearest(candidates)
  }

  private func holdsValue(_ failure: ReadFailure) -> Bool { session.kind(at: failure.target) != .null }

  /// Whether the read was made by another type's `init(from:)`, called directly.
  private func isOfAnotherType(_ failure: ReadFailure) -> Bool {
    guard let owner = session.keyOwner(of: failure.request), let asker else { return false }
    return owner != asker.name
  }

  /// Of several attempts at one value, the first of those that got furthest.
  private static func nearest(_ attempts: [ReadFailure]) -> ReadFailure? {
    attempts.reduce(nil) { best, attempt in best.map { attempt.reach > $0.reach ? attempt : $0 } ?? attempt }
  }

  /// The nearest attempt at each value, in the order of the reads.
  private static func nearestAttempts(among attempts: [ReadFailure]) -> [ReadFailure] {
    var nearest: [ReadFailure] = []
    var places: SmallMap<ReadTarget, Int> = SmallMap()
    for attempt in attempts where attempt.target.exists {
      if let place = places[attempt.target] {
        if attempt.reach > nearest[place].reach { nearest[place] = attempt }
      } else {
        places[attempt.target] = nearest.count
        nearest.append(attempt)
      }
    }
    return nearest
  }

  /// In `try? T(from: decoder)` even a missing key loses the whole value. That looks just like a default for
  /// the key, until the result shows that no `T` came of it.
  private func droppedAttempt(making value: Any) -> ReadFailure? {
    guard let last = failures.last, !last.isSuperseded, failures.allSatisfy(isOfAnotherType),
      let owner = session.keyOwner(of: last.request), Self.showsNo(owner, in: value)
    else { return nil }
    return failures.suffix(8).last { $0.target.exists } ?? last
  }

  private static func showsNo(_ owner: String, in value: Any) -> Bool {
    let mirror = Mirror(reflecting: value)
    if mirror.displayStyle == .enum { return mirror.children.allSatisfy { $0.value is any Error } }
    // Beside other properties, it is an optional part of the object, whose keys may well be absent.
    let children = mirror.children.filter { !($0.value is any Error) }
    guard children.count == 1, let child = children.first?.value else { return false }
    let name = TypeName.sugared(type(of: child))
    let content = Mirror(reflecting: child).children.first
    return name == owner + "?" && content == nil || name.hasPrefix("Result<\(owner),") && content?.label == "failure"
  }
}

extension ReadFailure {
  /// How far it got: first by the reads that succeeded, then by whether it got inside its value at all.
  fileprivate var reach: Int { progress * 2 + (rootCause.target == target ? 0 : 1) }
}
