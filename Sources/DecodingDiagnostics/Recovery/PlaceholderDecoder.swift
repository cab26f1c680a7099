import Foundation

/// A decoder that answers every request with a made-up value. Each variant gives different answers.
struct PlaceholderDecoder: Decoder, SingleValueDecodingContainer {
  /// For each of the commonest checks in initializers, one of these passes.
  private static let texts: [String] = [
    "", "1", "2", "2001-01-01T00:00:00Z", "2024-06-01T12:00:00Z", "2001-01-01", "2024-06-01", "https://a@example.com",
    "https://b@example.org", "2024-06-01T12:00:00", "2024-06-01 12:00:00", "2024-06-01T12:00:00.000Z",
  ]
  private static let integers: [Int] = [0, 1, 2, 10, 20, 100, 200, 2_000, 2_024, 1_700_000_000, -1, 5]
  static var variantCount: Int { texts.count }

  private struct GaveUp: Error {}

  /// Bounds the tries at one value, which would otherwise multiply with each level of nested types.
  private final class Budget {
    var triesLeft: Int = 400
  }

  private let variant: Int
  let userInfo: [CodingUserInfoKey: Any]
  /// The texts that a type's initializer compares values with.
  private let literals: (Any.Type) -> [String]
  private let budget: Budget = Budget()
  private var depth: Int = 0
  /// The answer to every request for a string, in place of the variant's.
  private var text: String?
  /// An enum with payloads wants exactly one key.
  private var isEnum: Bool = false

  init(variant: Int, userInfo: [CodingUserInfoKey: Any], literals: @escaping (Any.Type) -> [String]) {
    self.variant = variant
    self.userInfo = userInfo
    self.literals = literals
  }

  var codingPath: [any CodingKey] { [] }
  private var bit: Int { variant % 2 }
  /// Deeper down all is empty or nil, which ends recursive types.
  private var isSparse: Bool { bit == 0 || depth > 2 }

  private var deeper: PlaceholderDecoder {
    var deeper = self
    deeper.depth += 1
    deeper.isEnum = false
    return deeper
  }

  func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedDecodingContainer<Key> {
    KeyedDecodingContainer(Keyed<Key>(source: self))
  }

  func unkeyedContainer() -> any UnkeyedDecodingContainer { Unkeyed(source: self) }
  func singleValueContainer() -> any SingleValueDecodingContainer { self }
  func decodeNil() -> Bool { isSparse }

  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    if let value = builtIn(type) as? Value { return value }
    let reflection = Reflection(type)
    if !reflection.cases.isEmpty, let value = reflection.cases[variant % reflection.cases.count] as? Value {
      return value
    }
    guard depth < 12 else { throw GaveUp() }
    var source = deeper
    source.isEnum = reflection.isEnum
    source.text = nil
    if let value = try? Value(from: source) { return value }
    // A type with a discriminator accepts only the texts that its source names.
    for literal in literals(type) where budget.triesLeft > 0 {
      budget.triesLeft -= 1
      source.text = literal
      if let value = try? Value(from: source) { return value }
    }
    throw GaveUp()
  }

  private func builtIn(_ type: Any.Type) -> Any? {
    switch type {
    case is String.Type: text ?? Self.texts[variant]
    case is Bool.Type: bit == 1
    case let integer as any FixedWidthInteger.Type: integer.init(clamping: Self.integers[variant])
    case let float as any BinaryFloatingPoint.Type: float.init(bit)
    case is Decimal.Type: Decimal(bit)
    case is Date.Type: Date(timeIntervalSinceReferenceDate: Double(bit) * 8e8)
    case is Data.Type: Data(count: bit)
    case is URL.Type: URL(string: "https://example.com/\(bit)")
    case is UUID.Type: UUID(uuidString: "00000000-0000-0000-0000-00000000000\(bit)")
    default: nil
    }
  }

  private struct Keyed<Key: CodingKey>: KeyedDecodingContainerProtocol {
    let source: PlaceholderDecoder

    var codingPath: [any CodingKey] { [] }
    var allKeys: [Key] {
      let keys = source.isEnum ? Reflection(Key.self).cases.compactMap { $0 as? Key } : []
      return keys.isEmpty ? [] : [keys[source.variant % keys.count]]
    }

    func contains(_ key: Key) -> Bool { true }
    func decodeNil(forKey key: Key) -> Bool { source.isSparse }
    func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value { try source.decode(type) }

    func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key) -> KeyedDecodingContainer<
      Nested
    > {
      source.deeper.container(keyedBy: type)
    }

    func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedDecodingContainer { source.deeper.unkeyedContainer() }
    func superDecoder() -> any Decoder { source.deeper }
    func superDecoder(forKey key: Key) -> any Decoder { source.deeper }
  }

  /// Answers past its end too, for models that read a fixed number of elements.
  private struct Unkeyed: UnkeyedDecodingContainer {
    let source: PlaceholderDecoder
    var currentIndex: Int = 0

    var codingPath: [any CodingKey] { [] }
    var count: Int? { source.isSparse ? 0 : 2 }
    var isAtEnd: Bool { currentIndex >= count ?? 0 }

    private mutating func next() throws -> PlaceholderDecoder {
      currentIndex += 1
      guard currentIndex < 64 else { throw GaveUp() }
      return source.deeper
    }

    func decodeNil() -> Bool { false }
    mutating func decode<Value: Decodable>(_ type: Value.Type) throws -> Value { try next().decode(type) }

    mutating func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type) throws -> KeyedDecodingContainer<Nested>
    {
      try next().container(keyedBy: type)
    }

    mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer { try next().unkeyedContainer() }
    mutating func superDecoder() throws -> any Decoder { try next() }
  }
}
