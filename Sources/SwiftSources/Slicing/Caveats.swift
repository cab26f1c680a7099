/// Says how a slice may behave unlike the app.
struct Caveats {
  let catalog: Catalog

  let entries: [EntryPoint]
  let selection: Selection
  let omissions: Omissions

  var all: [String] {
    let kept = selection.items.keys.sorted()
    let madeStatic = entries.flatMap(\.membersMadeStatic).sorted().filter { catalog[$0].traits.contains(.stored) }.map {
      "\(describe($0)) is taken as it starts out; what its instance later does to it is not run"
    }
    var sentences: [String] = []
    for id in kept {
      sentences += replacements(id)
      sentences += marks(id)
      sentences += bodies(id)
      sentences += statements(id)
    }
    sentences += omittedItems
    sentences += madeStatic
    for file in Set(kept.map(\.file)).sorted() {
      sentences += conditionals(in: file, kept: kept.filter { $0.file == file })
    }
    var seen: Set<String> = []
    return sentences.filter { seen.insert($0).inserted }
  }

  private func describe(_ id: ItemID) -> String { "\(catalog.qualifiedName(of: id)) (\(catalog.place(of: id)))" }

  private func replacements(_ id: ItemID) -> [String] {
    let isWhole = catalog.parent(of: id).map { catalog[$0].kind == .extension } ?? (catalog[id].kind != .extension)
    guard isWhole else { return [] }
    switch catalog.files[id.file].role {
    case .replacement: return ["\(catalog.qualifiedName(of: id)) is the replacement at \(catalog.place(of: id))"]
    case .builtIn where selection.items[id]?.user?.file != id.file:
      return ["\(catalog.qualifiedName(of: id)) is replaced by an inert stand-in"]
    default: return []
    }
  }

  /// The attributes and conformances that an item lost.
  func marks(_ id: ItemID) -> [String] {
    let isLost = { (mark: Item.Mark, item: ItemID) in !selection.marks.contains(MarkID(mark, of: item)) }
    let attributes = catalog[id].attributes.filter { isLost($0, id) }.flatMap(\.names).filter { name in
      name.isCapitalized && !SystemNames.objectiveCAttributes.contains(name)
        && !SystemNames.linkageAttributes.contains(name) && !SystemNames.inertMacros.contains(name)
    }
    let sentences = attributes.map { "@\($0) on \(describe(id)) is left out: it is not available here" }
    guard catalog[id].kind.isNominal else { return sentences }
    guard selection.instantiatedTypes.contains(.declared(id)) else { return [] }
    let conformances = catalog.bodies(of: .declared(id)).flatMap { body in
      catalog[body].inherited.filter { isLost($0, body) }.flatMap { mark in
        mark.names.compactMap { name -> String? in
          let subject = "\(catalog.qualifiedName(of: id)): \(name) (\(catalog.place(of: body)))"
          if omissions.conformances.contains(MarkID(mark, of: body)) {
            return "\(subject) is left out: the conformance does not build here"
          }
          guard let foreign = catalog.type(named: name, around: body).foreignName, !SystemNames.isPortable(foreign),
            !SystemNames.inertProtocols.contains(foreign)
          else { return nil }
          return "\(subject) is left out: \(name) is not in the sources"
        }
      }
    }
    return sentences + conformances
  }

  private func bodies(_ id: ItemID) -> [String] {
    guard omissions.bodies.contains(id) else { return [] }
    return catalog[id].kind == .property
      ? ["the observers of \(describe(id)) are left out: they do not build here"]
      : ["\(describe(id)) does nothing: its body does not build here"]
  }

  private func statements(_ id: ItemID) -> [String] {
    guard catalog[id].kind == .property, catalog[id].parent == nil else { return [] }
    return catalog.topLevelItems[catalog[id].name, default: []]
      .filter { $0.file == id.file && catalog[$0].kind == .statement && selection.items[$0] == nil }
      .map { "the top-level code at \(catalog.place(of: $0)) is not run, and may change \(catalog[id].name)" }
  }

  /// An omission matters only where the compiler could have taken something else without a word.
  private var omittedItems: [String] {
    selection.missedItems.subtracting(omissions.inapplicableItems).sorted().filter { id in
      let (item, owner) = (catalog[id], catalog.owner(of: id))
      if catalog.parent(of: id).map({ catalog[$0].kind }) == .protocol { return false }
      if item.isStoredInInstance { return owner.map(catalog.isDecodable) == true }
      return selection.implicitItems.contains(id) || item.kind == .initializer || hasRival(id)
        || owner?.foreignName.map(SystemNames.isPortable) == true
    }.map { "\(describe($0)) is left out: it does not build here" }
  }

  private func hasRival(_ id: ItemID) -> Bool {
    let family = catalog.owner(of: id).map { catalog.lineage(of: $0).flatMap(catalog.members(of:)) } ?? []
    return (family + catalog.topLevelItems[catalog[id].name, default: []]).contains {
      selection.items[$0] != nil && catalog[$0].name == catalog[id].name
    }
  }

  private func conditionals(in file: Int, kept: [ItemID]) -> [String] {
    let (source, outline) = (catalog.files[file], catalog.files[file].outline)
    return outline.conditionals.filter { conditional in
      if conditional.isAboutVersions { return false }
      let holder = outline.items.lastIndex { $0.range.contains(conditional.range.lowerBound) }
      return kept.contains { id in
        let item = catalog[id]
        if conditional.range.contains(item.range.lowerBound) { return true }
        guard item.kind.hasMembers else { return item.range.overlaps(conditional.range) }
        return conditional.hidesDecodingCode && (holder ?? id.index) == id.index
          && selection.instantiatedTypes.contains(catalog.type(ofBody: id))
      }
    }.map {
      "#if \($0.condition) (\(source.path):\($0.line)) is resolved for \(source.platform.rawValue)"
    }
  }
}
