import CodascopeBasics
import JSONDocument

extension Judge {
  struct Census {
    /// How many objects were read as each type.
    var populations: [Int]
    var codingNames: [String: String] = [:]
    var dictionaries: [Int32] = []
  }

  /// One pass over the containers that the model opened. It also reports unread keys.
  mutating func takeCensus() -> Census {
    var census = Census(populations: Array(repeating: 0, count: session.plans.all.count + 1))
    var unread: [Int: Int] = [:]
    // Below an unfinished value, a stand-in may have chosen the type that left a key unread.
    var doubtfulEnd = Node.root
    let (marks, document, converts) = (inquiry.marks, document, session.settings.convertsKeys)
    var isSeen = [Bool](repeating: !converts, count: session.names.records.count)
    for index in 0..<document.nodeCount
    where marks[index].contains(.consumed) && !document.kind(of: Node(index)).isContainer {
      evidence.coverage += 1
    }
    for number in 0..<document.containerCount {
      let object = document.container(numbered: number)
      let mark = marks[object.index]
      guard !mark.isEmpty, document.kind(of: object) == .object else { continue }
      census.populations[mark.type] += 1
      if mark.contains(.unfinished) { doubtfulEnd = max(doubtfulEnd, document.end(of: object)) }
      guard mark.contains(.keyed) else {
        if converts { census.dictionaries.append(Int32(object.index)) }
        continue
      }
      for member in document.children(of: object) {
        let name = session.memberNames[member.index]
        guard name != .none else { continue }
        if !isSeen[Int(name.number)] {
          isSeen[Int(name.number)] = true
          if let key = document.key(of: member), key != session.names.string(name) {
            census.codingNames[key] = session.names.string(name)
          }
        }
        guard marks[member.index].isEmpty, object >= doubtfulEnd else { continue }
        var tag = mark.type << 32 | Int(name.number)
        // Past a thousand, the keys are data rather than fields, and share one note for each type.
        let isOneOfMany = unread.count >= 1_000 && unread[tag] == nil
        if isOneOfMany { tag = mark.type << 32 }
        if let cause = unread[tag] {
          builder.countAgain(cause)
        } else {
          unread[tag] = reportUnread(member, in: object, isOneOfMany: isOneOfMany)
        }
      }
    }
    return census
  }

  private mutating func reportUnread(_ member: Node, in object: Node, isOneOfMany: Bool) -> Int {
    let (owner, key) = (owner(of: member)?.plan.name, document.key(of: member) ?? "")
    var cause = Cause(
      .unreadKey, [.text("\(owner ?? "the model") never reads \(isOneOfMany ? "many more keys" : key.jsonQuoted)")]
    ).about(
      owner: owner, property: nil)
    cause.key = isOneOfMany ? nil : key
    let index = builder.addCause(cause, ownedBy: object)
    builder.add(index, at: member)
    return index
  }
}
