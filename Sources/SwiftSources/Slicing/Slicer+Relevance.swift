/// Members that count only once the slice holds the types that they are about.
extension Slicer {
  /// Returns whether the slice grew.
  mutating func admitWaitingItems() -> Bool {
    let size = selection.items.count + selection.marks.count
    for (id, reason) in waiting.sorted(by: { $0.key < $1.key }) { keep(id, reason) }
    for body in openedForeignTypes.flatMap(catalog.bodies(of:)).sorted() {
      keepForeignConformances(of: body)
      keepSynthesizedCallees(in: body)
    }
    for type in selection.instantiatedTypes.compactMap(\.declaration).sorted() where catalog[type].kind == .class {
      keepOverrides(in: type)
    }
    return selection.items.count + selection.marks.count > size
  }

  /// A constrained extension, an operator or a container overload applies only to the types that it is about.
  func isRelevant(_ id: ItemID) -> Bool {
    let item = catalog[id]
    let isOverload = item.kind == .function && (item.isOperator || SystemNames.containerMethods.contains(item.name))
    let body = catalog.parent(of: id).flatMap { catalog[$0].kind == .extension && !item.kind.isType ? $0 : nil }
    let isForeign = catalog.owner(of: id)?.declaration == nil
    let all = (isOverload && isForeign ? subjects(of: id) : []) + (body.map(subjects(of:)) ?? [])
    return all.allSatisfy { isKept($0) || isAdoptedByForeignType($0) }
  }

  func subjects(of id: ItemID) -> [TypeID] {
    guard catalog[id].kind == .extension, let alias = catalog.type(named: catalog[id].name, around: id).declaration,
      catalog[alias].kind == .alias
    else { return typesInHeader(of: id) }
    return typesInHeader(of: id) + typesInHeader(of: alias)
  }

  private func typesInHeader(of id: ItemID) -> [TypeID] {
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

  func isKept(_ type: TypeID) -> Bool { type.declaration.map { selection.items[$0] != nil } ?? true }
}
