import Platform

/// What a type needs although no code names it.
extension Slicer {
  /// Keeps all that values of the type are made of, and its conformances.
  mutating func instantiate(_ type: TypeID, _ cause: Reason) {
    guard let id = type.declaration, !selection.instantiatedTypes.contains(type) else { return }
    admit(id, cause)
    guard selection.items[id] != nil else { return }
    selection.instantiatedTypes.insert(type)
    if cause.user != id, cause.user.flatMap(catalog.owner(of:)) != type { selection.items[id] = cause }
    let reason = reason(from: id)
    guard catalog[id].kind.isNominal else { return }
    keepAttributes(of: id)
    // A replacement says everything about its type; the original's extensions only lend members by name.
    let isReplacement = catalog.files[id.file].role == .replacement
    let bodies = catalog.bodies(of: type).filter { body in
      let file = catalog.files[body.file]
      return body == id || (isReplacement ? file.role == .replacement : modules.contains(file.module))
    }
    let members = bodies.flatMap(catalog.children(of:))
    for member in members where isStructural(member, in: id) { keep(member, reason) }
    for body in bodies { keepConformances(of: body, reason) }
    let inherited = catalog.lineage(of: type).dropFirst().flatMap(catalog.members(of:))
    keepWitnesses(of: type, among: members + inherited, reason)
    for member in catalog.members(of: type) where !(isReplacement && catalog[member].isDecodingInitializer) {
      offer(member)
    }
  }

  private func isStructural(_ member: ItemID, in type: ItemID) -> Bool {
    let item = catalog[member]
    switch (item.kind, catalog[type].kind) {
    case (.enumCase, _), (.associatedType, _): return true
    case (_, .protocol):
      // These let the compiler infer associated types.
      let associated = catalog.children(of: type).filter { catalog[$0].kind == .associatedType }.map {
        catalog[$0].name
      }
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

  private func isCodable(_ type: ItemID) -> Bool {
    catalog.isDecodable(.declared(type)) || catalog.lineage(of: .declared(type)).contains(.foreign("Encodable"))
  }

  mutating func keepWitnesses(of type: TypeID, among members: [ItemID], _ reason: Reason) {
    var names = SystemNames.implicitMembers
    for name in catalog.lineage(of: type).compactMap(\.foreignName) { names += SystemNames.witnesses[name] ?? [] }
    for attribute in type.declaration.map({ catalog[$0].attributes.flatMap(\.names) }) ?? [] {
      names += SystemNames.membersImpliedByAttributes[attribute] ?? []
    }
    let witnesses = Dictionary(grouping: names.map { Reference($0) }) { $0.path[0] }
    for id in members {
      let item = catalog[id]
      let isWitness = witnesses[item.name]?.contains { item.accepts($0.labels) } == true
      guard isWitness || item.isDecodingInitializer || item.isEncodingFunction else { continue }
      selection.implicitItems.insert(id)
      keep(id, reason)
    }
    for id in catalog.topLevelItems["==", default: []] + catalog.topLevelItems["<", default: []]
    where modules.contains(catalog.files[id.file].module) && subjects(of: id).contains(type) {
      selection.implicitItems.insert(id)
      keep(id, reason)
    }
  }

  /// Even an empty shell of a class needs its superclass, for inherited static members.
  mutating func keepSuperclass(of id: ItemID) {
    if catalog.classChain(of: id).count > 1 { instantiate(.declared(id), selection.items[id] ?? Reason()) }
  }

  private mutating func keepConformances(of body: ItemID, _ reason: Reason) {
    guard !isOmitted(body) else { return }
    for mark in catalog[body].inherited where canKeep(mark, of: body) { keepConformance(mark, of: body, reason) }
  }

  func canKeep(_ mark: Item.Mark, of body: ItemID) -> Bool {
    !adjustments.omittedConformances.contains(MarkID(mark, of: body))
      && mark.names.allSatisfy { name in
        catalog.type(named: name, around: body).foreignName.map(SystemNames.isPortable) ?? true
      }
  }

  mutating func keepConformance(_ mark: Item.Mark, of body: ItemID, _ reason: Reason) {
    include(body, reason)
    selection.marks.insert(MarkID(mark, of: body))
    follow(mark.references, in: body, reason)
  }

  mutating func keepOverrides(in type: ItemID) {
    let chain = catalog.classChain(of: type)
    let inherited = chain.dropFirst().flatMap { catalog.members(of: .declared($0)) }
    for id in catalog.members(of: .declared(type)) where catalog[id].traits.contains(.override) {
      let bases = inherited.filter { catalog[$0].signature == catalog[id].signature }
      // A foreign superclass may call any override.
      guard bases.isEmpty ? hasPortableSuperclass(chain) : bases.contains(where: { selection.items[$0] != nil }) else {
        continue
      }
      selection.implicitItems.insert(id)
      keep(id, reason(from: type))
    }
  }

  private func hasPortableSuperclass(_ chain: [ItemID]) -> Bool {
    guard let root = chain.last, let name = catalog[root].inherited.first?.names.first else { return false }
    return SystemNames.isPortable(name) && SystemNames.witnesses[name] == nil
  }

  mutating func keepAttributes(of id: ItemID) {
    for mark in catalog[id].attributes where mark.names.allSatisfy({ needsAttribute($0, on: id) }) {
      selection.marks.insert(MarkID(mark, of: id))
      follow(mark.references, in: id, reason(from: id))
    }
  }

  private func needsAttribute(_ name: String, on id: ItemID) -> Bool {
    let hasValues = selection.instantiatedTypes.contains(.declared(id))
    if SystemNames.linkageAttributes.contains(name) || SystemNames.inertMacros.contains(name) { return false }
    if SystemNames.objectiveCAttributes.contains(name) { return BuildHost.isApple && name != "NSManaged" }
    if SystemNames.membersImpliedByAttributes[name] != nil { return hasValues }
    if !name.isCapitalized || catalog.type(named: name, around: id).declaration != nil { return true }
    return SystemNames.observationAttributes.contains(name) || SystemNames.concurrencyAttributes.contains(name)
  }
}
