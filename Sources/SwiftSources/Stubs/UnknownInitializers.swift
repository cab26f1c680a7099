/// Finds the types whose `init(from:)` in a slice might not be the one that they have in the app.
struct UnknownInitializers {
  /// Protocols that a type adopts only by saying so, unlike `Equatable` and `Sendable`.
  private static let declaredProtocols: Set<String> = ["CaseIterable", "RawRepresentable", "OptionSet"]

  let catalog: Catalog
  let selection: Selection
  /// The types that the user has named as models.
  let models: Set<ItemID>

  var patches: [Patch] {
    let defaults = selection.items.keys.filter { id in
      catalog[id].isDecodingInitializer
        && catalog.owner(of: id)?.foreignName.flatMap { SystemNames.witnesses[$0] } != nil
    }.sorted()
    return selection.instantiatedTypes.compactMap(\.declaration).sorted().compactMap { type in
      let isDecoded =
        catalog.isDecodable(.declared(type)) || UnknownDecoding(catalog).hasCodingMacro(type) || models.contains(type)
      guard isDecoded, catalog[type].kind.isNominal, catalog[type].kind != .protocol else { return nil }
      let hidden = defaults.first { leaks($0, to: type) }.map { Gap.hiddenInitializer($0, of: type) }
      return (UnknownDecoding(catalog).gap(in: type) ?? hidden).map {
        Patch(witnessesOf: "Decodable", in: type, catalog: catalog, gap: $0)
      }
    }
  }

  /// Whether a default in an extension of a standard protocol would reach a type whose module cannot see it.
  private func leaks(_ initializer: ItemID, to type: ItemID) -> Bool {
    let home = catalog.files[initializer.file]
    let module = catalog.files[type.file].module
    let isPassedOn = catalog[initializer].traits.contains(.public) && catalog.modules.sees(home.module, from: module)
    guard !home.role.isSubstitute, !module.isEmpty, module != home.module, !isPassedOn,
      catalog.decodingInitializer(of: type) == nil, let body = catalog.parent(of: initializer)
    else { return false }
    let bounds = catalog[body].headerReferences.references.map {
      catalog.type(named: $0.path.joined(separator: "."), around: body)
    }
    let required = ([catalog.type(ofBody: body)] + bounds).filter { bound in
      bound.declaration.map { catalog[$0].kind == .protocol }
        ?? Self.declaredProtocols.contains(bound.foreignName ?? "")
    }
    return required.allSatisfy(catalog.lineage(of: .declared(type)).contains)
  }
}
