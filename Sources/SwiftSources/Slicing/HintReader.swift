import CodascopeBasics

/// Reads from a slice what a diagnosis needs in order to make no false finding.
struct HintReader {
  let catalog: Catalog
  let selection: Selection

  var hints: SourceHints {
    var hints = SourceHints()
    (hints.statefulTypes, hints.literals) = (statefulTypes, literals)
    return hints
  }

  private var literals: [String: [String]] {
    var literals: [String: [String]] = [:]
    for type in selection.instantiatedTypes where catalog.isDecodable(type) {
      let members = catalog.lineage(of: type).filter { $0.declaration != nil }.flatMap(catalog.members(of:))
        .filter { selection.items[$0] != nil }.map { catalog[$0] }
      guard members.contains(where: \.isDecodingInitializer) else { continue }
      var seen: Set<String> = []
      let found = members.filter(\.isDecodingInitializer) + members.filter { !$0.isEncodingFunction }
      literals[catalog.name(of: type)] = found.flatMap(\.literals).filter { seen.insert($0).inserted }
    }
    return literals.filter { !$1.isEmpty }
  }

  private var statefulTypes: Set<String> {
    let kept = selection.items.keys.filter { catalog.files[$0.file].role != .builtIn }
    let state = Set(kept.filter(isMutableGlobal))
    guard !state.isEmpty else { return [] }
    var users: [String: Set<ItemID>] = [:]
    for id in kept where !catalog[id].kind.hasMembers && !catalog[id].isEncodingFunction {
      for reference in catalog[id].headerReferences.references + catalog[id].bodyReferences.references {
        for name in reference.path { users[name, default: []].insert(id) }
      }
    }
    // Any type's initializer is called `init`, so that name leads no further.
    let reached = state.closure { catalog[$0].kind == .initializer ? [] : users[catalog[$0].name, default: []] }
    let owners = reached.filter { catalog[$0].kind == .initializer }.compactMap(catalog.owner(of:))
    let affected = selection.instantiatedTypes.filter {
      catalog.isDecodable($0) && catalog.lineage(of: $0).contains(where: owners.contains)
    }
    return Set(affected.map(catalog.name(of:)))
  }

  private func isMutableGlobal(_ id: ItemID) -> Bool {
    let item = catalog[id]
    guard item.traits.contains(.stored), item.parent == nil || item.traits.contains(.static),
      !item.value.hasSuffix("Formatter"), item.value != "JSONDecoder"
    else { return false }
    guard item.traits.contains(.fixed) else { return true }
    // A constant can still refer to an object that changes.
    if ["NSCache", "NSMutable", "Mutex", "Atomic"].contains(where: item.value.hasPrefix) { return true }
    guard let type = catalog.type(named: item.value, around: id).declaration, catalog[type].kind == .class else {
      return false
    }
    return catalog.children(of: type).contains {
      catalog[$0].isStoredInInstance && !catalog[$0].traits.contains(.fixed)
    }
  }
}
