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
    // A replacement says everything about its type; the original's extensions only lend members by name.
    let isReplacement = catalog.files[id.file].role == .replacement
    let bodies = catalog.bodies(of: type).filter { body in
      body == id
        || (isReplacement
          ? catalog.files[body.file].role == .replacement : modules.contains(catalog.files[body.file].module))
    }
    for member in bodies.flatMap(catalog.children(of:)) where isStructural(member, in: id) { keep(member, reason) }
    for body in bodies { keepConformances(of: body, reason) }
    keepWitnesses(
      of: type,
      among: catalog.lineage(of: type).filter { $0 != type && $0.declaration != nil }.flatMap(catalog.members(of:))
        + bodies.flatMap(catalog.children(of:)), reason)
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
    default: return item.isStoredInInstance || (item.kind.isType && item.name.hasSuffix("CodingKeys"))
    }
  }

  private mutating func keepWitnesses(of type: TypeID, among members: [ItemID], _ reason: Reason) {
    var names = SystemNames.implicitMembers
    for name in catalog.lineage(of: type).compactMap(\.foreignName) { names += SystemNames.witnesses[name] ?? [] }
    for attribute in type.declaration.map({ catalog[$0].attributes.flatMap(\.names) }) ?? [] {
      names += SystemNames.membersImpliedByAttributes[attribute] ?? []
    }
    let witnesses = Dictionary(grouping: names.map { Reference($0) }) { $0.path[0] }
    for id in members where witnesses[catalog[id].name]?.contains(where: { catalog[id].accepts($0.labels) }) == true {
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
    guard !omissions.items.contains(body) else { return }
    for mark in catalog[body].inherited where canKeep(mark, of: body) { keepConformance(mark, of: body, reason) }
  }

  private func canKeep(_ mark: Item.Mark, of body: ItemID) -> Bool {
    !omissions.conformances.contains(MarkID(mark, of: body))
      && mark.names.allSatisfy { name in
        catalog.type(named: name, around: body).foreignName.map(SystemNames.isPortable) ?? true
      }
  }

  private mutating func keepConformance(_ mark: Item.Mark, of body: ItemID, _ reason: Reason) {
    include(body, reason)
    selection.marks.insert(MarkID(mark, of: body))
    follow(mark.references, in: body, reason)
  }

  /// An attribute from a missing module stays only on a property that synthesized code decodes through it.
  mutating func keepAttributes(of id: ItemID) {
    for mark in catalog[id].attributes {
      guard let name = mark.names.first, !SystemNames.entryPointAttributes.contains(name),
        Host.isApple || !SystemNames.objectiveCAttributes.contains(name)
      else { continue }
      let wrapper = catalog.type(named: name, around: id)
      let isKnown =
        !name.isCapitalized || wrapper.declaration != nil || SystemNames.observationAttributes.contains(name)
        || SystemNames.concurrencyAttributes.contains(name)
      guard isKnown || catalog.isDecodedBySynthesis(id) else { continue }
      selection.marks.insert(MarkID(mark, of: id))
      follow(mark.references, in: id, reason(from: id))
    }
  }

  // MARK: Extensions of types that the sources do not declare

  /// Offers extensions of types that values can have unnamed. Those of a framework's types wait to be named.
  mutating func openEverydayExtensions() {
    let available = SystemNames.modules(on: .host).intersection(SystemNames.modules(on: .linux))
    for (type, bodies) in catalog.extensions.sorted(by: { $0.value[0] < $1.value[0] }) {
      guard let name = type.foreignName?.split(separator: ".").first else { continue }
      let isPlain = bodies.contains { available.isSuperset(of: catalog.files[$0.file].outline.imports) }
      if isPlain || SystemNames.isPortable(String(name)) { open(type) }
    }
  }

  mutating func open(_ type: TypeID) {
    guard openedForeignTypes.insert(type).inserted else { return }
    let members = catalog.members(of: type)
    for id in members {
      let isOverridden =
        catalog.files[id.file].role == .builtIn && members.count { catalog[$0].signature == catalog[id].signature } > 1
      if !isOverridden { offer(id) }
    }
  }

  /// Returns whether the slice grew.
  mutating func admitWaitingItems() -> Bool {
    let size = selection.items.count + selection.marks.count
    for (id, reason) in waiting.sorted(by: { $0.key < $1.key }) { keep(id, reason) }
    for body in openedForeignTypes.flatMap(catalog.bodies(of:)).sorted() { keepForeignConformances(of: body) }
    for type in selection.instantiatedTypes.compactMap(\.declaration).sorted() where catalog[type].kind == .class {
      keepOverrides(in: type)
    }
    return selection.items.count + selection.marks.count > size
  }

  private mutating func keepOverrides(in type: ItemID) {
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

  private mutating func keepForeignConformances(of body: ItemID) {
    let type = catalog.type(ofBody: body)
    guard let name = type.foreignName, !catalog[body].inherited.isEmpty, !omissions.items.contains(body),
      modules.contains(catalog.files[body.file].module), subjects(of: body).allSatisfy(isKept),
      SystemNames.everydayTypes.contains(name) || isNamed(name)
    else { return }
    for mark in catalog[body].inherited
    where canKeep(mark, of: body) && !selection.marks.contains(MarkID(mark, of: body)) {
      let protocols = mark.names.map { catalog.type(named: $0, around: body) }
      guard
        protocols.allSatisfy({ isKept($0) || catalog.isDecodable($0) })
          || protocols.contains(where: refinesKeptProtocol)
      else { continue }
      let reason = Reason(isFirm: false)
      keepConformance(mark, of: body, reason)
      keepWitnesses(of: type, among: catalog.members(of: type), self.reason(from: body))
    }
  }

  private func isNamed(_ name: String) -> Bool { selection.foreignNames.contains(String(name.prefix { $0 != "." })) }

  private func refinesKeptProtocol(_ type: TypeID) -> Bool {
    catalog.lineage(of: type).contains { $0.declaration != nil && isKept($0) }
  }

  /// A constrained extension, an operator or a container overload applies only to the types that it is about.
  func isRelevant(_ id: ItemID) -> Bool {
    let item = catalog[id]
    let isOverload = item.kind == .function && (item.isOperator || SystemNames.containerMethods.contains(item.name))
    let body = catalog.parent(of: id).flatMap { catalog[$0].kind == .extension && !item.kind.isType ? $0 : nil }
    let isForeign = catalog.owner(of: id)?.declaration == nil
    return ((isOverload && isForeign ? subjects(of: id) : []) + (body.map(subjects(of:)) ?? [])).allSatisfy(isKept)
  }

  private func subjects(of id: ItemID) -> [TypeID] {
    catalog[id].headerReferences.references
      .filter { $0.isRooted && $0.labels == nil && !catalog[id].genericParameters.contains($0.path[0]) }
      .map { catalog.type(named: $0.path.joined(separator: "."), around: id) }
      .filter { type in
        guard let declaration = type.declaration, catalog[declaration].kind.isNominal else { return false }
        return !isOwnParameter(catalog[declaration].name, of: id)
      }
  }

  /// `Element` in `extension Array where Element: P` is not a type of the sources that has the same name.
  private func isOwnParameter(_ name: String, of id: ItemID) -> Bool {
    let owner = catalog[id].kind == .extension ? catalog.type(ofBody: id) : catalog.owner(of: id)
    guard let declaration = owner?.declaration else { return SystemNames.genericParameters.contains(name) }
    return catalog[declaration].genericParameters.contains(name)
      || catalog.nestedType(name, in: .declared(declaration)) != nil
  }

  private func isKept(_ type: TypeID) -> Bool { type.declaration.map { selection.items[$0] != nil } ?? true }
}
