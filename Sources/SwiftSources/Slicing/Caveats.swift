/// Says where a slice may behave unlike the app without reaching a stub.
struct Caveats {
  let catalog: Catalog
  let selection: Selection
  let adjustments: Adjustments

  var all: [String] {
    let kept = selection.items.keys.sorted()
    var sentences = kept.flatMap { replacements($0) + conformances($0) + statements($0) }
    for (file, items) in Dictionary(grouping: kept, by: \.file).sorted(by: { $0.key < $1.key }) {
      sentences += conditionals(in: file, kept: items)
    }
    var seen: Set<String> = []
    return sentences.filter { seen.insert($0).inserted }
  }

  private func replacements(_ id: ItemID) -> [String] {
    let isWhole = catalog.parent(of: id).map { catalog[$0].kind == .extension } ?? (catalog[id].kind != .extension)
    guard isWhole, catalog.files[id.file].role == .replacement else { return [] }
    return ["\(catalog.qualifiedName(of: id)) is the replacement at \(catalog.place(of: id))"]
  }

  /// A cast to the protocol would fail without a word.
  private func conformances(_ id: ItemID) -> [String] {
    let lost = catalog[id].inherited.filter { adjustments.omittedConformances.contains(MarkID($0, of: id)) }
    guard !lost.isEmpty, catalog.isDecodable(catalog.type(ofBody: id)) else { return [] }
    return lost.flatMap(\.names).map {
      "\(catalog.qualifiedName(of: id)): \($0) (\(catalog.place(of: id))) is left out: the conformance does not build here"
    }
  }

  private func statements(_ id: ItemID) -> [String] {
    guard catalog[id].kind == .property, catalog[id].parent == nil else { return [] }
    return catalog.topLevelItems(named: catalog[id].name, in: [id.file])
      .filter { catalog[$0].kind == .statement && selection.items[$0] == nil }
      .map { "the top-level code at \(catalog.place(of: $0)) is not run, and may change \(catalog[id].name)" }
  }

  /// The project does not say which of its platforms the user means.
  private func conditionals(in file: Int, kept: [ItemID]) -> [String] {
    let source = catalog.files[file]
    return source.outline.conditionals.filter { conditional in
      guard conditional.hidesDecodingCode, conditional.condition.contains("os(") else { return false }
      return kept.contains { id in
        catalog[id].kind.hasMembers && catalog[id].range.contains(conditional.range.lowerBound)
          && catalog.isDecodable(catalog.type(ofBody: id))
      }
    }.map { "#if \($0.condition) (\(source.path):\($0.line)) is resolved for \(source.settings.platform.rawValue)" }
  }
}
