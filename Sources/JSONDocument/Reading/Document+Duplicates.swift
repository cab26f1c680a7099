extension Document {
  /// Members whose key repeats an earlier one in the same object, in no particular order.
  package func duplicateMembers() -> [Node] {
    var duplicates: [Node] = []
    // An open-addressed set of key hashes. A slot is in use only if it carries the current object's number.
    var slots = Storage<Slot>(zeroes: 0)
    defer { slots.release() }
    for number in 0..<containerCount {
      let record = scanner.index.containers[number]
      let object = Node(Int(record.node))
      guard record.count > 1, kind(of: object) == .object else { continue }
      let size = max(256, 1 &<< (Int.bitWidth &- Int(record.count).leadingZeroBitCount &+ 1))
      if size > slots.count {
        slots.release()
        slots = Storage(zeroes: size)
      }
      let owner = UInt32(truncatingIfNeeded: number &+ 1)
      var member = object.next
      while member.index < record.end {
        let hash = keyHash(of: member)
        var slot = Int(truncatingIfNeeded: hash) & (size &- 1)
        while slots[slot].owner == owner,
          slots[slot].hash != hash || key(of: Node(Int(slots[slot].member))) != key(of: member)
        {
          slot = (slot &+ 1) & (size &- 1)
        }
        if slots[slot].owner == owner {
          duplicates.append(member)
        } else {
          slots[slot] = Slot(owner: owner, hash: hash, member: UInt32(truncatingIfNeeded: member.index))
        }
        member = end(of: member)
      }
    }
    return duplicates
  }

  private struct Slot: BitwiseCopyable {
    let owner: UInt32
    let hash: UInt32
    let member: UInt32
  }

  /// Equal for keys that are equal as Swift strings, however they are spelled.
  @inline(__always)
  private func keyHash(of member: Node) -> UInt32 {
    if let range = plainKeyRange(of: member) {
      let print = Fingerprint(text[range])
      if _fastPath(print.isASCII) { return print.hash }
    }
    return Fingerprint.withCanonicalBytes(of: key(of: member) ?? "") { Fingerprint($0).hash }
  }
}
