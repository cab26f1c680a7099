/// Which types can be decoded, and from which keys.
extension Catalog {
  func isDecodable(_ type: TypeID) -> Bool { lineage(of: type).contains(where: \.isDecodingProtocol) }

  /// Whether a replacement file declares an item of the same name in the same place.
  func isReplaced(_ id: ItemID) -> Bool {
    if replacementFiles.isEmpty || files[id.file].role == .replacement { return false }
    let isAlike = { (other: ItemID) in self[other].signature == self[id].signature }
    guard let owner = owner(of: id) else {
      return topLevelItems(named: self[id].name, in: replacementFiles).contains(where: isAlike)
    }
    if owner.declaration.map(isReplaced) == true { return true }
    let replacements = bodies(of: owner).filter { files[$0.file].role == .replacement }
    return replacements.flatMap(children(of:)).contains(where: isAlike)
  }

  /// The cases of the enums that spell a type's keys, those of `CodingKeys` first.
  func keyCases(of type: ItemID) -> [ItemID] {
    var enums = members(of: .declared(type)).filter {
      self[$0].kind == .enumeration && lineage(of: .declared($0)).contains(.foreign("CodingKey"))
    }
    if enums.isEmpty, decodingInitializer(of: type) != nil {
      enums = topLevel("CodingKeys", from: type.file).filter { $0.file == type.file }
    }
    return (enums.filter { self[$0].name == "CodingKeys" } + enums.filter { self[$0].name != "CodingKeys" })
      .flatMap(children(of:)).filter { self[$0].kind == .enumCase }
  }

  func decodingInitializer(of type: ItemID) -> ItemID? {
    members(of: .declared(type)).first { self[$0].isDecodingInitializer }
  }

  /// The type and its superclasses.
  func classChain(of type: ItemID) -> [ItemID] {
    lineage(of: .declared(type)).compactMap(\.declaration).filter { $0 == type || self[$0].kind == .class }
  }

  func impliedKeys(of type: ItemID) -> [String] {
    let isObservable = self[type].attributes.contains { $0.names == ["Observable"] }
    return children(of: type).map { self[$0] }.filter { $0.isStoredInInstance && !$0.traits.contains(.fixed) }.map {
      (isObservable && !$0.attributes.contains { $0.names == ["ObservationIgnored"] } ? "_" : "") + $0.name
    }
  }
}
