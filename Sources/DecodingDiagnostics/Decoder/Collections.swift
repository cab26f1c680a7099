import JSONDocument

/// A standard collection, which the session fills itself. That is quicker than its `init(from:)`, and lets
/// a diagnosis go on past a bad element with no stand-in.
protocol ElementwiseDecodable {
  static var isElementwise: Bool { get }
  /// Whether `JSONDecoder` too decodes it without its `init(from:)`.
  static func needsDecodersHelp(_ settings: Settings) -> Bool
  static func decodeElements(_ session: Session, _ request: Request) throws -> Self
}

extension ElementwiseDecodable {
  static var isElementwise: Bool { true }
  static func needsDecodersHelp(_ settings: Settings) -> Bool { false }
}

extension Session {
  /// Runs `body` on each child. When recovery resumes a collection that failed, it starts after the failed child, and
  /// goes on past others that fail.
  @inline(__always)
  fileprivate func forEachChild(of container: Node, _ body: (Node) throws -> Void) throws {
    let failedChild = recorder?.frame.failedChild
    var child = failedChild.map(document.end) ?? container.next
    let end = document.end(of: container)
    while child < end {
      do {
        try body(child)
      } catch {
        guard failedChild != nil, recorder?.monitor.isCancelled == false else { throw error }
      }
      child = document.end(of: child)
    }
  }

  @inline(__always)
  fileprivate func array<Element>(_ request: Request, element: (Request) throws -> Element) throws -> [Element] {
    if recorder != nil || kind(at: request.target) != .array { _ = try open(.array, request.direct, keyType: nil) }
    let count = document.childCount(of: request.target.node)
    guard count > 0 else { return [] }
    var elements: [Element] = []
    elements.reserveCapacity(count)
    try forEachChild(of: request.target.node) {
      elements.append(try element(Request(target: ReadTarget($0), depth: request.depth &+ 1, route: .unkeyed)))
    }
    return elements
  }

  @inline(__always)
  fileprivate func array<Element: Decodable>(of type: Element.Type, _ request: Request) throws -> [Element] {
    try array(request) { try read(type, $0) }
  }

  @inline(__always)
  fileprivate func dictionary<Value: Decodable>(of type: Value.Type, _ request: Request) throws -> [String: Value] {
    _ = try open(.object, request.direct, keyType: EntryKey.self)
    let object = request.target.node
    var result = [String: Value](minimumCapacity: document.childCount(of: object))
    // The keys that are taken, though the result has no value for them.
    var failedKeys: Set<String> = []
    if let failedChild = recorder?.frame.failedChild {
      failedKeys = Set(document.children(of: object).prefix { $0 <= failedChild }.compactMap(document.key))
    }
    if !settings.convertsKeys, document.irregularityCount > 0 || document.dialect.allowsJSON5 {
      for member in document.children(of: object) { _ = try key(of: member) }
    }
    try forEachChild(of: object) { member in
      let entry = Request(target: ReadTarget(member), depth: request.depth &+ 1, route: .keyed, keyType: EntryKey.self)
      let key = try checkingKey(entry) { try self.key(of: member) }
      let isDuplicate = result.index(forKey: key) != nil || failedKeys.contains(key)
      // Under a key strategy `JSONDecoder` decodes losing duplicates too.
      guard !isDuplicate || settings.convertsKeys else { return }
      do {
        let value = try read(type, entry)
        if !isDuplicate { result[key] = value }
      } catch {
        failedKeys.insert(key)
        throw error
      }
    }
    return result
  }

  @inline(__always)
  fileprivate func checkingKey<Key>(_ entry: Request, _ makeKey: () throws -> Key) throws -> Key {
    do {
      return try makeKey()
    } catch {
      recorder?.noteBadKey(error, types.info(for: Key.self), entry)
      throw error
    }
  }
}

extension Request {
  fileprivate var direct: Request { Request(target: target, depth: depth, route: .direct) }
}

extension ElementwiseDecodable {
  static func decodeElements<Value>(as type: Value.Type, _ session: Session, _ request: Request) throws -> Value {
    reinterpret(try decodeElements(session, request))
  }
}

extension Array: ElementwiseDecodable where Element: Decodable {
  static func decodeElements(_ session: Session, _ request: Request) throws -> [Element] {
    // Naming the type has the compiler specialize the loop.
    if Element.self == Double.self { return reinterpret(try session.array(of: Double.self, request)) }
    if Element.self == Int.self { return reinterpret(try session.array(of: Int.self, request)) }
    if Element.self == String.self { return reinterpret(try session.array(of: String.self, request)) }
    if Element.self == [Double].self, session.recorder == nil {
      return reinterpret(try session.array(request) { try session.array(of: Double.self, $0) })
    }
    return try session.array(request) { try session.readAny(Element.self, $0) }
  }
}

extension Set: ElementwiseDecodable where Element: Decodable {
  static func decodeElements(_ session: Session, _ request: Request) throws -> Set<Element> {
    Set(try [Element].decodeElements(session, request))
  }
}

extension Dictionary: ElementwiseDecodable where Key: Decodable, Value: Decodable {
  /// With any other key type a dictionary is an array of keys and values.
  static var isElementwise: Bool {
    guard Key.self != String.self, Key.self != Int.self else { return true }
    guard #available(macOS 12.3, iOS 15.4, tvOS 15.4, *) else { return false }
    return Key.self is any CodingKeyRepresentable.Type
  }

  static func needsDecodersHelp(_ settings: Settings) -> Bool { Key.self == String.self && settings.convertsKeys }

  static func decodeElements(_ session: Session, _ request: Request) throws -> [Key: Value] {
    if Key.self == String.self {
      if Value.self == Int.self { return reinterpret(try session.dictionary(of: Int.self, request)) }
      if Value.self == String.self { return reinterpret(try session.dictionary(of: String.self, request)) }
      return reinterpret(try session.dictionary(of: Value.self, request))
    }
    _ = try session.open(.object, request.direct, keyType: ConvertedEntryKey.self)
    var result: [Key: Value] = [:]
    try session.forEachChild(of: request.target.node) { member in
      let name = session.memberNames[member.index]
      guard name != .none else { return }
      let entry = Request(
        target: ReadTarget(member), depth: request.depth + 1, route: .keyed, keyType: ConvertedEntryKey.self)
      let key = try session.checkingKey(entry) {
        try Self.key(named: session.names.string(name), at: entry.target, in: session)
      }
      result[key] = try session.read(Value.self, entry)
    }
    return result
  }

  private static func key(named name: String, at target: ReadTarget, in session: Session) throws -> Key {
    if Key.self == Int.self {
      if let number = Int(name) { return reinterpret(number) }
      let text = "Expected Int key but found String key instead."
      throw DecodingError.typeMismatch(
        Int.self, .init(codingPath: session.paths.path(to: target), debugDescription: text))
    }
    if #available(macOS 12.3, iOS 15.4, tvOS 15.4, *),
      let type = Key.self as? any CodingKeyRepresentable.Type,
      let key = type.init(codingKey: ConvertedEntryKey(stringValue: name)) as? Key
    {
      return key
    }
    throw session.errors.corrupted(target, "Could not convert key to type \(Key.self)")
  }
}
