import Foundation
import JSONDocument

/// What one session knows about a Swift type, worked out once.
final class Plan {
  enum Form: UInt8 {
    case string, bool, int, double, float, otherInteger, decimal, url
    /// The requests for a keyed and an unkeyed container.
    case object, array
    case date, data, uuid, elements, model

    /// Whether reading it can run an `init(from:)` or a strategy's closure.
    @inline(__always) var runsCode: Bool { rawValue >= Form.date.rawValue }
  }

  let type: Any.Type
  let number: Int
  let form: Form
  let elements: (any ElementwiseDecodable.Type)?
  /// Texts of errors, which are slow to spell and repeat often.
  var errorTexts: [Kind: String] = [:]
  /// What recovery has learned about the reads of this type's initializer.
  var places: [Place.Key: Place] = [:]

  var readsUserInfo: Bool = false
  var listsKeys: Bool = false
  /// The number of the plan of the type that it wraps, if it is an optional; else its own.
  var wrappedNumber: Int?
  private(set) lazy var subject: Any.Type = (type as? any ConfiguredModel.Type)?.subject ?? type
  private(set) lazy var name: String = TypeName.sugared(subject)
  /// For a `CodingKeys` type, the name of the type that it belongs to.
  private(set) lazy var keyOwner: String? =
    name.hasSuffix(".CodingKeys") ? String(name.dropLast(".CodingKeys".count)) : nil
  private(set) lazy var reflection: Reflection = Reflection(subject)

  init(_ type: Any.Type, number: Int) {
    self.type = type
    self.number = number
    let fixed = Self.fixedForm(of: type)
    let elements = fixed == nil && Reflection.isGenericStruct(type) ? type as? any ElementwiseDecodable.Type : nil
    self.elements = elements?.isElementwise == true ? elements : nil
    form = fixed ?? (self.elements == nil ? .model : .elements)
  }

  private static func fixedForm(of type: Any.Type) -> Form? {
    let identifier = ObjectIdentifier(type)
    return fixedForms.first { $0.type == identifier }?.form
  }

  private static let fixedForms: [(type: ObjectIdentifier, form: Form)] = {
    var integers: [Any.Type] = [
      Int8.self, Int16.self, Int32.self, Int64.self, UInt.self, UInt8.self, UInt16.self, UInt32.self, UInt64.self,
    ]
    if #available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *) { integers += [Int128.self, UInt128.self] }
    let named: [(Any.Type, Form)] = [
      (String.self, .string), (Bool.self, .bool), (Int.self, .int), (Double.self, .double), (Float.self, .float),
      (Decimal.self, .decimal), (URL.self, .url), (Date.self, .date), (Data.self, .data), (UUID.self, .uuid),
      ([String: Any].self, .object), ([Any].self, .array),
    ]
    return (named + integers.map { ($0, .otherInteger) }).map { (ObjectIdentifier($0), $1) }
  }()
}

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
