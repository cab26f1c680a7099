/// Puts off members that the compiler would synthesize, which take long to compile for many types and which a decode
/// seldom calls.
struct SynthesizedMembers {
  enum Kind: Hashable {
    /// `encode(to:)`.
    case encoding
    /// `==` and `hash(into:)`.
    case comparison

    /// With fewer types, a second compile would cost more than is saved.
    fileprivate var fewestTypes: Int { self == .encoding ? 24 : 150 }
  }

  let catalog: Catalog
  let selection: Selection
  let adjustments: Adjustments

  var patches: [Patch] {
    let repaired = Set(adjustments.patches.map(\.item))
    let structures = selection.instantiatedTypes.compactMap(\.declaration).sorted().filter { type in
      catalog[type].kind == .structure && !repaired.contains(type) && !catalog.files[type.file].role.isSubstitute
    }
    var patches: [Patch] = []
    if isPutOff(.encoding) {
      patches += structures.filter(synthesizesEncoding).map { patch(for: "Encodable", in: $0, kind: .encoding) }
    }
    if isPutOff(.comparison) {
      let compared = typesInSets
      for type in structures where !compared.contains(type) {
        patches += synthesizedComparisons(in: type).map { patch(for: $0, in: type, kind: .comparison) }
      }
    }
    return patches
  }

  private func isPutOff(_ kind: Kind) -> Bool {
    selection.instantiatedTypes.count >= kind.fewestTypes && !adjustments.neededSyntheses.contains(kind)
  }

  private func patch(for protocolName: String, in type: ItemID, kind: Kind) -> Patch {
    Patch(witnessesOf: protocolName, in: type, catalog: catalog, gap: .putOffSynthesis(kind))
  }

  /// The standard protocols that it adopts. None if one of them lends it members that would otherwise be synthesized.
  private func protocols(of type: ItemID) -> Set<String> {
    let names = Set(catalog.lineage(of: .declared(type)).compactMap(\.foreignName))
    return names.isDisjoint(with: ["RawRepresentable", "OptionSet", "Strideable"]) ? names : []
  }

  private func memberNames(of type: ItemID) -> Set<String> {
    let members = catalog.lineage(of: .declared(type)).flatMap(catalog.members(of:))
    return Set(members.filter { selection.items[$0] != nil }.map { catalog[$0].name })
  }

  private func synthesizesEncoding(_ type: ItemID) -> Bool {
    let members = memberNames(of: type)
    // A hand-written initializer may use the `CodingKeys` that come with a synthesized `encode(to:)`.
    let lendsKeys = !members.contains("CodingKeys") && catalog.decodingInitializer(of: type) != nil
    return !protocols(of: type).isDisjoint(with: ["Codable", "Encodable"]) && !members.contains("encode") && !lendsKeys
  }

  private func synthesizedComparisons(in type: ItemID) -> [String] {
    let hasGlobalOperator = selection.items.keys.contains { catalog[$0].parent == nil && catalog[$0].name == "==" }
    guard !hasGlobalOperator, memberNames(of: type).isDisjoint(with: ["==", "hash", "hashValue"]) else { return [] }
    let protocols = protocols(of: type)
    if protocols.contains("Hashable") { return ["Equatable", "Hashable"] }
    return protocols.contains("Equatable") ? ["Equatable"] : []
  }

  /// The types that stand beside `Set` in a declaration, and all that they hold. Decoding a set compares them.
  private var typesInSets: Set<ItemID> {
    let holders = selection.items.keys.filter { id in catalog[id].references.contains { $0.path.contains("Set") } }
    return Set(holders.flatMap(types(namedIn:))).closure { type in
      Set(catalog.children(of: type).filter { selection.items[$0] != nil }.flatMap(types(namedIn:)))
    }
  }

  private func types(namedIn id: ItemID) -> [ItemID] {
    catalog[id].references.compactMap { catalog.type(named: $0.path.joined(separator: "."), around: id).declaration }
  }
}
