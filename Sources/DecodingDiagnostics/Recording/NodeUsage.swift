import JSONDocument

/// What became of each node of a document, over all the runs of one diagnosis.
final class NodeUsage {
  /// Which objects are alike: those that one type's initializer opens with one key type, at one level.
  struct Reader: Hashable, BitwiseCopyable {
    let keyType: ObjectIdentifier
    let asker: Int16
    /// How far the object lies below the asker's own value.
    let level: Int16

    init(keyType: any CodingKey.Type, asker: TypeInfo?, level: Int) {
      self.keyType = ObjectIdentifier(keyType)
      self.asker = Int16(truncatingIfNeeded: asker?.number ?? 0)
      self.level = Int16(truncatingIfNeeded: level)
    }
  }

  private struct Opening: BitwiseCopyable {
    let reader: Reader
    let object: Int32
  }

  let flags: Storage<ReadFlags>
  /// The integers that were rounded by one read, and taken exactly by another.
  var exactlyRead: Set<Node> = []
  @exclusivity(unchecked) private var openings: Storage<Opening> = Storage(capacity: 64)

  init(nodeCount: Int) { flags = Storage(zeroes: nodeCount) }

  deinit {
    flags.release()
    openings.release()
  }

  @inline(__always)
  subscript(node: Node) -> ReadFlags {
    get { flags[node.index] }
    set { flags[node.index] = newValue }
  }

  @inline(__always)
  func noteRead(_ request: Request, type: Int, adding added: ReadFlags) {
    guard request.target.exists else { return }
    var new = self[request.target.node].union(added)
    if request.isOptional { new.insert(.optional) }
    new.type = type
    self[request.target.node] = new
  }

  @inline(__always)
  func noteOpening(of object: Node, by reader: Reader) {
    openings.append(Opening(reader: reader, object: Int32(truncatingIfNeeded: object.index)))
  }

  /// How many different objects each of these readers has opened.
  func objectCounts(for readers: Set<Reader>) -> [Reader: Int] {
    guard !readers.isEmpty else { return [:] }
    let keyTypes = Array(Set(readers.map(\.keyType)))
    var objects: [Reader: Set<Int32>] = [:]
    for index in 0..<openings.count {
      let opening = openings[index]
      guard keyTypes.contains(opening.reader.keyType) else { continue }
      objects[opening.reader, default: []].insert(opening.object)
    }
    return objects.mapValues(\.count)
  }
}
