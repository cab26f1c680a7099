import CodascopeBasics

/// Finds what the sources add to types that they do not declare.
struct ForeignExtensions {
  private let catalog: Catalog
  private let plainModules: Set<String> = SystemNames.modules(on: .host).intersection(SystemNames.modules(on: .linux))

  init(_ catalog: Catalog) { self.catalog = catalog }

  /// The extended types that values can have without being named. A framework's types are not among them.
  var everydayTypes: [String] {
    let files = catalog.files.indices.filter { catalog.isInScope($0) && mayExtendEverydayType(catalog.files[$0]) }
    let bodies = catalog.items(in: files, where: { $0.kind == .extension })
    return bodies.compactMap { body in
      guard let name = catalog.type(ofBody: body).foreignName else { return nil }
      let root = String(name.prefix { $0 != "." })
      return isPlain(catalog.files[body.file]) || SystemNames.isPortable(root) ? name : nil
    }.withoutRepeats
  }

  /// The members that code may name on a value of the type. Those of a stand-in give way to the project's own.
  func members(of name: String) -> [ItemID] {
    let own = catalog.members(of: .foreign(name))
    let offered = own.filter { id in
      catalog.files[id.file].role != .builtIn || own.count { catalog[$0].signature == catalog[id].signature } == 1
    }
    // Keeping one of these keeps its protocol, and that keeps the conformance.
    let protocols = catalog.lineage(of: .foreign(name)).filter { $0.declaration != nil }
    return offered + protocols.flatMap(catalog.extensions(of:)).flatMap(catalog.children(of:))
  }

  /// Synthesized code calls a container's overloads, and an `init(from:)` in an extension of a standard protocol.
  func synthesizedCallees(in body: ItemID, given selection: Selection) -> [ItemID] {
    guard let name = catalog.type(ofBody: body).foreignName else { return [] }
    let isProtocol = SystemNames.witnesses[name] != nil
    guard isProtocol || name.contains("Container") else { return [] }
    return catalog.children(of: body).filter { id in
      let item = catalog[id]
      let isCallee =
        isProtocol
        ? item.isDecodingInitializer || item.isEncodingFunction
        : SystemNames.containerMethods.contains(item.name) && item.accepts(["_", "forKey"])
      return isCallee && (!item.traits.contains(.private) || selection.items.keys.contains { $0.file == id.file })
    }
  }

  private func isPlain(_ file: SourceFile) -> Bool { plainModules.isSuperset(of: file.imports.modules) }

  /// This saves parsing the many files that extend only the app's own types.
  private func mayExtendEverydayType(_ file: SourceFile) -> Bool {
    let extended = file.names.headers.filter { $0.kind == .extension }
    let names = extended.flatMap(\.names)
    let isOfAlias = names.contains { catalog.index.aliases[$0, default: []].contains(where: catalog.isInScope) }
    if isOfAlias || names.contains(where: SystemNames.isPortable) { return true }
    return isPlain(file) && extended.compactMap(\.names.first).contains { catalog.index.types[$0] == nil }
  }
}
