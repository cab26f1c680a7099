import Platform

/// Finds what a type needs although no code names it.
struct TypeParts {
  private let catalog: Catalog

  init(_ catalog: Catalog) { self.catalog = catalog }

  /// Whether values of the type cannot be made or described without this member.
  func isStructural(_ member: ItemID, in type: ItemID) -> Bool {
    let item = catalog[member]
    switch (item.kind, catalog[type].kind) {
    case (.enumCase, _), (.associatedType, _): return true
    case (_, .protocol):
      // These let the compiler infer associated types.
      let associated = catalog.children(of: type).map { catalog[$0] }.filter { $0.kind == .associatedType }.map(\.name)
      return catalog.parent(of: member) == type
        && item.headerReferences.references.contains { $0.path.contains(where: associated.contains) }
    case (.initializer, .class):
      return item.traits.contains(.required)
        || (!item.traits.contains(.convenience) && !catalog.isDecodable(.declared(type)))
    case (.property, .class) where !isCodable(type):
      // Nothing is synthesized from them, so those that no code names are not needed. An app's shared objects have many.
      return false
    default: return item.isStoredInInstance || (item.kind.isType && item.name.hasSuffix("CodingKeys"))
    }
  }

  /// Those of the members, and the global operators, that the compiler or the standard library calls for the type.
  func witnesses(of type: TypeID, among members: [ItemID]) -> [ItemID] {
    var names = SystemNames.implicitMembers
    for name in catalog.lineage(of: type).compactMap(\.foreignName) { names += SystemNames.witnesses[name] ?? [] }
    for attribute in type.declaration.map({ catalog[$0].attributes.flatMap(\.names) }) ?? [] {
      names += SystemNames.membersImpliedByAttributes[attribute] ?? []
    }
    let requirements = Dictionary(grouping: names.map { Reference($0) }) { $0.path[0] }
    let own = members.filter { id in
      let item = catalog[id]
      let meetsRequirement = requirements[item.name]?.contains { item.accepts($0.labels) } == true
      return meetsRequirement || item.isDecodingInitializer || item.isEncodingFunction
    }
    let operators = ["==", "<"].flatMap { symbol in
      let files = catalog.index.files(declaringAtTopLevel: symbol)
      return catalog.topLevelItems(named: symbol, in: files.filter(catalog.isInScope))
    }
    return own + operators.filter { Relevance.subjects(of: $0, in: catalog).contains(type) }
  }

  /// The members of a class that override one which is kept, or which a foreign superclass may call.
  func overrides(in type: ItemID, given selection: Selection) -> [ItemID] {
    let chain = catalog.classChain(of: type)
    let inherited = chain.dropFirst().flatMap { catalog.members(of: .declared($0)) }
    return catalog.members(of: .declared(type)).filter { id in
      guard catalog[id].traits.contains(.override) else { return false }
      let bases = inherited.filter { catalog[$0].signature == catalog[id].signature }
      return bases.isEmpty ? hasPortableSuperclass(chain) : bases.contains { selection.items[$0] != nil }
    }
  }

  /// The attributes that build here and may change what the item does.
  func attributes(of id: ItemID, hasValues: Bool) -> [Item.Mark] {
    catalog[id].attributes.filter { $0.names.allSatisfy { needsAttribute($0, on: id, hasValues: hasValues) } }
  }

  /// The supertypes of a declaration or extension that exist here.
  func portableConformances(of body: ItemID) -> [Item.Mark] {
    catalog[body].inherited.filter { mark in
      mark.names.compactMap { catalog.type(named: $0, around: body).foreignName }.allSatisfy(SystemNames.isPortable)
    }
  }

  private func isCodable(_ type: ItemID) -> Bool {
    catalog.isDecodable(.declared(type)) || catalog.lineage(of: .declared(type)).contains(.foreign("Encodable"))
  }

  private func hasPortableSuperclass(_ chain: [ItemID]) -> Bool {
    guard let root = chain.last, let name = catalog[root].inherited.first?.names.first else { return false }
    return SystemNames.isPortable(name) && SystemNames.witnesses[name] == nil
  }

  private func needsAttribute(_ name: String, on id: ItemID, hasValues: Bool) -> Bool {
    if SystemNames.linkageAttributes.contains(name) || SystemNames.inertMacros.contains(name) { return false }
    if SystemNames.objectiveCAttributes.contains(name) { return BuildHost.isApple && name != "NSManaged" }
    if SystemNames.membersImpliedByAttributes[name] != nil { return hasValues }
    if !name.isCapitalized || catalog.type(named: name, around: id).declaration != nil { return true }
    return SystemNames.observationAttributes.contains(name) || SystemNames.concurrencyAttributes.contains(name)
  }
}
