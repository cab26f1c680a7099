import JSONDocument

/// The crashes of earlier attempts at a diagnosis, so that this one can step round them.
struct CrashHistory {
  /// Thrown in place of running an initializer that is known to crash.
  struct Crashed: Error {}

  private struct Frame: Hashable {
    let node: Int
    let type: Int
    let phase: Monitor.Phase
  }

  /// Each crash costs a new process, so a type that has caused this many is not run again. A hang counts as all.
  private static var patience: Int { 10 }

  /// The stand-ins that the model has crashed on.
  let bannedStandIns: Set<UInt64>
  private var crashes: [Frame: ModelCrash] = [:]
  /// By type, the nodes at which it has been stepped round.
  private var crashedNodes: [Int: Set<Int>] = [:]
  private var abandonedTypes: Set<Int> = []

  init(_ history: [ModelCrash]) {
    bannedStandIns = Set(history.map(\.position.standIn)).subtracting([0])
    for crash in history where crash.position.standIn == 0 {
      let position = crash.position
      // A `try!` on a value that was stepped round crashes too, and the first crash is the one to tell of.
      let inner = crashes.values.first { $0.position.frame == position.lastRead && $0.position.frame != position.frame }
      crashes[Frame(node: position.frame, type: position.frameType, phase: position.phase)] = inner ?? crash
    }
  }

  var isEmpty: Bool { crashes.isEmpty }

  /// Why the initializer of `type` must not be run on this node; nil if it may be.
  mutating func obstacle(to type: TypeInfo, at node: Node, in phase: Monitor.Phase) -> ReadFailure.Origin? {
    guard let crash = crashes[Frame(node: node.index, type: type.number, phase: phase)] else {
      return phase == .recovery && abandonedTypes.contains(type.number) ? .skipped : nil
    }
    crashedNodes[type.number, default: []].insert(node.index)
    if crash.isHang || crashedNodes[type.number, default: []].count >= Self.patience {
      abandonedTypes.insert(type.number)
    }
    return .crash(crash)
  }
}
