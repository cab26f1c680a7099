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
    let clashes = Clashes(catalog: catalog, selection: selection)
    var unhosted = Array(entries.indices)
    let texts = kept.map { file, items in
      let hosted = unhosted.filter { entries[$0].privateHome(in: catalog) == file }
      unhosted.removeAll(where: hosted.contains)
      var renaming = clashes.renaming(in: file, keeping: items)
      if !hosted.isEmpty { renaming.names["private"] = "fileprivate" }
      return imports(for: catalog.files[file].outline.imports) + location(Self.label(of: catalog.files[file]))
        + renaming.applied(to: render(items, of: file)) + "\n" + hosted.map { function(forEntry: $0, clashes) }.joined()
    }
    return texts + [imports(for: []) + exportedFunction + unhosted.map { function(forEntry: $0, clashes) }.joined()]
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
    var modules = SystemNames.imports(replacing: original, on: .host)
    if !selection.foreignNames.isDisjoint(with: SystemNames.observationAttributes) { modules.insert("Observation") }
    // These take long to load, and most files that import one are kept for other reasons.
    for (module, prefixes) in SystemNames.splitOffModules where !BuildHost.isApple {
      modules.remove(module)
      if selection.foreignNames.contains(where: { prefixes.contains(where: $0.hasPrefix) }) { modules.insert(module) }
    }
    return modules.sorted().map { "import \($0)\n" }.joined()
  }

  private func location(_ label: String) -> String { "#sourceLocation(file: \"\(label)\", line: 1)\n" }

  private var statements: [ItemID] { selection.items.keys.filter { catalog[$0].kind == .statement }.sorted() }

  private func function(forEntry number: Int, _ clashes: Clashes) -> String {
    let entry = entries[number]
    let code = { (entry: EntryPoint) in clashes.renaming(for: entry).applied(to: entry.code) }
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
