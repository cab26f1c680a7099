/// The decoder handed to `init(from:)`, and its single-value container. At three words it fits an
/// existential without an allocation.
struct NodeDecoder: Decoder, SingleValueDecodingContainer {
  let session: Session
  let target: ReadTarget
  let depth: Int

  var codingPath: [any CodingKey] { session.paths.path(to: target) }
  var userInfo: [CodingUserInfoKey: Any] {
    session.recorder?.noteUserInfoRead(in: session)
    return session.settings.userInfo
  }

  @inline(__always) private var request: Request { Request(target: target, depth: depth, route: .direct) }

  func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    try session.keyedContainer(type, request)
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer { try session.unkeyedContainer(request) }

  func singleValueContainer() -> any SingleValueDecodingContainer {
    session.tracer?.record(.singleValueContainer, request, result: nil)
    return self
  }

  func decodeNil() -> Bool { (try? session.isNull(request)) ?? true }

  /// Also serves the protocol's overloads for each primitive type.
  @inline(__always)
  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value { try session.read(type, request) }

  @available(macOS 15, iOS 18, tvOS 18, visionOS 2, *)
  func decode(_ type: Int128.Type) throws -> Int128 { try session.readAny(type, request) }

  @available(macOS 15, iOS 18, tvOS 18, visionOS 2, *)
  func decode(_ type: UInt128.Type) throws -> UInt128 { try session.readAny(type, request) }
}
