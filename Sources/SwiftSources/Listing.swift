import CodascopeBasics

/// What the sources offer to decode into, and to decode with. Those in the given paths come first.
package struct Listing: Sendable {
  package let models: [ModelDeclaration]
  package let decoders: [DecoderDeclaration]

  init(_ catalog: Catalog) {
    let offering = catalog.filesOfferingModels
    let types = catalog.items(in: offering, where: { $0.kind.isNominal && $0.kind != .protocol })
    models = Self.models(among: types, in: catalog)
    decoders = DecoderSearch(catalog).declarations(in: offering)
  }

  /// The key by which items are listed.
  static func order(of id: ItemID, in catalog: Catalog) -> (Int, ItemID) {
    let role = catalog.files[id.file].role
    return (role == .givenFile || role == .inGivenFolder ? 0 : 1, id)
  }

  private static func models(among types: [ItemID], in catalog: Catalog) -> [ModelDeclaration] {
    let unknown = UnknownDecoding(catalog)
    let models = types.filter { id in
      let isDecodable = catalog.isDecodable(.declared(id)) || unknown.hasCodingMacro(id)
      return isDecodable && !catalog.isReplaced(id)
        && !catalog.lineage(of: .declared(id)).contains(.foreign("CodingKey"))
    }
    let sorted = models.sorted { order(of: $0, in: catalog) < order(of: $1, in: catalog) }
    return zip(sorted, TypeNames(catalog).distinctNames(of: sorted)).map { id, name in
      let isPlain =
        unknown.hasCodingMacro(id) || catalog.lineage(of: .declared(id)).contains(where: \.isPlainDecodingProtocol)
      return ModelDeclaration(
        name: name, file: catalog.files[id.file].path, line: catalog[id].line,
        genericParameters: catalog[id].genericParameters, needsConfiguration: !isPlain, item: id)
    }
  }
}
