/// A constrained extension, an operator or a container overload counts only once the slice holds the types that it is
/// about. This tells whether it does.
struct Relevance {
  let catalog: Catalog
  let selection: Selection

  /// The types of the sources that the header of an item is about.
  static func subjects(of id: ItemID, in catalog: Catalog) -> [TypeID] {
    let own = typesInHeader(of: id, in: catalog)
    guard catalog[id].kind == .extension, let alias = catalog.type(named: catalog[id].name, around: id).declaration,
      catalog[alias].kind == .alias
    else { return own }
    return own + typesInHeader(of: alias, in: catalog)
  }

  func isRelevant(_ id: ItemID) -> Bool {
    let item = catalog[id]
    var subjects: [TypeID] = []
    let isOverload = item.kind == .function && (item.isOperator || SystemNames.containerMethods.contains(item.name))
    if isOverload, catalog.owner(of: id)?.declaration == nil { subjects += Self.subjects(of: id, in: catalog) }
    if let body = catalog.parent(of: id), catalog[body].kind == .extension, !item.kind.isType {
      subjects += Self.subjects(of: body, in: catalog)
    }
    return subjects.allSatisfy { selection.has($0) || isAdoptedByForeignType($0) }
  }

  /// Whether values of a foreign type may occur in the slice, and it holds all that an extension of the type is about.
  func applies(foreignExtension body: ItemID) -> Bool {
    guard catalog.type(ofBody: body).foreignName.map(mayOccur) == true else { return false }
    return Self.subjects(of: body, in: catalog).allSatisfy(selection.has)
  }

  /// Whether a foreign type needs this conformance: to be decoded, or for a protocol that the slice has.
  func isNeeded(_ conformance: Item.Mark, of body: ItemID) -> Bool {
    guard conformance.names != ["Sendable"] else { return false }
    let protocols = conformance.names.map { catalog.type(named: $0, around: body) }
    if protocols.allSatisfy({ selection.has($0) || catalog.isDecodable($0) }) { return true }
    return protocols.flatMap(catalog.lineage(of:)).contains { $0.declaration != nil && selection.has($0) }
  }

  /// Whether it is a protocol that a standard type in the slice conforms to, as in `extension String: Defaulted`.
  private func isAdoptedByForeignType(_ type: TypeID) -> Bool {
    guard type.declaration.map({ catalog[$0].kind }) == .protocol else { return false }
    return selection.extendedForeignTypes.contains { mayOccur($0) && catalog.lineage(of: .foreign($0)).contains(type) }
  }

  private func mayOccur(_ name: String) -> Bool {
    SystemNames.everydayTypes.contains(name) || selection.foreignNames.contains(String(name.prefix { $0 != "." }))
  }

  private static func typesInHeader(of id: ItemID, in catalog: Catalog) -> [TypeID] {
    catalog[id].headerReferences.references
      .filter { $0.isRooted && $0.labels == nil && !catalog[id].genericParameters.contains($0.path[0]) }
      .map { catalog.type(named: $0.path.joined(separator: "."), around: id) }
      .filter { type in
        guard let declaration = type.declaration, catalog[declaration].kind.isNominal else { return false }
        return !isParameter(catalog[declaration].name, of: id, in: catalog)
      }
  }

  /// `Element` in `extension Array where Element: P` is not a type of the sources that has the same name.
  private static func isParameter(_ name: String, of id: ItemID, in catalog: Catalog) -> Bool {
    let owner = catalog[id].kind == .extension ? catalog.type(ofBody: id) : catalog.owner(of: id)
    guard let declaration = owner?.declaration else { return SystemNames.genericParameters.contains(name) }
    return catalog[declaration].genericParameters.contains(name)
      || catalog.nestedType(name, in: .declared(declaration)) != nil
  }
}
