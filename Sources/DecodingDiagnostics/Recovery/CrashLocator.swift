import JSONDocument

/// Finds the value that made an initializer trap, where an experiment can show it.
///
/// The initializer is run again with a stand-in for one of its values at a time, the last read first. If it then reads
/// just as far and finishes, that value was the cause. An experiment that traps too ends the process; the next attempt
/// finds it banned, and goes on to the next.
struct CrashLocator {
  /// Each experiment that traps means decoding the document again.
  private static var largestDocument: Int { 2 << 20 }
  private static var mostTraps: Int { 24 }

  /// By type, the key that was last shown to be the cause. The next trap of that type probably has the same.
  private var lastCulprits: [Int: String] = [:]
  private var trapCount: Int = 0

  /// Nil if no experiment shows a value.
  mutating func culprit(of crash: ModelCrash, in failure: ReadFailure, recovery: Recovery) -> Node? {
    let document = recovery.session.document
    let top = failure.target.node
    let lastRead = Node(crash.position.lastRead)
    guard !crash.isHang, crash.position.frame == top.index else { return nil }
    guard document.kind(of: top).isContainer else { return top }
    guard lastRead != top, document.text.count <= Self.largestDocument else { return nil }

    let members = document.children(of: top).prefix(100).filter { $0 != lastRead }
    var suspects = [lastRead] + members.filter { $0 < lastRead }.reversed() + members.filter { $0 > lastRead }
    if let key = lastCulprits[failure.type.number],
      let place = suspects.firstIndex(where: { document.key(of: $0) == key })
    {
      suspects.insert(suspects.remove(at: place), at: 0)
    }
    let recorder = recovery.recorder
    for suspect in suspects {
      recorder.usage[lastRead] = []
      let search = RecoverySearch(failure, in: recovery)
      let finishes = search.finishes(replacing: suspect) { identity in
        // Every attempt counts the same traps in the same order, and so gives up at the same experiment.
        guard recorder.crashes.bannedStandIns.contains(identity) else { return trapCount < Self.mostTraps }
        trapCount += 1
        return false
      }
      // A stand-in that leads the initializer another way, as one for a discriminator does, shows nothing.
      guard finishes, suspect == lastRead || !recorder.usage[lastRead].isEmpty else { continue }
      lastCulprits[failure.type.number] = document.key(of: suspect)
      return suspect
    }
    return nil
  }
}
