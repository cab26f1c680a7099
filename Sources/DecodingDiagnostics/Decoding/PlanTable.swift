import CodascopeBasics
import JSONDocument

/// A session's plans, found by type without the cost of `Dictionary`'s hashing.
struct PlanTable {
  /// These have fixed numbers, so the quickest reads can note their type without a look-up.
  enum Common: Int, CaseIterable {
    case string = 1
    case bool, int, double

    fileprivate var type: Any.Type { [String.self, Bool.self, Int.self, Double.self][rawValue - 1] }
  }

  private struct Slot: BitwiseCopyable {
    let type: ObjectIdentifier?
    let plan: Unmanaged<Plan>?
    let isModel: Bool
  }

  var hints: SourceHints = SourceHints()
  private(set) var all: [Plan] = []
  private var slots: Storage<Slot> = Storage(zeroes: 64)

  func release() { slots.release() }

  mutating func addCommonPlans() {
    for common in Common.allCases { _ = plan(for: common.type) }
  }

  @inline(__always)
  mutating func plan(for type: Any.Type) -> Plan {
    let slot = slot(for: ObjectIdentifier(type))
    return slots[slot].plan?.takeUnretainedValue() ?? insert(type)
  }

  /// Whether the type has been met before, and decodes itself.
  @inline(__always)
  func isKnownModel(_ type: Any.Type) -> Bool { slots[slot(for: ObjectIdentifier(type))].isModel }

  @inline(__always)
  private func slot(for type: ObjectIdentifier) -> Int {
    var slot =
      Int(truncatingIfNeeded: (UInt64(UInt(bitPattern: type)) &* 0x9E37_79B9_7F4A_7C15) &>> 40) & (slots.count &- 1)
    while let found = slots[slot].type, found != type { slot = (slot &+ 1) & (slots.count &- 1) }
    return slot
  }

  @inline(never)
  private mutating func insert(_ type: Any.Type) -> Plan {
    let plan = Plan(type, number: all.count + 1)
    if !hints.statefulTypes.isEmpty || !hints.branches.isEmpty, case let name = String(plan.name.prefix { $0 != "<" }) {
      (plan.usesGlobals, plan.branches) = (hints.statefulTypes.contains(name), hints.branches[name])
    }
    all.append(plan)
    let isCrowded = all.count * 2 > slots.count
    if isCrowded {
      slots.release()
      slots = Storage(zeroes: slots.count * 4)
    }
    for plan in isCrowded ? all[...] : all.suffix(1) {
      slots[slot(for: ObjectIdentifier(plan.type))] = Slot(
        type: ObjectIdentifier(plan.type), plan: .passUnretained(plan), isModel: plan.form == .model)
    }
    return plan
  }
}
