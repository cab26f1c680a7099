import JSONDocument

extension Session {
  /// Above this many members, a look-up that misses the cursor uses a dictionary.
  private static var largeObjectSize: Int { 96 }

  /// Names the members of an object under the key strategy. The first of two equal names wins.
  func nameMembers(of object: Node, depth: Int) throws {
    let end = document.end(of: object)
    if case .custom(let convert) = settings.keys {
      // The closure may decode too, so names are stamped only after it has run for every key.
      let path = paths.path(to: ReadTarget(object))
      for member in document.children(of: object) {
        memberNames[member.index] = names.name(convert(path + [PathKey(stringValue: try key(of: member))]).stringValue)
      }
      openingCount &+= 1
      for member in document.children(of: object) { claim(memberNames[member.index], for: member) }
    } else {
      openingCount &+= 1
      var member = object.next
      while member < end {
        let spelled =
          try document.plainKeyRange(of: member).map { names.name(document.text[$0]) } ?? names.name(key(of: member))
        let converted = names.records[Int(spelled.number)].converted
        claim(_fastPath(converted != .none) ? converted : convert(spelled), for: member)
        member = document.end(of: member)
      }
    }
    levels[depth &+ 1].cursor = object.next
  }

  @inline(__always)
  private func claim(_ name: Name, for member: Node) {
    let isTaken = names.records[Int(name.number)].stamp == openingCount
    names.records[Int(name.number)].stamp = openingCount
    memberNames[member.index] = isTaken ? .none : name
    if _slowPath(isTaken) { recorder?.log.add(.duplicate(member)) }
  }

  @inline(never)
  private func convert(_ spelled: Name) -> Name {
    var converted = spelled
    switch settings.keys {
    case .snakeCase: converted = names.name(FoundationReader.camelCase(names.string(spelled)))
    case .renamed(let rename): converted = names.name(rename(names.string(spelled)))
    case .unchanged, .custom: break
    }
    names.records[Int(spelled.number)].converted = converted
    return converted
  }

  /// A member's key, unconverted.
  @inline(__always)
  func key(of member: Node) throws -> String {
    if let range = document.plainKeyRange(of: member) { return document.text.string(range) }
    return try irregularKey(of: member)
  }

  private func irregularKey(of member: Node) throws -> String {
    guard let token = document.keyToken(of: member), token.spelling == .odd else {
      return document.key(of: member) ?? ""
    }
    if let key = FoundationReader.key(token: document.text[token.range], json5: document.dialect.allowsJSON5) {
      return key
    }
    throw errors.unreadable(member, isKey: true)
  }

  /// Where a key leads in an object whose members are named and lie at `depth`.
  func target(of key: String, in object: Node, depth: Int) -> ReadTarget {
    let end = document.end(of: object)
    var member = levels[depth].cursor
    if member <= object || member >= end { member = object.next }
    let name = names.name(key, likely: member < end ? memberNames[member.index] : .none)
    let count = document.childCount(of: object)
    for step in 0..<count {
      let following = document.end(of: member)
      if memberNames[member.index] == name {
        levels[depth].cursor = following
        return ReadTarget(member)
      }
      if _slowPath(step == 2 && count > Self.largeObjectSize) { return target(of: name, inLarge: object) }
      member = following < end ? following : object.next
    }
    return ReadTarget(missing: name, in: object)
  }

  private func target(of name: Name, inLarge object: Node) -> ReadTarget {
    if largeObjects[object] == nil {
      largeObjects[object] = Dictionary(document.children(of: object).map { (memberNames[$0.index], $0) }) { first, _ in
        first
      }
    }
    return largeObjects[object]?[name].map(ReadTarget.init) ?? ReadTarget(missing: name, in: object)
  }

  /// The name of the member, or of the one that is missing.
  func name(at target: ReadTarget) -> Name { target.missingName ?? memberNames[target.node.index] }

  /// The index of the element, or of the one that is missing.
  func ordinal(at target: ReadTarget) -> Int {
    target.missingOrdinal ?? document.position(of: target.node)?.ordinal ?? 0
  }

  /// The object or array that holds the value, or lacks it.
  func container(of target: ReadTarget) -> Node? { target.exists ? document.parent(of: target.node) : target.node }

  /// The type whose `CodingKeys` were used. Only this shows that another type's `init(from:)` was called directly.
  func keyOwner(of request: Request) -> String? { request.keyType.flatMap { types.info(for: $0).keyOwner } }

  /// Whether the keys are data, as in a dictionary: any text makes one, and the model takes them from `allKeys`.
  func hasFreeKeys(_ request: Request, asker: TypeInfo?) -> Bool {
    asker?.listsKeys == true && request.keyType.map { !types.info(for: $0).reflection.isEnum } == true
  }

  /// The members that a keyed container can reach, with their names.
  func namedMembers(of object: Node, where test: (Node) -> Bool = { _ in true }) -> [(member: Node, name: String)] {
    document.children(of: object).compactMap {
      memberNames[$0.index] == .none || !test($0) ? nil : ($0, names.string(memberNames[$0.index]))
    }
  }
}
