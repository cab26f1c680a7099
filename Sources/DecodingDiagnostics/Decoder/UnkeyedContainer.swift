import JSONDocument

struct UnkeyedContainer: UnkeyedDecodingContainer {
  /// No chain of alternatives is this long, so this many failures on one element mean an endless loop.
  private static var patience: Int { 256 }

  private let session: Session
  private let array: Node
  /// The depth of the elements.
  private let depth: Int
  private let length: Int
  private var element: Node
  private var failures: Int = 0
  private(set) var currentIndex: Int = 0

  init(session: Session, array: Node, depth: Int) {
    self.session = session
    self.array = array
    self.depth = depth
    length = session.document.childCount(of: array)
    element = array.next
  }

  var codingPath: [any CodingKey] { session.paths.path(to: ReadTarget(array)) }
  var count: Int? { length }
  var isAtEnd: Bool { currentIndex >= length }

  @inline(__always)
  private var request: Request {
    Request(
      target: isAtEnd ? ReadTarget(missing: currentIndex, in: array) : ReadTarget(element), depth: depth,
      route: .unkeyed)
  }

  /// Moves on only if the read succeeds.
  @inline(__always)
  private mutating func advancing<Value>(_ read: (Session, Request) throws -> Value) throws -> Value {
    do {
      let value = try read(session, request)
      advance()
      return value
    } catch {
      failures += 1
      if failures >= Self.patience, !isAtEnd { escapeEndlessLoop() }
      throw error
    }
  }

  @inline(__always)
  private mutating func advance() {
    if !isAtEnd { element = session.document.end(of: element) }
    currentIndex = currentIndex + 1
    failures = 0
  }

  /// A plain decode loops for ever, as under `JSONDecoder`. Any other run notes the place and goes on.
  private mutating func escapeEndlessLoop() {
    guard session.recorder != nil || session.tracer != nil || session.isProbeStuck != nil else { return }
    session.recorder?.noteEndlessLoop(at: element)
    session.tracer?.noteHang(request)
    session.isProbeStuck = session.isProbeStuck.map { _ in true }
    advance()
  }

  mutating func decodeNil() throws -> Bool {
    guard try session.isNull(request) else { return false }
    advance()
    return true
  }

  /// Also serves the protocol's overloads for each primitive type.
  @inline(__always)
  mutating func decode<Value: Decodable>(_ type: Value.Type) throws -> Value { try advancing { try $0.read(type, $1) } }

  mutating func decodeIfPresent<Value: Decodable>(_ type: Value.Type) throws -> Value? {
    try advancing { try $0.readIfPresent(type, $1) }
  }

  @available(macOS 15, iOS 18, tvOS 18, visionOS 2, *)
  mutating func decode(_ type: Int128.Type) throws -> Int128 { try advancing { try $0.readAny(type, $1) } }

  @available(macOS 15, iOS 18, tvOS 18, visionOS 2, *)
  mutating func decode(_ type: UInt128.Type) throws -> UInt128 { try advancing { try $0.readAny(type, $1) } }

  mutating func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type) throws -> KeyedDecodingContainer<Nested> {
    try advancing { try $0.keyedContainer(type, $1) }
  }

  mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer {
    try advancing { try $0.unkeyedContainer($1) }
  }

  mutating func superDecoder() throws -> any Decoder {
    try advancing { session, request in
      // Past the end this throws, and under recovery it is noted like any other failed read.
      if !request.target.exists { _ = try session.isNull(request) }
      return session.superDecoder(request)
    }
  }
}
