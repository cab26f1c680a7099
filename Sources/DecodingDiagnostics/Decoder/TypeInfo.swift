import CodascopeBasics
import Foundation
import JSONDocument

/// What one session knows about a Swift type, worked out once.
final class TypeInfo {
  enum Form: UInt8 {
    case string, bool, int, double, float, otherInteger, decimal, url
    /// The requests for a keyed and an unkeyed container.
    case object, array
    case date, data, uuid, elements, model

    /// Whether reading it can run an `init(from:)` or a strategy's closure.
    @inline(__always) var runsCode: Bool { rawValue >= Form.date.rawValue }
    var holdsIntegersExactly: Bool { self == .int || self == .otherInteger || self == .decimal }
  }

  let type: Any.Type
  let number: Int
  let form: Form
  let elements: (any ElementwiseDecodable.Type)?
  /// Texts of errors, which are slow to spell and repeat often.
  var errorTexts: [Kind: String] = [:]
  /// Whether its initializer has been seen to ask for `userInfo`, or for `allKeys`.
  var readsUserInfo: Bool = false
  var listsKeys: Bool = false
  /// Whether its source reaches a mutable global.
  var usesGlobals: Bool = false
  /// Nil until `SinglePass` has decided.
  var isCoveredBySinglePass: Bool?
  /// The number of the type that it wraps, if it is an optional; else its own.
  var wrappedNumber: Int?
  private(set) lazy var subject: Any.Type = (type as? any ConfiguredModel.Type)?.subject ?? type
  private(set) lazy var name: String = TypeName.sugared(subject)
  /// As `SourceHints` call it.
  private(set) lazy var declaredName: String = TypeName.declared(subject)
  /// For a `CodingKeys` type, the name of the type that it belongs to.
  private(set) lazy var keyOwner: String? =
    name.hasSuffix(".CodingKeys") ? String(name.dropLast(".CodingKeys".count)) : nil
  private(set) lazy var decodable: (any Decodable.Type)? = type as? any Decodable.Type
  private(set) lazy var reflection: Reflection = Reflection(subject)

  init(_ type: Any.Type, number: Int) {
    self.type = type
    self.number = number
    let fixed = Self.fixedForm(of: type)
    let elements = fixed == nil && Reflection.isGenericStruct(type) ? type as? any ElementwiseDecodable.Type : nil
    self.elements = elements?.isElementwise == true ? elements : nil
    form = fixed ?? (self.elements == nil ? .model : .elements)
  }

  /// The text or number that `text` spells, if this is such a type.
  func scalar(spelled text: String) -> Any? {
    switch form {
    case .string: text
    case .int: Int(text)
    case .otherInteger, .double, .float: (type as? any LosslessStringConvertible.Type)?.init(text)
    default: nil
    }
  }

  private static func fixedForm(of type: Any.Type) -> Form? {
    let identifier = ObjectIdentifier(type)
    return fixedForms.first { $0.type == identifier }?.form
  }

  private static let fixedForms: [(type: ObjectIdentifier, form: Form)] = {
    var integers: [Any.Type] = [
      Int8.self, Int16.self, Int32.self, Int64.self, UInt.self, UInt8.self, UInt16.self, UInt32.self, UInt64.self,
    ]
    if #available(macOS 15, iOS 18, tvOS 18, visionOS 2, *) { integers += [Int128.self, UInt128.self] }
    let named: [(Any.Type, Form)] = [
      (String.self, .string), (Bool.self, .bool), (Int.self, .int), (Double.self, .double), (Float.self, .float),
      (Decimal.self, .decimal), (URL.self, .url), (Date.self, .date), (Data.self, .data), (UUID.self, .uuid),
      ([String: Any].self, .object), ([Any].self, .array),
    ]
    return (named + integers.map { ($0, .otherInteger) }).map { (ObjectIdentifier($0), $1) }
  }()
}

extension TypeInfo {
  func unwrappingOptional(in session: Session) -> TypeInfo {
    if let known = wrappedNumber { return session.types.all[known - 1] }
    let wrapped = (type as? any OptionalType.Type).map { session.types.info(for: $0.wrapped) } ?? self
    wrappedNumber = wrapped.number
    return wrapped
  }
}

protocol OptionalType {
  static var wrapped: Any.Type { get }
}

extension Optional: OptionalType {
  static var wrapped: Any.Type { Wrapped.self }
}
