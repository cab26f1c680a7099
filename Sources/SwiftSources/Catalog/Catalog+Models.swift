/// Which types can be decoded, and from which keys.
extension Catalog {
  private static let plainProtocols: Set<TypeID> = [.foreign("Decodable"), .foreign("Codable")]
  private static let configuredProtocols: Set<TypeID> = [
    .foreign("DecodableWithConfiguration"), .foreign("CodableWithConfiguration"),
  ]

  func isDecodable(_ type: TypeID) -> Bool {
    lineage(of: type).contains { Self.plainProtocols.contains($0) || Self.configuredProtocols.contains($0) }
  }

  /// Whether a replacement file declares a type of the same name.
  func isReplaced(_ id: ItemID) -> Bool {
    if files[id.file].role == .replacement { return false }
    guard let owner = owner(of: id) else {
      return topLevelItems[self[id].name, default: []].contains {
        files[$0.file].role == .replacement && self[$0].signature == self[id].signature
      }
    }
    return owner.declaration.map(isReplaced) == true
      || bodies(of: owner).contains { body in
        files[body.file].role == .replacement
          && children(of: body).contains { self[$0].signature == self[id].signature }
      }
  }

  func modelDeclarations() -> [ModelDeclaration] {
    let models = types.filter { id in
      self[id].kind.isNominal && self[id].kind != .protocol && files[id.file].role.offersModels
        && isDecodable(.declared(id)) && !isReplaced(id) && !lineage(of: .declared(id)).contains(.foreign("CodingKey"))
    }
    let named = models.map { (id: $0, name: qualifiedName(of: $0)) }
    let modules = Dictionary(named.map { ($0.name, Set([files[$0.id.file].module])) }) { $0.union($1) }
    return named.sorted { listingOrder(of: $0.id) < listingOrder(of: $1.id) }.map { id, name in
      let file = files[id.file]
      return ModelDeclaration(
        name: modules[name]?.count == 1 || file.module.isEmpty ? name : "\(file.module).\(name)", file: file.path,
        line: self[id].line, genericParameters: self[id].genericParameters,
        needsConfiguration: Self.plainProtocols.isDisjoint(with: lineage(of: .declared(id))), keys: keys(of: id))
    }
  }

  func decoderDeclarations() -> [DecoderDeclaration] {
    let subclasses = types.filter {
      self[$0].kind == .class && lineage(of: .declared($0)).contains(.foreign("JSONDecoder"))
    }
    let typeNames = Set(subclasses.map { self[$0].name } + ["JSONDecoder"])
    var offers = subclasses.filter(isMadeWithoutArguments).map { (id: $0, expression: qualifiedName(of: $0) + "()") }
    for (number, file) in files.enumerated() {
      for (index, item) in file.outline.items.enumerated() where item.kind == .property || item.kind == .function {
        let id = ItemID(file: number, index: index)
        guard typeNames.contains(item.value) || (item.value == "Self" && owner(of: id) == .foreign("JSONDecoder")),
          item.accepts([]), !item.traits.contains(.async), canBeReadWithoutInstance(id)
        else { continue }
        let name = qualifiedName(of: id).prefix { $0 != "(" }
        offers.append((id, name + (item.kind == .function ? "()" : "")))
      }
    }
    return offers.filter { files[$0.id.file].role.offersModels && !isReplaced($0.id) }
      .sorted { listingOrder(of: $0.id) < listingOrder(of: $1.id) }
      .map { DecoderDeclaration(expression: $0.expression, file: files[$0.id.file].path, line: self[$0.id].line) }
  }

  /// True for an instance member too, if it is complete in itself and uses nothing of its instance.
  func canBeReadWithoutInstance(_ id: ItemID) -> Bool {
    guard let owner = owner(of: id) else { return true }
    guard owner.declaration.map({ self[$0].kind }) != .protocol else { return false }
    let item = self[id]
    if item.traits.contains(.static) { return true }
    guard owner.declaration != nil, !item.traits.contains(.startsBare) else { return false }
    let others = members(of: owner).filter { !self[$0].kind.isType && !self[$0].traits.contains(.static) && $0 != id }
    let instanceNames = Set(others.map { self[$0].name } + ["self", "super"])
    return !(item.headerReferences.references + item.bodyReferences.references).contains {
      $0.isRooted && instanceNames.contains($0.path[0])
    }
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

  private func keys(of type: ItemID) -> [String] {
    classChain(of: type).flatMap { type in
      let cases = keyCases(of: type)
      return cases.isEmpty ? impliedKeys(of: type) : cases.map { self[$0].value }
    }
  }

  func impliedKeys(of type: ItemID) -> [String] {
    let isObservable = self[type].attributes.contains { $0.names == ["Observable"] }
    return children(of: type).map { self[$0] }.filter { $0.isStoredInInstance && !$0.traits.contains(.fixed) }.map {
      (isObservable && !$0.attributes.contains { $0.names == ["ObservationIgnored"] } ? "_" : "") + $0.name
    }
  }

  private func isMadeWithoutArguments(_ type: ItemID) -> Bool {
    let initializers = members(of: .declared(type)).filter { self[$0].kind == .initializer }
    return initializers.isEmpty || initializers.contains { self[$0].accepts([]) }
  }

  private func listingOrder(of id: ItemID) -> (Int, ItemID) {
    (files[id.file].role == .givenFile || files[id.file].role == .inGivenFolder ? 0 : 1, id)
  }
}
