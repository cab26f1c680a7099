import Platform

/// Turns a selection into the files of one module.
struct SliceWriter {
  private static let opaqueLabel: String = "codascope-opaque-"

  private let catalog: Catalog
  private let loggers: Loggers
  private let entries: [EntryPoint]
  private let selection: Selection
  private let opaqueTypes: [String: OpaqueType]
  /// By item, the smallest first, so that a larger one takes the place of those within it.
  private let patches: [ItemID: [Patch]]
  private let confinement: Confinement
  private let clashes: Clashes
  private let statements: [ItemID]
  private var stubs: StubWriter = StubWriter()
  /// Whether `public` stays, which only a check of the access levels wants.
  var keepsAccessLevels: Bool = false

  init(
    catalog: Catalog, loggers: Loggers, entries: [EntryPoint], selection: Selection, patches: [Patch],
    opaqueTypes: [String: OpaqueType]
  ) {
    self.catalog = catalog
    self.loggers = loggers
    self.entries = entries
    self.selection = selection
    self.opaqueTypes = opaqueTypes
    self.patches = Dictionary(grouping: patches.sorted { $0.range.count < $1.range.count }, by: \.item)
    confinement = Confinement(catalog: catalog, selection: selection)
    clashes = Clashes(catalog: catalog, selection: selection)
    statements = selection.items.keys.filter { catalog[$0].kind == .statement }.sorted()
  }

  /// What the compiler calls a file. A `#sourceLocation` cannot hold escapes.
  private static func label(of file: SourceFile) -> String {
    String(
      String.UnicodeScalarView(file.path.unicodeScalars.map { $0.value < 32 || $0 == "\"" || $0 == "\\" ? "?" : $0 }))
  }

  static func location(_ label: String) -> String { "#sourceLocation(file: \"\(label)\", line: 1)\n" }

  /// Nil unless the label is that of an opaque type's declaration.
  static func opaqueName(inLabel label: String) -> String? {
    label.hasPrefix(opaqueLabel) ? String(label.dropFirst(opaqueLabel.count)) : nil
  }

  mutating func write() -> SliceText {
    let entryWriter = EntryWriter(entries: entries, clashes: clashes)
    var text = SliceText()
    var unhosted = Array(entries.indices)
    for (file, items) in Dictionary(grouping: selection.items.keys.sorted(), by: \.file).sorted(by: { $0.key < $1.key })
    {
      let hosted = unhosted.filter { entries[$0].privateHome(in: catalog) == file }
      unhosted.removeAll(where: hosted.contains)
      let staysWhole = !hosted.isEmpty || items.contains(where: confinement.members.contains)
      let parts = staysWhole ? [FileSplitter.Part(items: items)] : FileSplitter.parts(of: items, in: catalog)
      let copies = confinement.copies(for: file).map { member in
        let items = [catalog.parent(of: member), member].compactMap(\.self)
        return render(FileSplitter.Part(items: items), of: member.file, isCopy: true).code
      }
      var insertions: [SliceText.Insertion] = []
      for part in parts {
        let rendered = render(part, of: file, opensPrivate: !hosted.isEmpty)
        insertions += rendered.insertions
        let head = imports(for: catalog.files[file].imports.modules)
        text.files.append(([head, rendered.code] + copies + hosted.map(entryWriter.function)).joined())
      }
      text.sources[Self.label(of: catalog.files[file])] = SliceText.Source(
        file: file, items: items, insertions: insertions.sorted { $0.offset < $1.offset })
    }
    let opaque = opaqueTypes.sorted { $0.key < $1.key }.map { name, type in
      Self.location(Self.opaqueLabel + name) + stubs.declaration(of: type) + "\n"
    }
    let generated = [
      imports(for: []), StubWriter.support, entryWriter.exportedFunction(statementCount: statements.count),
    ]
    text.files.append((generated + unhosted.map(entryWriter.function) + opaque).joined())
    text.gaps = stubs.gaps
    return text
  }

  /// - Parameters:
  ///   - opensPrivate: Whether an entry function in the file must reach its private declarations.
  ///   - isCopy: Whether these are a confined member and its extension, for another file.
  private mutating func render(
    _ part: FileSplitter.Part, of file: Int, opensPrivate: Bool = false, isCopy: Bool = false
  )
    -> (code: String, insertions: [SliceText.Insertion])
  {
    let items = part.items
    var renderer = FileRenderer(catalog.files[file])
    for id in items { renderer.show(catalog[id]) }
    for id in items {
      let item = catalog[id]
      renderer.hideMarks(of: item) {
        selection.marks.contains(MarkID($0, of: id)) && !(isCopy && item.kind == .extension)
      }
      adjustDeclaration(id, in: &renderer)
    }
    for id in items {
      for statement in catalog[id].logStatements where !loggers.mayTrap(statement) {
        renderer.replace(statement.range, with: "()")
      }
      if loggers.isLoggingFunction(id) { renderer.replace(catalog[id].body.withoutEnds, with: "") }
      for patch in patches[id, default: []] { stubs.apply(patch, to: &renderer, in: catalog) }
    }
    for id in part.movedOut.sorted() {
      let namespace = catalog.owner(of: id).map(catalog.name(of:)) ?? ""
      let escaped = namespace.pieces(separatedBy: ".").map { "`\($0)`" }.joined(separator: ".")
      renderer.enclose(catalog[id], in: "extension \(escaped)")
    }
    var renaming = clashes.renaming(in: file, keeping: items)
    if opensPrivate { renaming.names["private"] = "fileprivate" }
    let code = Self.location(Self.label(of: catalog.files[file])) + renaming.applied(to: renderer.text()) + "\n"
    return (code, renderer.insertions.map { ($0.key, $0.value.utf8.count) })
  }

  private func adjustDeclaration(_ id: ItemID, in renderer: inout FileRenderer) {
    let item = catalog[id]
    let end = item.range.upperBound - (catalog.files[id.file].text[item.range].last == UInt8(ascii: ";") ? 1 : 0)
    // A slice is one module, and with nothing public a replacement need not be public either.
    if !keepsAccessLevels { renderer.blank(item.exportModifier) }
    if !keepsAccessLevels, item.traits.contains(.public), isWitnessOfForeignType(id) {
      renderer.insert("public ", at: item.keywordOffset)
    }
    if confinement.members.contains(id) { renderer.insert("fileprivate ", at: item.keywordOffset) }
    if entries.contains(where: { $0.membersMadeStatic.contains(id) }) { renderer.makeStatic(item) }
    if let number = statements.firstIndex(of: id) { renderer.wrap(item, inFunction: "codascopeStatement\(number)") }
    if item.attributes.contains(where: { $0.names == ["NSManaged"] }) {
      renderer.insert(StandInModules.implementation(ofManaged: item), at: end)
    }
    guard item.kind.isNominal else { return }
    if let alias = ModelResolver.alias(for: item.name) {
      let access = item.traits.contains(.private) ? "fileprivate " : ""
      renderer.insert("; \(access)typealias \(alias) = `\(item.name)`", at: end)
    }
    if let superclass = item.inherited.first,
      superclass.names.map({ catalog.type(named: $0, around: id) }) == [.foreign("JSONDecoder")]
    {
      renderer.replace(superclass.range, with: ": " + EntryWriter.observedDecoder)
    }
    // A type that was Decodable through something missing still is.
    let kept = catalog.bodies(of: .declared(id)).flatMap { body in
      catalog[body].inherited.filter { selection.marks.contains(MarkID($0, of: body)) }.flatMap(\.names).map {
        catalog.type(named: $0, around: body)
      }
    }
    let hasStub = patches[id]?.contains { $0.form == .witnesses(of: "Decodable") } == true
    if hasStub || catalog.isPresumedDecodable(id), !kept.contains(where: catalog.isDecodable) {
      let hasClause = item.inherited.contains { selection.marks.contains(MarkID($0, of: id)) }
      renderer.insert(
        (hasClause ? ", " : ": ") + "Swift.Decodable ",
        at: item.inherited.last?.range.upperBound ?? item.body.lowerBound)
    }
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
}
