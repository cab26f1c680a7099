import JSONDocument

// What became of the errors that an initializer caught.
extension Inquiry {
  /// The current initializer has finished, so it caught every error thrown at it. Keeps those whose value
  /// no other read took in.
  func settleSwallowedFailures(making value: Any?, in session: Session) {
    let caught = failures[frame.failureStart...]
    let dropped = value.flatMap { droppedAttempt(among: caught, making: $0, in: session) }
    var lost: [Site: Failure] = dropped.map { [$0.site: $0] } ?? [:]
    for failure in caught {
      if usesStandIns, frame.plan?.form == .model, failure.site != frame.site {
        place(of: failure.request, failure.plan, in: session).noteSwallowed(failure.kind)
      }
      guard !failure.isSuperseded, dropped == nil || !isOfAnotherType(failure, in: session) else { continue }
      if failure.site.missingName != nil { noteAbsence(failure.plan, failure.request) }
      guard session.kind(at: failure.site) != .null, !marks[failure.site.node.index].wasUsed else { continue }
      // Of several attempts at one value, the one with the fewest faults came nearest.
      if lost[failure.site].map({ failure.distance < $0.distance }) ?? true { lost[failure.site] = failure }
    }
    entries += lost.values.map(Entry.swallowed)
    entries += caught.filter { $0.kind == .crash && lost[$0.site] !== $0 }.map(Entry.swallowed)
  }

  /// Whether the read was made by another type's `init(from:)`, called directly.
  func isOfAnotherType(_ failure: Failure, in session: Session) -> Bool {
    guard let owner = session.keyOwner(of: failure.request), let asker = frame.plan else { return false }
    return owner != asker.name
  }

  /// In `try? T(from: decoder)` even a missing key loses the whole value. That looks just like a default for
  /// the key, until the result shows that no `T` came of it.
  private func droppedAttempt(among caught: ArraySlice<Failure>, making value: Any, in session: Session) -> Failure? {
    guard let last = caught.last, !last.isSuperseded, caught.allSatisfy({ isOfAnotherType($0, in: session) }),
      let owner = session.keyOwner(of: last.request), Self.showsNo(owner, in: value)
    else { return nil }
    return caught.reversed().prefix(8).first { $0.site.exists && isOfAnotherType($0, in: session) } ?? last
  }

  private static func showsNo(_ owner: String, in value: Any) -> Bool {
    let mirror = Mirror(reflecting: value)
    if mirror.displayStyle == .enum { return mirror.children.allSatisfy { $0.value is any Error } }
    // Beside other properties, it is an optional part of the object, whose keys may well be absent.
    let children = mirror.children.filter { !($0.value is any Error) }
    guard children.count == 1, let child = children.first?.value else { return false }
    let (name, inner) = (TypeName.sugared(type(of: child)), Mirror(reflecting: child).children.first)
    return name == owner + "?" && inner == nil || name.hasPrefix("Result<\(owner),") && inner?.label == "failure"
  }

  /// An attempt that got further than the error which ended the initializer, and was caught just before it.
  func abandonedAttempt(before cause: Failure, in session: Session) -> Failure? {
    failures[frame.failureStart...].reversed().prefix(4).first { failure in
      failure !== cause && session.kind(at: failure.site) != .null
        && !marks[failure.site.node.index].contains(.consumed)
        && (failure.distance != .max || failure.site != cause.site && failure.site != frame.site)
        && (cause.site == frame.site || cause.site == failure.site || failure.isSuperseded
          || isOfAnotherType(cause, in: session))
    }
  }
}

extension Failure {
  /// How many faults lie inside the value; the most possible if it is the value itself that is wrong.
  fileprivate var distance: Int {
    let inner = entries.count { if case .failure(let failure) = $0 { failure.site != site } else { false } }
    return inner == 0 ? .max : inner
  }
}
