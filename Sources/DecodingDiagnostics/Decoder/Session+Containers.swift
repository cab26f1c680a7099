import JSONDocument

extension Session {
  @inline(__always)
  func keyedContainer<Key: CodingKey>(_ type: Key.Type, _ request: Request) throws -> KeyedDecodingContainer<Key> {
    if let placeholder = try open(.object, request, keyType: type) { return placeholder.container(keyedBy: type) }
    return KeyedDecodingContainer(
      KeyedContainer<Key>(session: self, object: request.target.node, depth: request.depth &+ 1))
  }

  func unkeyedContainer(_ request: Request) throws -> any UnkeyedDecodingContainer {
    if let placeholder = try open(.array, request, keyType: nil) { return placeholder.unkeyedContainer() }
    return UnkeyedContainer(session: self, array: request.target.node, depth: request.depth &+ 1)
  }

  /// Checks that a container can be opened. Recovery may answer with a stand-in for one that cannot.
  @inline(__always)
  func open(_ kind: Kind, _ request: Request, keyType: (any CodingKey.Type)?) throws -> PlaceholderDecoder? {
    if request.route == .keyed { levels[request.depth].keyType = request.keyType }
    if let recorder {
      return try recorder.open(kind, request, keyType: keyType, in: self) { try check(kind, request, keyType: keyType) }
    }
    if let tracer {
      try tracer.follow(keyType.map { .keyedContainer($0) } ?? .unkeyedContainer, request) {
        try check(kind, request, keyType: keyType)
      }
    } else {
      try check(kind, request, keyType: keyType)
    }
    return nil
  }

  @inline(__always)
  private func check(_ kind: Kind, _ request: Request, keyType: (any CodingKey.Type)?) throws {
    guard _fastPath(self.kind(at: request.target) == kind) else {
      let wanted: Any.Type = kind == .object ? [String: Any].self : [Any].self
      throw request.target.exists || request.route == .direct
        ? errors.unexpectedKind(at: request.target, wanting: wanted) : errors.absence(request, wanting: wanted)
    }
    guard let keyType else { return }
    levels[request.depth &+ 1].keyType = keyType
    if keyType != EntryKey.self { try nameMembers(of: request.target.node, depth: request.depth) }
  }

  func isNull(_ request: Request) throws -> Bool {
    guard request.target.exists || request.route == .direct else {
      let error = errors.absence(request, wanting: Never.self)
      tracer?.record(.decodeNil, request, error: error)
      guard let recorder else { throw error }
      return try recorder.read(types.info(for: Bool.self), request, in: self) { () throws -> Bool in throw error }
    }
    let isNull = kind(at: request.target) == .null
    recorder?.notePeek(at: request.target, consumes: isNull)
    tracer?.record(.decodeNil, request, result: "\(isNull)")
    return isNull
  }

  func contains(_ request: Request) -> Bool {
    recorder?.notePeek(at: request.target, consumes: false)
    if !request.target.exists { recorder?.noteAbsence(nil, request) }
    tracer?.record(.contains, request, result: "\(request.target.exists)")
    return request.target.exists
  }

  func superDecoder(_ request: Request) -> any Decoder {
    if request.route == .keyed { levels[request.depth].keyType = request.keyType }
    recorder?.notePeek(at: request.target, consumes: false)
    tracer?.record(
      .superDecoder, request, result: request.target.exists ? nil : "a decoder for null, as the key is absent")
    return decoder(for: request)
  }
}
