/// Finds the properties, functions and subclasses that give a `JSONDecoder` without being given anything.
struct DecoderSearch {
  private let catalog: Catalog

  init(_ catalog: Catalog) { self.catalog = catalog }

  func declarations(in files: [Int]) -> [DecoderDeclaration] {
    let subclasses = catalog.items(in: files, where: { $0.kind == .class }).filter {
      catalog.lineage(of: .declared($0)).contains(.foreign("JSONDecoder"))
    }
    let typeNames = Set(subclasses.map { catalog[$0].name } + ["JSONDecoder"])
    let values = catalog.items(in: files, where: { $0.kind == .property || $0.kind == .function }).filter { id in
      let item = catalog[id]
      let givesDecoder =
        typeNames.contains(item.value) || item.value == "Self" && catalog.owner(of: id) == .foreign("JSONDecoder")
      return givesDecoder && item.accepts([]) && !item.traits.contains(.async) && canBeReadWithoutInstance(id)
    }
    let offers = (subclasses.filter(isMadeWithoutArguments) + values).filter { !catalog.isReplaced($0) }
    return offers.sorted { Listing.order(of: $0, in: catalog) < Listing.order(of: $1, in: catalog) }.map { id in
      let name = catalog.qualifiedName(of: id).prefix { $0 != "(" }
      let expression = name + (catalog[id].kind == .property ? "" : "()")
      return DecoderDeclaration(
        expression: String(expression), file: catalog.files[id.file].path, line: catalog[id].line)
    }
  }

  /// True for an instance member too, if it is complete in itself and uses nothing of its instance.
  func canBeReadWithoutInstance(_ id: ItemID) -> Bool {
    guard let owner = catalog.owner(of: id) else { return true }
    guard owner.declaration.map({ catalog[$0].kind }) != .protocol else { return false }
    let item = catalog[id]
    if item.traits.contains(.static) { return true }
    guard owner.declaration != nil, !item.traits.contains(.hasNoValue) else { return false }
    let others = catalog.members(of: owner).filter { $0 != id }.map { catalog[$0] }
    let isSetUpElsewhere = others.flatMap(\.mutations.references).contains { $0.isRooted && $0.path[0] == item.name }
    guard !isSetUpElsewhere else { return false }
    let ofInstance = others.filter { !$0.kind.isType && !$0.traits.contains(.static) }
    let instanceNames = Set(ofInstance.map(\.name) + ["self", "super"])
    return !item.references.contains { $0.isRooted && instanceNames.contains($0.path[0]) }
  }

  private func isMadeWithoutArguments(_ type: ItemID) -> Bool {
    let initializers = catalog.members(of: .declared(type)).filter { catalog[$0].kind == .initializer }
    return initializers.isEmpty || initializers.contains { catalog[$0].accepts([]) }
  }
}
