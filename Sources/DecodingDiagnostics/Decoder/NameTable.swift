import JSONDocument

/// A key's text as a number. Keys that are equal as Swift strings have the same one.
struct Name: Hashable, BitwiseCopyable {
  let number: Int32

  static var none: Name { Name(number: 0) }
}

/// Numbers the keys of a document and of its model, so that each spelling is made into a string and
/// converted once, and look-ups compare integers.
struct NameTable {
  struct Record: BitwiseCopyable {
    fileprivate let head: UInt64
    fileprivate let tail: UInt64
    fileprivate let hash: UInt32
    fileprivate let length: Int32
    fileprivate let offset: Int
    var converted: Name = .none
    /// The opening of an object in which this name was last met.
    var stamp: Int = 0
  }

  /// More names than this are data, each of which is asked for once.
  private static var mostAskedSpellings: Int32 { 4_096 }

  private(set) var records: Storage<Record> = Storage(capacity: 64)
  private var slots: Storage<Int32> = Storage(zeroes: 256)
  private var spellings: Storage<UInt8> = Storage(capacity: 1024)
  /// The first spelling of each name whose canonical bytes differ from it.
  private var originals: [Name: String] = [:]

  /// By number, each name as a model spells it; nil for one that no model has asked for.
  private var askedSpellings: [String?] = []

  init() { records.append(Record(head: 0, tail: 0, hash: 0, length: 0, offset: 0)) }

  func release() {
    records.release()
    slots.release()
    spellings.release()
  }

  func string(_ name: Name) -> String {
    if !originals.isEmpty, let original = originals[name] { return original }
    return String(decoding: bytes(of: records[Int(name.number)]), as: UTF8.self)
  }

  /// The name of a key that a model asks for. Comparing it with the likeliest is quicker than hashing it.
  @inline(__always)
  mutating func name(_ key: String, likely: Name) -> Name {
    if Int(likely.number) < askedSpellings.count, askedSpellings[Int(likely.number)] == key { return likely }
    return name(unexpected: key)
  }

  @inline(never)
  private mutating func name(unexpected key: String) -> Name {
    let name = name(key)
    guard name.number < Self.mostAskedSpellings else { return name }
    while askedSpellings.count <= name.number { askedSpellings.append(nil) }
    if askedSpellings[Int(name.number)] == nil { askedSpellings[Int(name.number)] = key }
    return name
  }

  @inline(__always)
  mutating func name(_ string: String) -> Name {
    var string = string
    return string.withUTF8 { name($0) }
  }

  @inline(__always)
  mutating func name(_ bytes: Bytes) -> Name {
    let print = Fingerprint(bytes)
    return _fastPath(print.isASCII) ? name(canonical: bytes, print) : name(wide: String(decoding: bytes, as: UTF8.self))
  }

  @inline(never)
  private mutating func name(wide string: String) -> Name {
    let count = records.count
    let name = Fingerprint.withCanonicalBytes(of: string) { self.name(canonical: $0, Fingerprint($0)) }
    if records.count > count { originals[name] = string }
    return name
  }

  @inline(__always)
  private mutating func name(canonical bytes: Bytes, _ print: Fingerprint) -> Name {
    var slot = Int(print.hash) & (slots.count &- 1)
    while slots[slot] != 0 {
      let number = slots[slot]
      let record = records[Int(number)]
      if record.head == print.head, record.tail == print.tail, record.length == bytes.count,
        bytes.count <= 16 || self.bytes(of: record).isSame(as: bytes)
      {
        return Name(number: number)
      }
      slot = (slot &+ 1) & (slots.count &- 1)
    }
    return insert(bytes, print, at: slot)
  }

  private func bytes(of record: Record) -> Bytes {
    spellings.bytes(record.offset..<record.offset &+ Int(record.length))
  }

  @inline(never)
  private mutating func insert(_ bytes: Bytes, _ print: Fingerprint, at slot: Int) -> Name {
    let name = Name(number: Int32(records.count))
    records.append(
      Record(head: print.head, tail: print.tail, hash: print.hash, length: Int32(bytes.count), offset: spellings.count))
    spellings.append(contentsOf: bytes)
    slots[slot] = name.number
    guard records.count * 3 > slots.count else { return name }
    slots.release()
    slots = Storage(zeroes: slots.count * 4)
    for number in 1..<records.count {
      var slot = Int(records[number].hash) & (slots.count - 1)
      while slots[slot] != 0 { slot = (slot + 1) & (slots.count - 1) }
      slots[slot] = Int32(number)
    }
    return name
  }
}
