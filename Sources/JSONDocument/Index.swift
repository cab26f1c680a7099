import CodascopeBasics

// The index has one eight-byte `Entry` for each value, in document order, and one `Container` more for
// each array or object. Keys have no entry of their own. For `{"a": [1, 2], "b": null}`:
//
//     node  start  kind    key  gap  payload        container  node  end  parent  ordinal  count
//     0     0      object  0    0    container 0    0          0     5    none    0        2
//     1     1      array   3    2    container 1    1          1     4    0       0        2
//     2     7      number  0    0    length 1
//     3     10     number  0    0    length 1
//     4     14     null    3    2    length 4
//
// A subtree is a run of nodes, so skipping it is one jump to its `end`. Parents and ordinals of scalars
// are not stored: they follow from the nearest container before the node.

@usableFromInline
struct Entry: BitwiseCopyable {
  /// Marks a key that does not fit the entry and is scanned again when needed.
  @inlinable static var irregularKey: Int { 127 }
  @inlinable static var longestGap: Int { 7 }
  /// Marks a scalar whose end is in the table of long scalars.
  @inlinable static var longPayload: Int { 0x1FFFF }
  /// A container's payload counts from the first container in its block of nodes.
  @inlinable static var blockShift: Int { 16 }

  /// The offset of the key, or of the value if there is none.
  @usableFromInline let start: UInt32
  @usableFromInline let bits: UInt32

  @inline(__always)
  init(start: Int, kind: Kind, spelling: Spelling, keyBits: Int, payload: Int) {
    self.start = UInt32(truncatingIfNeeded: start)
    bits = UInt32(
      truncatingIfNeeded: Int(kind.rawValue) | Int(spelling.rawValue) &<< 3 | keyBits &<< 5 | payload &<< 15)
  }

  @inline(__always)
  static func keyBits(length: Int, gap: Int, spelling: Spelling) -> Int {
    spelling == .plain && length < irregularKey && gap <= longestGap ? length | gap &<< 7 : irregularKey
  }

  @inlinable var kind: Kind { unsafeBitCast(UInt8(truncatingIfNeeded: bits & 7), to: Kind.self) }
  @inlinable var spelling: Spelling { unsafeBitCast(UInt8(truncatingIfNeeded: bits &>> 3 & 3), to: Spelling.self) }
  /// With its quotes; zero for no key.
  @inlinable var keyLength: Int { Int(bits &>> 5 & 127) }
  @inlinable var gap: Int { Int(bits &>> 12 & 7) }
  @inlinable var payload: Int { Int(bits &>> 15) }
}

@usableFromInline
struct Container: BitwiseCopyable {
  @usableFromInline var node: UInt32
  /// The first node after the subtree.
  @usableFromInline var end: UInt32
  /// An index among the containers, or -1.
  @usableFromInline var parent: Int32
  @usableFromInline var ordinal: UInt32
  @usableFromInline var count: UInt32
  @usableFromInline var byteEnd: UInt32
}

struct LongScalar: BitwiseCopyable {
  let node: UInt32
  let byteEnd: UInt32
}

@usableFromInline
struct Index {
  @usableFromInline var entries: Storage<Entry>
  @usableFromInline var containers: Storage<Container>
  /// For each block of nodes, the number of containers before it.
  @usableFromInline var blockBases: Storage<UInt32> = Storage(capacity: 4)
  var longScalars: Storage<LongScalar> = Storage(capacity: 1)

  init(expectedSize: Int) {
    // Large blocks cost nothing until used. Small ones come from the heap, which a roomy guess would churn.
    let guess = expectedSize >= 1 << 23 ? expectedSize : expectedSize / 2
    entries = Storage(capacity: guess / 12 + 64)
    containers = Storage(capacity: guess / 40 + 16)
  }

  /// Forgets `node` and all after it.
  mutating func truncate(to node: Int) {
    entries.count = node
    containers.count = (0..<containers.count).partitionPoint { containers[$0].node >= node }
    longScalars.count = (0..<longScalars.count).partitionPoint { longScalars[$0].node >= node }
    blockBases.count = min(blockBases.count, node >> Entry.blockShift + 1)
  }

  func release() {
    entries.release()
    containers.release()
    blockBases.release()
    longScalars.release()
  }
}
