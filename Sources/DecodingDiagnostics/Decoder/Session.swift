import JSONDocument

/// The state that all the decoders and containers of one decode share.
final class Session {
  /// What is remembered for one level of nesting, in place of a stored coding path.
  struct Level: BitwiseCopyable {
    /// The type of the key by which the value at this depth was last asked for.
    var keyType: (any CodingKey.Type)?
    /// Where the next look-up starts. Models mostly ask for keys in the document's order.
    var cursor: Node
  }

  let document: Document
  let settings: Settings
  /// The node at which coding paths start.
  var top: Node = .root
  var configuration: Any?

  @exclusivity(unchecked) var names: NameTable = NameTable()
  @exclusivity(unchecked) var types: TypeTable = TypeTable()
  /// For each member of an opened object, its name after conversion; none for a losing duplicate.
  let memberNames: Storage<Name>
  let levels: Storage<Level>
  @exclusivity(unchecked) var openingCount: Int = 0
  var largeObjects: [Node: [Name: Node]] = [:]
  var missingKeyTexts: [Name: (type: ObjectIdentifier, key: any CodingKey, text: String)] = [:]

  /// Present while findings are collected.
  @exclusivity(unchecked) var recorder: ReadRecorder?
  @exclusivity(unchecked) var tracer: Tracer?
  /// Set while a value is decoded only to serve as a stand-in; true once that decode is stuck.
  var isProbeStuck: Bool?

  init(document: Document, settings: Settings) {
    self.document = document
    self.settings = settings
    memberNames = Storage(zeroes: document.nodeCount)
    levels = Storage(zeroes: min(document.nodeCount, Limit.decodingDepth) + 2)
  }

  deinit {
    memberNames.release()
    levels.release()
    names.release()
    types.release()
  }

  @inline(__always) var scalars: ScalarReader { ScalarReader(session: self) }
  @inline(__always) var errors: DecodingErrors { DecodingErrors(session: self) }
  @inline(__always) var paths: CodingPaths { CodingPaths(session: self) }

  func decodeTop<Value: Decodable>(_ type: Value.Type, at node: Node) throws -> Value {
    top = node
    do {
      return try readAny(type, Request(target: ReadTarget(node), depth: 0, route: .direct))
    } catch let error as UnreadableToken {
      throw error.decodingError
    }
  }

  /// A gap acts as null.
  @inline(__always)
  func kind(at target: ReadTarget) -> Kind { target.exists ? document.kind(of: target.node) : .null }
}
