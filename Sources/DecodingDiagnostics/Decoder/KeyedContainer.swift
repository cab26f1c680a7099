import JSONDocument

struct KeyedContainer<Key: CodingKey>: KeyedDecodingContainerProtocol {
  let session: Session
  let object: Node
  /// The depth of the members.
  let depth: Int

  var codingPath: [any CodingKey] { session.paths.path(to: ReadTarget(object)) }

  var allKeys: [Key] {
    session.recorder?.frame.type?.listsKeys = true
    let keys = session.namedMembers(of: object).compactMap { Key(stringValue: $0.name) }
    session.tracer?.record(
      .allKeys, Request(target: ReadTarget(object), depth: depth - 1, route: .direct),
      result: "\(keys.prefix(8).map(\.stringValue))")
    return keys
  }

  @inline(__always)
  private func request(_ name: String) -> Request {
    Request(target: session.target(of: name, in: object, depth: depth), depth: depth, route: .keyed, keyType: Key.self)
  }

  @inline(__always)
  private func optional<Value: Decodable>(_ type: Value.Type, _ key: Key) throws -> Value? {
    try session.readIfPresent(type, request(key.stringValue))
  }

  func contains(_ key: Key) -> Bool { session.contains(request(key.stringValue)) }
  func decodeNil(forKey key: Key) throws -> Bool { try session.isNull(request(key.stringValue)) }

  /// Also serves the protocol's overloads for each primitive type.
  @inline(__always)
  func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
    try session.read(type, request(key.stringValue))
  }

  func decodeIfPresent<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value? {
    try optional(type, key)
  }

  // The standard library's defaults for these look the key up three times, and hide that the read is optional.
  func decodeIfPresent(_ type: String.Type, forKey key: Key) throws -> String? { try optional(type, key) }
  func decodeIfPresent(_ type: Bool.Type, forKey key: Key) throws -> Bool? { try optional(type, key) }
  func decodeIfPresent(_ type: Int.Type, forKey key: Key) throws -> Int? { try optional(type, key) }
  func decodeIfPresent(_ type: Double.Type, forKey key: Key) throws -> Double? { try optional(type, key) }
  func decodeIfPresent(_ type: Float.Type, forKey key: Key) throws -> Float? { try optional(type, key) }
  func decodeIfPresent(_ type: Int8.Type, forKey key: Key) throws -> Int8? { try optional(type, key) }
  func decodeIfPresent(_ type: Int16.Type, forKey key: Key) throws -> Int16? { try optional(type, key) }
  func decodeIfPresent(_ type: Int32.Type, forKey key: Key) throws -> Int32? { try optional(type, key) }
  func decodeIfPresent(_ type: Int64.Type, forKey key: Key) throws -> Int64? { try optional(type, key) }
  func decodeIfPresent(_ type: UInt.Type, forKey key: Key) throws -> UInt? { try optional(type, key) }
  func decodeIfPresent(_ type: UInt8.Type, forKey key: Key) throws -> UInt8? { try optional(type, key) }
  func decodeIfPresent(_ type: UInt16.Type, forKey key: Key) throws -> UInt16? { try optional(type, key) }
  func decodeIfPresent(_ type: UInt32.Type, forKey key: Key) throws -> UInt32? { try optional(type, key) }
  func decodeIfPresent(_ type: UInt64.Type, forKey key: Key) throws -> UInt64? { try optional(type, key) }

  @available(macOS 15, iOS 18, tvOS 18, visionOS 2, *)
  func decode(_ type: Int128.Type, forKey key: Key) throws -> Int128 {
    try session.readAny(type, request(key.stringValue))
  }

  @available(macOS 15, iOS 18, tvOS 18, visionOS 2, *)
  func decode(_ type: UInt128.Type, forKey key: Key) throws -> UInt128 {
    try session.readAny(type, request(key.stringValue))
  }

  func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key) throws -> KeyedDecodingContainer<
    Nested
  > {
    try session.keyedContainer(type, request(key.stringValue))
  }

  func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
    try session.unkeyedContainer(request(key.stringValue))
  }

  func superDecoder() -> any Decoder { session.superDecoder(request("super")) }
  func superDecoder(forKey key: Key) -> any Decoder { session.superDecoder(request(key.stringValue)) }
}
