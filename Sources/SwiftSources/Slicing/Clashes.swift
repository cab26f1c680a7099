/// Keeps apart what only the boundaries of modules kept apart, as a slice is one module.
struct Clashes {
  private struct Slot: Hashable {
    let owner: TypeID?
    let signature: String
  }

  private let catalog: Catalog
  private let selection: Selection
  /// With those that were left out: what called one must then fail to build, not call its rival.
  private let itemsByName: [String: [ItemID]]
  /// Top-level types of one name, from different modules or targets, get different names.
  private var typeNames: [ItemID: String] = [:]
  /// By module: functions and properties that another module declares in the same place.
  private var memberNames: [String: [String: String]] = [:]
  private var globalNames: [String: [String: String]] = [:]

  init(catalog: Catalog, selection: Selection) {
    self.catalog = catalog
    self.selection = selection
    let all = Set(selection.missedItems.keys).union(selection.items.keys).sorted()
    itemsByName = Dictionary(grouping: all) { catalog[$0].name }
    let shared = all.filter { !catalog[$0].traits.contains(.private) }
    let types = shared.filter { catalog[$0].kind.isType && catalog[$0].parent == nil && selection.items[$0] != nil }
    for ids in Dictionary(grouping: types, by: { catalog[$0].name }).values
    where Set(ids.map(\.file)).count == ids.count {
      for (number, id) in ids.enumerated().dropFirst() { typeNames[id] = "\(catalog[id].name)_\(number + 1)" }
    }
    let members = shared.filter {
      [.function, .property].contains(catalog[$0].kind) && !catalog.files[$0.file].role.isSubstitute
    }
    let slots = Dictionary(grouping: members) { Slot(owner: catalog.owner(of: $0), signature: catalog[$0].signature) }
    for ids in slots.values where ids.contains(where: { module(of: $0) != module(of: ids[0]) }) { separate(ids) }
  }

  private func module(of id: ItemID) -> String { catalog.files[id.file].module }

  /// One module keeps the name: one in which it cannot change, if there is any.
  private mutating func separate(_ rivals: [ItemID]) {
    let name = catalog[rivals[0]].name
    let modules = Set(rivals.map(module(of:))).sorted()
    let movable = modules.filter { canRename(name, in: $0) }
    for module in movable.dropFirst(movable.count == modules.count ? 1 : 0) {
      let isGlobal = itemsByName[name, default: []].allSatisfy {
        catalog[$0].parent == nil || self.module(of: $0) != module
      }
      globalNames[module, default: [:]][name] = "\(name)_\(module)"
      if !isGlobal { memberNames[module, default: [:]][name] = "\(name)_\(module)" }
    }
  }

  /// Only if all that has the name is the module's own affair, and is called by that name alone.
  private func canRename(_ name: String, in module: String) -> Bool {
    !SystemNames.containerMethods.contains(name)
      && itemsByName[name, default: []].filter { self.module(of: $0) == module }.allSatisfy { id in
        let item = catalog[id]
        let requirements = catalog.owner(of: id).map(catalog.lineage(of:))?.compactMap(\.declaration)
          .filter { catalog[$0].kind == .protocol && self.module(of: $0) != module }.flatMap(catalog.children(of:))
        return [.function, .property].contains(item.kind) && !item.isOperator && !item.isStoredInInstance
          && item.traits.isDisjoint(with: [.public, .override]) && !selection.implicitItems.contains(id)
          && requirements?.contains { catalog[$0].name == name } != true
      }
  }

  /// As the running program calls it.
  func name(of type: TypeID) -> String {
    guard let id = type.declaration else { return catalog.name(of: type) }
    return typeNames[id] ?? (catalog.owner(of: id).map { name(of: $0) + "." } ?? "") + catalog[id].name
  }

  func renaming(for entry: EntryPoint) -> Renaming {
    var renaming = Renaming()
    for id in entry.items.flatMap({ [$0] + catalog.scopes(around: $0).compactMap(\.declaration) }).reversed() {
      renaming.names[catalog[id].name] =
        typeNames[id] ?? globalNames[module(of: id)]?[catalog[id].name] ?? renaming.names[catalog[id].name]
      renaming.everywhere[catalog[id].name] = memberNames[module(of: id)]?[catalog[id].name]
    }
    return renaming
  }

  func renaming(in file: Int, keeping items: [ItemID]) -> Renaming {
    let source = catalog.files[file]
    let globals = globalNames[source.module, default: [:]]
    var renaming = Renaming(
      names: globals, qualified: [source.module: globals], everywhere: memberNames[source.module, default: [:]])
    for (id, name) in typeNames {
      if catalog.topLevel(catalog[id].name, from: file).first == id { renaming.names[catalog[id].name] = name }
      renaming.qualified[module(of: id), default: [:]][catalog[id].name] = name
    }
    let references = items.map { catalog[$0] }.flatMap { item in
      let lists = [item.headerReferences, item.bodyReferences] + (item.inherited + item.attributes).map(\.references)
      return lists.flatMap(\.references) + (item.kind == .extension ? [Reference(item.name)] : [])
    }
    let modules = Set(source.imports.modules + [source.module, InertReplacements.module])
    for path in references.filter({ $0.isRooted && $0.path.count > 1 }).map(\.path)
    where modules.contains(path[0]) && catalog.modules.hasSources(of: path[0]) {
      let isModule =
        catalog.topLevel(path[0], from: file).isEmpty
        // A property may have the module's name, as in `os.hasPrefix("i")`.
        ? path[1].isCapitalized || !catalog.topLevel(path[1], from: file, module: path[0]).isEmpty
        : catalog.type(path[1], inModule: path[0], from: file) != nil
      if isModule { renaming.modules[path[0], default: []].insert(path[1]) }
    }
    return renaming
  }
}
