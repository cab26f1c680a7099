/// Unmanaged Realm objects, which decode as those of realm-swift 20 do.
///
/// A `@Persisted` optional may be absent, and no other property may. Null for one that is not optional is a type
/// mismatch, where a plain property would have `valueNotFound`.
enum RealmStandIn {
  static let text: String = """
    import Foundation

    class Object: NSObject {
      class func primaryKey() -> String? { nil }
      class func ignoredProperties() -> [String] { [] }
      class func indexedProperties() -> [String] { [] }
    }
    class EmbeddedObject: NSObject {}
    protocol PersistableEnum: RawRepresentable, CaseIterable {}
    protocol RealmEnum: RawRepresentable {}
    protocol RealmEmptyValue { init() }
    @propertyWrapper struct Persisted<Value> {
      private var value: Value?
      var wrappedValue: Value {
        mutating get {
          if let value { return value }
          let made = Self.defaultValue()
          value = made
          return made
        }
        set { value = newValue }
      }
      init() {}
      init(wrappedValue: Value) { value = wrappedValue }
      init(primaryKey: Bool) {}
      init(indexed: Bool) {}
      init(wrappedValue: Value, primaryKey: Bool) { value = wrappedValue }
      init(wrappedValue: Value, indexed: Bool) { value = wrappedValue }
      init(originProperty: String) {}
      private static func defaultValue() -> Value {
        if let type = Value.self as? any ExpressibleByNilLiteral.Type { return type.init(nilLiteral: ()) as! Value }
        if let type = Value.self as? any RealmEmptyValue.Type { return type.init() as! Value }
        let plain: [Any] = ["", 0, 0.0, Float(0), Int64(0), Int32(0), Int16(0), Int8(0), false, Date(), Data(), UUID()]
        guard let value = plain.first(where: { type(of: $0) == Value.self }) as? Value else {
          codascopeStop(\(StubWriter.realm))
        }
        return value
      }
    }
    extension Persisted: Decodable where Value: Decodable {
      init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        if container.decodeNil(), !(Value.self is any ExpressibleByNilLiteral.Type) {
          let context = DecodingError.Context(codingPath: decoder.codingPath, debugDescription: "Realm takes no null here.")
          throw DecodingError.typeMismatch(Value.self, context)
        }
        value = try container.decode(Value.self)
      }
    }
    extension Persisted: Encodable where Value: Encodable {
      func encode(to encoder: any Encoder) throws { codascopeStop(\(StubWriter.realm)) }
    }
    extension KeyedDecodingContainer {
      func decode<Value: Decodable>(_ type: Persisted<Value?>.Type, forKey key: Key) throws -> Persisted<Value?> {
        try decodeIfPresent(type, forKey: key) ?? Persisted(wrappedValue: nil)
      }
    }
    \(collection("List"))
    \(collection("MutableSet"))
    struct LinkingObjects<Element>: RealmEmptyValue {
      init() {}
      init(fromType: Element.Type, property: String) {}
    }
    final class Map<Key: Hashable, Value>: RealmEmptyValue {
      private var entries: [Key: Value] = [:]
      init() {}
      subscript(key: Key) -> Value? {
        get { entries[key] }
        set { entries[key] = newValue }
      }
    }
    extension Map: Decodable where Key: Decodable, Value: Decodable {
      convenience init(from decoder: any Decoder) throws {
        self.init()
        entries = try decoder.singleValueContainer().decode([Key: Value].self)
      }
    }
    extension Map: Encodable where Key: Encodable, Value: Encodable {
      func encode(to encoder: any Encoder) throws { try entries.encode(to: encoder) }
    }
    struct ObjectId: Codable, Hashable, RealmEmptyValue {
      struct Invalid: Error, CustomStringConvertible { let description = "an object id is 24 hexadecimal digits" }
      var stringValue = String(UUID().uuidString.filter(\\.isHexDigit).prefix(24))
      init() {}
      init(string: String) throws {
        guard string.utf8.count == 24, string.allSatisfy(\\.isHexDigit) else { throw Invalid() }
        stringValue = string
      }
      init(from decoder: any Decoder) throws { try self.init(string: decoder.singleValueContainer().decode(String.self)) }
      static func generate() -> ObjectId { ObjectId() }
    }
    """

  private static func collection(_ name: String) -> String {
    """
    final class \(name)<Element>: RandomAccessCollection, RealmEmptyValue {
      private var elements: [Element] = []
      var startIndex: Int { 0 }
      var endIndex: Int { elements.count }
      init() {}
      subscript(index: Int) -> Element { elements[index] }
      func append(_ element: Element) { elements.append(element) }
      func append(objectsIn others: some Sequence<Element>) { elements += others }
      func insert(_ element: Element) { elements.append(element) }
      func insert(objectsIn others: some Sequence<Element>) { elements += others }
      func removeAll() { elements = [] }
    }
    extension \(name): Decodable where Element: Decodable {
      convenience init(from decoder: any Decoder) throws {
        self.init()
        elements = try [Element](from: decoder)
      }
    }
    extension \(name): Encodable where Element: Encodable {
      func encode(to encoder: any Encoder) throws { try elements.encode(to: encoder) }
    }
    """
  }
}
