/// Puts off the `encode(to:)` that the compiler would synthesize, which takes long to compile for many types and which
/// a decode seldom calls.
struct SynthesizedEncoding {
  /// With fewer types, a second compile would cost more than is saved.
  private static let fewestTypes: Int = 24

  let catalog: Catalog
  let selection: Selection
  let adjustments: Adjustments

  var patches: [Patch] {
    guard selection.instantiatedTypes.count >= Self.fewestTypes, !adjustments.needsSynthesizedEncoding else {
      return []
    }
    let repaired = Set(adjustments.patches.map(\.item))
    return selection.instantiatedTypes.compactMap(\.declaration).sorted()
      .filter { !repaired.contains($0) && isSynthesized(in: $0) }
      .map { Patch(witnessesOf: "Encodable", in: $0, catalog: catalog, gap: .putOffEncoding) }
  }

  private func isSynthesized(in type: ItemID) -> Bool {
    guard catalog[type].kind == .structure, !catalog.files[type.file].role.isSubstitute else { return false }
    let lineage = catalog.lineage(of: .declared(type))
    let protocols = Set(lineage.compactMap(\.foreignName))
    let members = lineage.flatMap(catalog.members(of:)).filter { selection.items[$0] != nil }.map { catalog[$0].name }
    // A hand-written initializer may use the `CodingKeys` that come with a synthesized `encode(to:)`.
    let lendsKeys = !members.contains("CodingKeys") && catalog.decodingInitializer(of: type) != nil
    return !protocols.isDisjoint(with: ["Codable", "Encodable"])
      && protocols.isDisjoint(with: ["RawRepresentable", "OptionSet"])
      && !members.contains("encode") && !lendsKeys
  }
}
