/// Which items decoding uses without naming them, so that the compiler would not miss them.
extension Catalog {
  func canOmit(_ id: ItemID) -> Bool {
    let item = self[id]
    if files[id.file].role == .replacement { return false }
    switch item.kind {
    case .structure, .enumeration, .class, .protocol, .associatedType, .enumCase, .statement: return false
    case .extension: return !item.inherited.flatMap(\.names).contains { isDecodable(type(named: $0, around: id)) }
    case .alias: return item.name != "CodingKeys"
    case .initializer: return !item.isDecodingInitializer && item.labels != ["rawValue"]
    case .function: return !isContainerOverload(id)
    case .property: return item.name != "rawValue" && !isDecodedBySynthesis(id)
    case .subscript, .operator: return true
    }
  }

  /// Whether a log statement may call a function that stops the program, as some do for an error in a debug build.
  func mayTrap(_ statement: Item.Mark) -> Bool { statement.names.contains(where: trappingLoggers.contains) }

  /// Whether its body can be emptied. Judged by its name, among functions that have no way to hand anything back.
  func isLoggingFunction(_ id: ItemID) -> Bool {
    // One that changes its object may be collecting the lines for a purpose.
    let changesObject = self[id].parent != nil && !self[id].traits.contains(.static) && !self[id].mutations.text.isEmpty
    guard !trappingLoggers.contains(self[id].name), !changesObject else { return false }
    guard self[id].traits.contains(.oneWay), !self[id].body.isEmpty, files[id.file].role != .replacement,
      owner(of: id).map(isDecodable) != true
    else { return false }
    return Logging.isLogging(String(qualifiedName(of: id).prefix { $0 != "(" }).pieces(separatedBy: "."))
  }

  func isContainerOverload(_ id: ItemID) -> Bool {
    let labels = self[id].labels.filter { !$0.hasSuffix("?") }
    return ["decode", "decodeIfPresent"].contains(self[id].name) && (labels == ["_", "forKey"] || labels == ["_"])
      && owner(of: id)?.foreignName.map(SystemNames.decodingContainers.contains) == true
  }

  func isDecodedBySynthesis(_ property: ItemID) -> Bool {
    guard self[property].isStoredInInstance, !self[property].traits.contains(.fixed), let type = parent(of: property),
      isDecodable(.declared(type)), decodingInitializer(of: type) == nil
    else { return false }
    guard let keys = nestedType("CodingKeys", in: .declared(type)), self[keys].kind == .enumeration else { return true }
    return children(of: keys).contains { [self[property].name, "_" + self[property].name].contains(self[$0].name) }
  }
}
