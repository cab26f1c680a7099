import JSONDocument

/// Rebuilds coding paths from the document, in the key types that the model used. A decode stores none.
struct CodingPaths {
  let session: Session

  func path(to target: ReadTarget) -> [any CodingKey] {
    let document = session.document
    var depth = 0
    var node = target.node
    while node != session.top, let parent = document.parent(of: node) {
      node = parent
      depth += 1
    }
    var path: [any CodingKey] = []
    path.reserveCapacity(depth + 1)
    if let name = target.missingName { path.append(key(session.names.string(name), depth: depth + 1)) }
    if let ordinal = target.missingOrdinal { path.append(PathKey(index: ordinal)) }
    node = target.node
    while depth > 0, let (parent, ordinal) = document.position(of: node) {
      path.append(document.hasKey(node) ? key(name(of: node, depth: depth), depth: depth) : PathKey(index: ordinal))
      node = parent
      depth -= 1
    }
    path.reverse()
    return path
  }

  func key(_ name: String, depth: Int) -> any CodingKey {
    let type = session.levels[depth].keyType
    if type == EntryKey.self, session.settings.convertsKeys { return PathKey(stringValue: name) }
    if let key = type?.init(stringValue: name), key.stringValue == name { return key }
    return PathKey(stringValue: name)
  }

  private func name(of member: Node, depth: Int) -> String {
    let name = session.memberNames[member.index]
    let isAsSpelled = name == .none || session.levels[depth].keyType == EntryKey.self
    return isAsSpelled ? session.document.key(of: member) ?? "" : session.names.string(name)
  }
}
