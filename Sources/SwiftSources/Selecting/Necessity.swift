/// Tells which items decoding uses without naming them, so that the compiler would not miss them.
struct Necessity {
  private let catalog: Catalog

  init(_ catalog: Catalog) { self.catalog = catalog }

  func canOmit(_ id: ItemID) -> Bool {
    let item = catalog[id]
    if catalog.files[id.file].role == .replacement { return false }
    switch item.kind {
    case .structure, .enumeration, .class, .protocol, .associatedType, .enumCase, .statement: return false
    case .extension:
      return !item.inherited.flatMap(\.names).contains { catalog.isDecodable(catalog.type(named: $0, around: id)) }
    case .alias: return item.name != "CodingKeys"
    case .initializer: return !item.isDecodingInitializer && item.labels != ["rawValue"]
    case .function: return !isContainerOverload(id)
    case .property: return item.name != "rawValue" && !isDecodedBySynthesis(id)
    case .subscript, .operator: return true
    }
  }

  func isContainerOverload(_ id: ItemID) -> Bool {
    guard ["decode", "decodeIfPresent"].contains(catalog[id].name) else { return false }
    let labels = catalog[id].labels.filter { !$0.hasSuffix("?") }
    let isOnContainer = catalog.owner(of: id)?.foreignName.map(SystemNames.decodingContainers.contains) == true
    return isOnContainer && (labels == ["_", "forKey"] || labels == ["_"])
  }

  func isDecodedBySynthesis(_ id: ItemID) -> Bool {
    let property = catalog[id]
    guard property.isStoredInInstance, !property.traits.contains(.fixed), let type = catalog.parent(of: id) else {
      return false
    }
    guard catalog.isDecodable(.declared(type)), catalog.decodingInitializer(of: type) == nil else { return false }
    guard let keys = catalog.nestedType("CodingKeys", in: .declared(type)), catalog[keys].kind == .enumeration else {
      return true
    }
    return catalog.children(of: keys).contains { [property.name, "_" + property.name].contains(catalog[$0].name) }
  }
}
