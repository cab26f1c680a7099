import CodascopeBasics

/// Reads from a slice what a diagnosis needs in order to make no false finding.
struct HintReader {
  private let catalog: Catalog
  private let selection: Selection
  private let clashes: Clashes

  init(catalog: Catalog, selection: Selection) {
    self.catalog = catalog
    self.selection = selection
    clashes = Clashes(catalog: catalog, selection: selection)
  }

  var hints: SourceHints {
    var hints = SourceHints()
    hints.statefulTypes = statefulTypes
    for type in selection.instantiatedTypes where catalog.isDecodable(type) {
      if case let branches = branches(of: type), branches.deciders.values.contains(where: { !$0.isEmpty }) {
        hints.branches[clashes.name(of: type)] = branches
      }
    }
    return hints
  }

  /// Of its own initializer and those that it inherits, with keys as they are spelled at run time.
  private func branches(of type: TypeID) -> Branches {
    var branches = Branches()
    let lineage = catalog.lineage(of: type).filter { $0.declaration != nil || $0 == type }
    let ownCases = lineage.compactMap(\.declaration).flatMap(catalog.keyCases(of:))
    for ancestor in lineage.reversed() {
      // `super.init(from:)` names no key, and reads all of these.
      let inherited = Array(branches.deciders.keys)
      for id in catalog.members(of: ancestor) where selection.items[id] != nil && catalog[id].isDecodingInitializer {
        let cases = (ownCases + keyCases(namedIn: id)).map { catalog[$0] }
        func spellings(of name: String) -> [String] {
          guard name != Branches.state, name != Branches.refusal else { return [name] }
          let values = cases.filter { $0.name == name }.map(\.value)
          // The keys may be declared where the catalog does not look, and then are spelled in any way.
          return values.isEmpty ? [Branches.otherRead] + inherited : values
        }
        for (name, deciders) in catalog[id].branches.deciders {
          for key in spellings(of: name) { branches.deciders[key, default: []].formUnion(deciders.flatMap(spellings)) }
        }
      }
    }
    return branches
  }

  private func keyCases(namedIn initializer: ItemID) -> [ItemID] {
    catalog[initializer].bodyReferences.references.filter { $0.isRooted && $0.path.last == "self" }
      .map { catalog.type(named: $0.path.dropLast().joined(separator: "."), around: initializer) }
      .filter { catalog.lineage(of: $0).contains(.foreign("CodingKey")) }
      .flatMap(catalog.members(of:)).filter { catalog[$0].kind == .enumCase }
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
    let reached = state.closure { id in
      guard catalog[id].kind == .initializer else { return users[catalog[id].name, default: []] }
      // An initializer is called by its type's name, unless it is the decoder that calls it.
      guard !catalog[id].isDecodingInitializer, let owner = catalog.owner(of: id)?.declaration else { return [] }
      return users[catalog[owner].name, default: []]
    }
    let owners = reached.filter { catalog[$0].kind == .initializer }.compactMap(catalog.owner(of:))
    let affected = selection.instantiatedTypes.filter {
      catalog.isDecodable($0) && catalog.lineage(of: $0).contains(where: owners.contains)
    }
    return Set(affected.map(clashes.name(of:)))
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
