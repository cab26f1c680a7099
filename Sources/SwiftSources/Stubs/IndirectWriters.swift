/// Finds the code that changes a shared object without naming the global that holds it.
struct IndirectWriters {
  private let catalog: Catalog
  /// By the name of a type: what changes a member of a value of it that it was given, or that it extends.
  private var byType: [String: [(item: ItemID, member: String)]] = [:]
  /// By the name of a global: what changes a member through a property that starts as that global.
  private var byGlobal: [String: [(item: ItemID, member: String)]] = [:]

  init(to globals: [ItemID], in catalog: Catalog) {
    self.catalog = catalog
    let names = Set(globals.map { catalog[$0].name })
    // Such values are copied, so a change to one that was handed over never reaches the global.
    let types = Set(globals.map { catalog[$0].value }).subtracting(SystemNames.decodableTypes).subtracting([""])
    for (number, file) in catalog.files.enumerated() where !file.role.isSubstitute {
      for (index, item) in file.outline.items.enumerated() where !item.mutations.text.isEmpty {
        let id = ItemID(file: number, index: index)
        for mutation in item.mutations.references { add(mutation, madeBy: id, globals: names, types: types) }
      }
    }
  }

  private mutating func add(_ mutation: Reference, madeBy id: ItemID, globals: Set<String>, types: Set<String>) {
    let item = catalog[id]
    guard mutation.isRooted else {
      for type in item.headerReferences.references.map({ $0.path[0] }) where types.contains(type) {
        byType[type, default: []].append((id, mutation.path[0]))
      }
      return
    }
    if let type = catalog.owner(of: id)?.foreignName, types.contains(type), !item.traits.contains(.static),
      item.kind == .function
    {
      byType[type, default: []].append((id, mutation.path[0]))
    }
    guard mutation.path.count > 1, let parent = catalog.parent(of: id),
      let property = catalog.children(of: parent).first(where: { catalog[$0].name == mutation.path[0] })
    else { return }
    for reference in catalog[property].references where reference.labels == nil {
      guard let name = reference.path.last, globals.contains(name) else { continue }
      byGlobal[name, default: []].append((id, mutation.path[1]))
    }
  }

  /// Each with the member that it changes.
  func writers(of global: ItemID) -> [(item: ItemID, member: String)] {
    let throughProperties = byGlobal[catalog[global].name, default: []].filter { writer in
      let siblings = catalog.parent(of: writer.item).map(catalog.children(of:)) ?? []
      return siblings.contains { catalog[$0].kind == .property && names(global, in: $0) }
    }
    // A function that changes what it is given counts only where something hands it this global.
    let throughCalls = byType[catalog[global].value, default: []].flatMap { function in
      callers(of: function.item).filter { $0 != global && names(global, in: $0) }.map { ($0, function.member) }
    }
    return throughProperties + throughCalls
  }

  private func names(_ global: ItemID, in user: ItemID) -> Bool {
    catalog[user].references.contains { $0.isRooted && catalog.place(of: global, in: $0, madeBy: user) != nil }
  }

  private func callers(of function: ItemID) -> [ItemID] {
    let name = catalog[function].name
    return catalog.files.indices.flatMap { file in
      catalog.files[file].outline.items.indices.map { ItemID(file: file, index: $0) }.filter { id in
        catalog[id].bodyReferences.mentions(name + "(")
      }
    }
  }
}
