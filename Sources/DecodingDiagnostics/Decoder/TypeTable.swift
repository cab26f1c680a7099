import CodascopeBasics
import JSONDocument

/// What a session knows about each type, found without the cost of `Dictionary`'s hashing.
struct TypeTable {
  /// These have fixed numbers, so the quickest reads can note their type without a look-up.
  enum Common: Int, CaseIterable {
    case string = 1
    case bool, int, double

    fileprivate var type: Any.Type { [String.self, Bool.self, Int.self, Double.self][rawValue - 1] }
  }

  private struct Slot: BitwiseCopyable {
    let type: ObjectIdentifier?
    let info: Unmanaged<TypeInfo>?
    let isModel: Bool
  }

  /// The declared names of the types that reach a mutable global.
  var statefulTypes: Set<String> = []
  private(set) var all: [TypeInfo] = []
  private var slots: Storage<Slot> = Storage(zeroes: 64)

  func release() { slots.release() }

  mutating func addCommonTypes() {
    for common in Common.allCases { _ = info(for: common.type) }
  }

  @inline(__always)
  mutating func info(for type: Any.Type) -> TypeInfo {
    let slot = slot(for: ObjectIdentifier(type))
    return slots[slot].info?.takeUnretainedValue() ?? insert(type)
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
  private mutating func insert(_ type: Any.Type) -> TypeInfo {
    let info = TypeInfo(type, number: all.count + 1)
    info.usesGlobals = !statefulTypes.isEmpty && statefulTypes.contains(info.declaredName)
    all.append(info)
    let isCrowded = all.count * 2 > slots.count
    if isCrowded {
      slots.release()
      slots = Storage(zeroes: slots.count * 4)
    }
    for info in isCrowded ? all[...] : all.suffix(1) {
      slots[slot(for: ObjectIdentifier(info.type))] = Slot(
        type: ObjectIdentifier(info.type), info: .passUnretained(info), isModel: info.form == .model)
    }
    return info
  }
}
