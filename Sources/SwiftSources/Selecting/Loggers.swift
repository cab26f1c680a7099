/// Tells which logging can be left out of a slice: all but what may stop the program, as some loggers do for an error in
/// a debug build.
struct Loggers {
  private let catalog: Catalog
  private let trappingFunctions: Set<String>

  init(_ catalog: Catalog) {
    self.catalog = catalog
    let homes = catalog.index.types.filter { Logging.isLogging([$0.key, "log"]) }
    let types = catalog.items(
      in: Set(homes.values.joined()).sorted(), where: { $0.kind.isType && homes[$0.name] != nil })
    let members = types.flatMap { catalog.members(of: .declared($0)) }
    let trapping = members.map { catalog[$0] }.filter { member in
      member.kind == .function && member.bodyReferences.references.contains { SystemNames.traps.contains($0.path[0]) }
    }
    trappingFunctions = Set(trapping.map(\.name))
  }

  func mayTrap(_ statement: Item.Mark) -> Bool { statement.names.contains(where: trappingFunctions.contains) }

  /// Whether its body can be emptied. Judged by its name, among functions that have no way to hand anything back.
  func isLoggingFunction(_ id: ItemID) -> Bool {
    let item = catalog[id]
    guard item.traits.contains(.oneWay), !item.body.isEmpty, !trappingFunctions.contains(item.name) else {
      return false
    }
    // One that changes its object may be collecting the lines for a purpose.
    let changesObject = item.parent != nil && !item.traits.contains(.static) && !item.mutations.text.isEmpty
    let isOfModel = catalog.owner(of: id).map(catalog.isDecodable) == true
    guard !changesObject, !isOfModel, catalog.files[id.file].role != .replacement else { return false }
    let name = catalog.qualifiedName(of: id).prefix { $0 != "(" }
    return Logging.isLogging(String(name).pieces(separatedBy: "."))
  }
}
