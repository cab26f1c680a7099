import JSONDocument

/// Something in a decode that a check may want to look at.
enum ReadEvent {
  /// An initializer caught this failure and finished. `isWholeAttempt` is set for `try? T(from: decoder)`, where any
  /// failure loses the whole `T`.
  case caught(ReadFailure, isWholeAttempt: Bool)
  case date(Node, seconds: Double)
  /// An optional read found no key.
  case absence(ReadTarget, wanted: TypeInfo?, asker: TypeInfo?)
  /// An integer was rounded to this floating-point type.
  case rounded(Node, TypeInfo)
  /// A member lost to an earlier one with the same name.
  case duplicate(Node)
  case endlessLoop(Node)
  /// Events nest, so that passing them up or dropping them takes constant time.
  case group([ReadEvent])
}

/// The events of the initializers that are running, the innermost last.
struct EventLog {
  private var events: [ReadEvent] = []

  @inline(__always) var count: Int { events.count }

  @inline(__always)
  mutating func add(_ event: ReadEvent) { events.append(event) }

  /// Removes the events from `start` on, and returns them.
  mutating func take(from start: Int) -> [ReadEvent] {
    guard events.count > start else { return [] }
    defer { events.removeLast(events.count - start) }
    return Array(events[start...])
  }

  /// Folds the events from `start` on into one, and returns them.
  mutating func group(from start: Int) -> [ReadEvent] {
    let group = take(from: start)
    if !group.isEmpty { events.append(.group(group)) }
    return group
  }
}

extension [ReadEvent] {
  /// Visits the events in order, with those inside groups.
  func forEachEvent(_ visit: (ReadEvent) -> Void) {
    for event in self {
      if case .group(let events) = event { events.forEachEvent(visit) } else { visit(event) }
    }
  }
}
