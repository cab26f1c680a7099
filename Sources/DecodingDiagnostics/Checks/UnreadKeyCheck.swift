import JSONDocument

/// The model never asks for this key.
struct UnreadKey: Problem {
  let subject: Subject
  /// Nil stands for very many, which are data rather than fields.
  let fileKey: String?
}

struct UnreadKeyCheck: Check {
  private struct Signature: Hashable {
    let type: Int
    let name: Name
  }

  private static var mostNotes: Int { 1_000 }

  func run(on decode: RecordedDecode, into collector: inout FindingCollector) {
    let document = decode.document
    let usage = decode.usage
    var groups: [Signature: Int] = [:]
    // Below an unfinished value, a stand-in may have chosen the type that left a key unread.
    var doubtfulEnd = Node.root
    for number in 0..<document.containerCount {
      let object = document.container(numbered: number)
      let flags = usage[object]
      guard !flags.isEmpty, document.kind(of: object) == .object else { continue }
      if flags.contains(.unfinished) { doubtfulEnd = max(doubtfulEnd, document.end(of: object)) }
      guard flags.contains(.keyed), object >= doubtfulEnd else { continue }
      for member in document.children(of: object) where usage[member].isEmpty {
        var signature = Signature(type: flags.type, name: decode.session.memberNames[member.index])
        guard signature.name != .none else { continue }
        if groups.count >= Self.mostNotes, groups[signature] == nil {
          signature = Signature(type: flags.type, name: .none)
        }
        if let group = groups[signature] {
          collector.countAgain(group)
          continue
        }
        let subject = Subject(owner: decode.owner(of: member)?.type.name)
        let fileKey = signature.name == .none ? nil : document.key(of: member)
        let group = collector.addGroup(FindingGroup(UnreadKey(subject: subject, fileKey: fileKey)))
        groups[signature] = group
        collector.add(toGroup: group, at: member)
      }
    }
  }
}
