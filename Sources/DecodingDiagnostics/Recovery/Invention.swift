import Foundation

/// A decoder that answers every request with a made-up value. Each variant gives different answers.
struct Invention: Decoder, SingleValueDecodingContainer {
  /// For each of the commonest checks in initializers, two of these pass.
  private static let texts: [String] = [
    "", "1", "2", "2001-01-01T00:00:00Z", "2024-06-01T12:00:00Z", "2001-01-01", "2024-06-01", "https://a@example.com",
    "https://b@example.org",
  ]
  private static let integers: [Int] = [0, 1, 2, 10, 20, 100, 200, 2_000, 2_024]
  static var variantCount: Int { texts.count }

  private struct GaveUp: Error {}

  let variant: Int
  let userInfo: [CodingUserInfoKey: Any]
  var depth: Int = 0
  /// An enum with payloads wants exactly one key.
  var isEnum: Bool = false

  var codingPath: [any CodingKey] { [] }
  private var bit: Int { variant % 2 }
  /// Deeper down all is empty or nil, which ends recursive types.
  private var isSparse: Bool { bit == 0 || depth > 2 }
  private var deeper: Invention { Invention(variant: variant, userInfo: userInfo, depth: depth + 1) }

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
    return try Value(from: source)
  }

  private func builtIn(_ type: Any.Type) -> Any? {
    switch type {
    case is String.Type: Self.texts[variant]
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
    let source: Invention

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
    let source: Invention
    var currentIndex: Int = 0

    var codingPath: [any CodingKey] { [] }
    var count: Int? { source.isSparse ? 0 : 2 }
    var isAtEnd: Bool { currentIndex >= count ?? 0 }

    private mutating func next() throws -> Invention {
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
