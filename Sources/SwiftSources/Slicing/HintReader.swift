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
    let summarizer = InitializerSummarizer(catalog: catalog, selection: selection)
    // Private types of one name cannot be told apart at run time, so what holds of either is taken to hold of both.
    let types = selection.instantiatedTypes.filter(catalog.isDecodable).sorted {
      catalog.name(of: $0) < catalog.name(of: $1)
    }
    for type in types {
      guard let summary = summarizer.summary(of: type) else { continue }
      hints.initializers[clashes.name(of: type), default: InitializerSummary()].formUnion(summary)
    }
    return hints
  }

  private var statefulTypes: Set<String> {
    let kept = selection.items.keys.filter { catalog.files[$0.file].role != .builtIn }
    let state = Set(kept.filter(isMutableGlobal))
    guard !state.isEmpty else { return [] }
    var users: [String: Set<ItemID>] = [:]
    for id in kept where !catalog[id].kind.hasMembers && !catalog[id].isEncodingFunction {
      for reference in catalog[id].references {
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
    guard item.isGlobalVariable,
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
