/// What the sources use but do not have.
extension Catalog {
  /// Its own module, its imports, and what those pass on.
  func modules(importedBy file: Int) -> Set<String> {
    Set(files[file].outline.imports + [files[file].module]).closure { exportedModules[$0, default: []] }
  }

  /// The modules that a file imports and that have neither sources nor a build here.
  func absentImports(of file: Int) -> [String] {
    modules(importedBy: file).filter { importedModules[$0] == nil }.subtracting(SystemNames.modules(on: .host))
      .subtracting(StandInModules.names).sorted()
  }

  /// Whether an attribute is a macro or wrapper that is not in the sources, and may have a say in decoding.
  func isUnknownAttribute(_ name: String, on id: ItemID) -> Bool {
    let known = [
      SystemNames.linkageAttributes, SystemNames.inertMacros, SystemNames.objectiveCAttributes,
      SystemNames.observationAttributes, SystemNames.concurrencyAttributes,
    ]
    let isOfSwiftData =
      SystemNames.swiftDataMacros.contains(name) && files[id.file].outline.imports.contains("SwiftData")
    return name.isCapitalized && !isOfSwiftData && !known.contains { $0.contains(name) }
      && type(named: name, around: id).declaration == nil
  }

  /// Whether a macro such as `@Codable` says that it makes the type Decodable.
  func hasCodingMacro(_ id: ItemID) -> Bool {
    self[id].attributes.flatMap(\.names).contains { name in
      name.lowercased().contains("codable") && !name.hasSuffix("Encodable") && isUnknownAttribute(name, on: id)
    }
  }

  /// Something missing that may give a type its `init(from:)`, in place of the one that the compiler would synthesize.
  func unknownDecoding(of id: ItemID) -> Gap? {
    guard decodingInitializer(of: id) == nil else { return nil }
    let decoded = children(of: id).filter { isDecodedBySynthesis($0) }
    for item in [id] + decoded {
      if let name = self[item].attributes.flatMap(\.names).first(where: { isUnknownAttribute($0, on: item) }) {
        return .macro(name, on: item)
      }
    }
    // None of Apple's protocols has an `init(from:)` to give.
    let isDecodableItself = isDecodable(.declared(id))
    for body in lineage(of: .declared(id)).filter({ $0.declaration != nil }).flatMap(bodies(of:)) {
      let hasPackages = absentImports(of: body.file).contains { !SystemNames.isAppleModule($0) }
      // Loose files may be only a part of their module.
      guard hasPackages || files[body.file].module.isEmpty || !isDecodableItself else { continue }
      let names = self[body].inherited.flatMap(\.names).compactMap { type(named: $0, around: body).foreignName }
      if let name = names.first(where: { !SystemNames.isPortable($0) && !SystemNames.inertProtocols.contains($0) }) {
        return .supertype(name, of: type(ofBody: body).declaration == id && body.file == id.file ? id : body)
      }
    }
    return nil
  }
}
