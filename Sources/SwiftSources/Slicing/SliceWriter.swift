import Platform

/// Turns a selection into the files of one module.
struct SliceWriter {
  let catalog: Catalog
  let entries: [EntryPoint]
  let selection: Selection
  let omissions: Omissions

  /// What the compiler calls a file. A `#sourceLocation` cannot hold escapes.
  static func label(of file: SourceFile) -> String {
    String(
      String.UnicodeScalarView(file.path.unicodeScalars.map { $0.value < 32 || $0 == "\"" || $0 == "\\" ? "?" : $0 }))
  }

  static func label(ofEntry number: Int) -> String { "codascope-entry-\(number)" }

  func files() -> [String] {
    let kept = Dictionary(grouping: selection.items.keys.sorted(), by: \.file).sorted { $0.key < $1.key }
    let newNames = namesForClashes()
    var texts = kept.map { file, items in
      let hosted = entries.indices.filter { entries[$0].privateHome(in: catalog) == file }
      var (names, qualifiers) = renamings(in: file, items: items, newNames: newNames)
      if !hosted.isEmpty { names["private"] = "fileprivate" }
      return imports(for: catalog.files[file].outline.imports) + location(Self.label(of: catalog.files[file]))
        + render(items, of: file).renamingTokens(names, qualifiers: qualifiers) + "\n"
        + hosted.map { function(forEntry: $0, newNames: newNames) }.joined()
    }
    let unhosted = entries.indices.filter { entries[$0].privateHome(in: catalog) == nil }
    texts.append(
      imports(for: []) + exportedFunction + unhosted.map { function(forEntry: $0, newNames: newNames) }.joined())
    return texts
  }

  private func render(_ items: [ItemID], of file: Int) -> String {
    var renderer = FileRenderer(catalog.files[file])
    for id in items { renderer.show(catalog[id]) }
    for id in items {
      let item = catalog[id]
      renderer.hideMarks(of: item) { selection.marks.contains(MarkID($0, of: id)) }
      renderer.makeInternal(item)
      if item.traits.contains(.public), isWitnessOfForeignType(id) { renderer.makePublic(item) }
      if omissions.bodies.contains(id) { renderer.hideBody(of: item) }
      if entries.contains(where: { $0.membersMadeStatic.contains(id) }) { renderer.makeStatic(item) }
      if let number = statements.firstIndex(of: id) { renderer.wrap(item, inFunction: "codascopeStatement\(number)") }
    }
    return renderer.text()
  }

  private func isWitnessOfForeignType(_ id: ItemID) -> Bool {
    guard selection.implicitItems.contains(id), let owner = catalog.owner(of: id), let name = owner.foreignName else {
      return false
    }
    return SystemNames.witnesses[name] == nil
  }

  private func imports(for original: [String]) -> String {
    var modules = Set(original).intersection(SystemNames.modules(on: .host)).union(["Foundation"])
    if !selection.foreignNames.isDisjoint(with: SystemNames.observationAttributes) { modules.insert("Observation") }
    // These take long to load, and most files that import one are kept for other reasons.
    for (module, prefixes) in SystemNames.splitOffModules where !BuildHost.isApple {
      modules.remove(module)
      if selection.foreignNames.contains(where: { prefixes.contains(where: $0.hasPrefix) }) { modules.insert(module) }
    }
    return modules.sorted().map { "import \($0)\n" }.joined()
  }

  private func location(_ label: String) -> String { "#sourceLocation(file: \"\(label)\", line: 1)\n" }

  // MARK: Several modules as one

  /// Top-level types of one name, from different modules or targets, get different names.
  private func namesForClashes() -> [ItemID: String] {
    let types = selection.items.keys.filter {
      catalog[$0].kind.isType && catalog[$0].parent == nil && !catalog[$0].traits.contains(.private)
    }
    let clashes = Dictionary(grouping: types.sorted()) { catalog[$0].name }.values.filter { ids in
      Set(ids.map(\.file)).count == ids.count
    }
    return Dictionary(
      uniqueKeysWithValues: clashes.flatMap {
        $0.enumerated().dropFirst().map { ($1, "\(catalog[$1].name)_\($0 + 1)") }
      })
  }

  private func renamings(in file: Int, items: [ItemID], newNames: [ItemID: String])
    -> (names: [String: String], qualifiers: [String: [String: String]])
  {
    var (names, qualifiers) = ([String: String](), [String: [String: String]]())
    for (id, name) in newNames {
      if catalog.topLevel(catalog[id].name, from: file).first == id { names[catalog[id].name] = name }
      qualifiers[catalog.files[id.file].module, default: [:]][catalog[id].name] = name
    }
    let source = catalog.files[file]
    for module in source.outline.imports + [source.module, InertReplacements.module]
    where !module.isEmpty && catalog.importedModules[module] != nil && catalog.topLevel(module, from: file).isEmpty {
      let lists = items.map { catalog[$0] }.flatMap {
        [$0.headerReferences, $0.bodyReferences] + ($0.inherited + $0.attributes).map(\.references)
      }
      let isQualifier =
        lists.contains { $0.mentions(qualifier: module) } || items.contains { catalog[$0].name.hasPrefix(module + ".") }
      if isQualifier {
        names[module] = Slice.moduleName
      }
    }
    return (names, qualifiers)
  }

  // MARK: The entry

  private var statements: [ItemID] { selection.items.keys.filter { catalog[$0].kind == .statement }.sorted() }

  private func function(forEntry number: Int, newNames: [ItemID: String]) -> String {
    let entry = entries[number]
    let code = { (entry: EntryPoint) in
      let names = entry.items.flatMap { [$0] + catalog.scopes(around: $0).compactMap(\.declaration) }.compactMap { id in
        newNames[id].map { (catalog[id].name, $0) }
      }
      return entry.code.renamingTokens(Dictionary(names) { first, _ in first }, qualifiers: [:])
    }
    let start = location(Self.label(ofEntry: number))
    switch entry.role {
    case .model: return start + "func codascopeEntry\(number)() -> Any.Type { codascopeModel(\(code(entry)).self) }\n"
    case .decoder:
      return start
        + "@MainActor func codascopeEntry\(number)() throws -> Foundation.JSONDecoder { try\n\(code(entry))\n}\n"
    case .configuration:
      return start + "@MainActor func codascopeEntry\(number)() throws -> Any {\n"
        + "try codascopeConfiguration(of: \(code(entries[0])).self,\n\(code(entry))\n) }\n"
    }
  }

  private var exportedFunction: String {
    let models = entries.indices.filter { entries[$0].role == .model }.map { "codascopeEntry\($0)()" }
    let closures = entries.indices.filter { entries[$0].role != .model }.map { number in
      let type = entries[number].role == .decoder ? "Foundation.JSONDecoder" : "Any"
      return """
          entry["\(entries[number].role.rawValue)"] = { () throws -> \(type) in try codascopeOnMain(codascopeEntry\(number)) }

        """
    }
    return """
      func codascopeModel<Model: Swift.Decodable>(_ type: Model.Type) -> Any.Type { type }
      @_disfavoredOverload
      func codascopeModel<Model: Foundation.DecodableWithConfiguration>(_ type: Model.Type) -> Any.Type { type }
      func codascopeConfiguration<Model: Foundation.DecodableWithConfiguration>(
        of type: Model.Type, _ value: Model.DecodingConfiguration
      ) -> Any { value }
      // The caller is on the main thread, which the runtime cannot always tell outside a task.
      func codascopeOnMain<Value>(_ body: @escaping @MainActor () throws -> Value) throws -> Value {
        try Swift.unsafeBitCast(body, to: (() throws -> Value).self)()
      }
      @_cdecl("codascope_entry") public func codascopeEntry() -> Swift.UnsafeMutableRawPointer {
      \(statements.indices.map { "  try? codascopeOnMain(codascopeStatement\($0))\n" }.joined())\
        var entry: [Swift.String: Any] = [:]
        entry["types"] = [\(models.joined(separator: ", "))] as [Any.Type]
      \(closures.joined())\
        let pointer = Swift.UnsafeMutablePointer<[Swift.String: Any]>.allocate(capacity: 1)
        pointer.initialize(to: entry)
        return Swift.UnsafeMutableRawPointer(pointer)
      }

      """
  }
}
