import Foundation

/// Drafts a `--replace` file for code that needs what this system lacks.
struct ReplacementStarter {
  let catalog: Catalog
  let faults: [Fault]

  /// Empty unless something is missing.
  var lines: [String] {
    let missing = faults.filter { $0.item != nil && $0.isAboutSomethingMissing }
    var (subjects, seen) = (Set<String>(), Set<String>())
    let drafts = missing.filter { subjects.insert($0.subject).inserted }.compactMap(draft).filter {
      seen.insert($0).inserted
    }
    guard !drafts.isEmpty else { return [] }
    let absent = Set(missing.compactMap(\.file).flatMap { catalog.files[$0].outline.imports })
      .filter { catalog.importedModules[$0] == nil }.subtracting(SystemNames.modules(on: .host)).sorted()
    let packages = absent.filter { name in
      !TargetPlatform.allCases.contains { SystemNames.modules(on: $0).contains(name) }
    }

    let advice = [
      absent.isEmpty ? nil : "Not available here: \(absent.joined(separator: ", ")).",
      packages.isEmpty ? nil : "A package is used once the project has checked it out (swift package resolve).",

    ]
    return [""] + advice.compactMap(\.self)
      + ["To do without what is missing, pass --replace a file that starts from this:", "", "import Foundation"]
      + drafts.map { "\n" + $0 }
  }

  private func draft(for fault: Fault) -> String? {
    if fault.error.message.contains("has no member"), fault.quotedNames.count == 2,
      SystemNames.isPortable(fault.quotedNames[0])
    {
      return "extension \(fault.quotedNames[0]) {\n  // Declare \(fault.quotedNames[1]) here.\n}"
    }
    if fault.isInBody, let item = fault.item, let draft = redeclaration(of: item) { return draft }
    guard let name = fault.missingName else { return nil }
    if let item = fault.item, catalog[item].kind.isNominal, fault.isAboutAttribute {
      return "// Macros are not run. Declare \(catalog.qualifiedName(of: item)) here as @\(name) expands it."
    }
    if fault.isAboutAttribute {
      return """
        @propertyWrapper struct \(name)<Value: Decodable>: Decodable {
          var wrappedValue: Value
          init(wrappedValue: Value) { self.wrappedValue = wrappedValue }
          init(from decoder: any Decoder) throws { wrappedValue = try decoder.singleValueContainer().decode(Value.self) }
        }
        """
    }
    guard name.isCapitalized else { return "func \(name)(_ arguments: Any...) {}" }
    guard let item = fault.item, catalog.files[item.file].outline.imports.contains(name),
      case let members = types(qualifiedBy: name), !members.isEmpty
    else { return placeholder(named: name).joined(separator: "\n") }
    return (["enum \(name) {"] + members.flatMap(placeholder).map { "  " + $0 } + ["}"]).joined(separator: "\n")
  }

  private func placeholder(named name: String) -> [String] {
    ["struct \(name): Codable, Hashable {", "  init(from decoder: any Decoder) throws {}  // Accepts any value.", "}"]
  }

  /// The `Type` of each `Module.Type` in the code that failed.
  private func types(qualifiedBy module: String) -> [String] {
    let paths = faults.compactMap(\.item).flatMap { catalog[$0].headerReferences.references }.map(\.path)
    return Set(paths.filter { $0.count > 1 && $0[0] == module }.map { $0[1] }).sorted()
  }

  /// A function is quicker to write again than all that it calls. No extension can hold a class's initializer.
  private func redeclaration(of id: ItemID) -> String? {
    let (item, owner) = (catalog[id], catalog.owner(of: id))
    let isOfClass = owner?.declaration.map { catalog[$0].kind } == .class
    guard !item.kind.hasMembers, !item.traits.contains(.stored), !(item.kind == .initializer && isOfClass) else {
      return nil
    }
    let header = catalog.files[id.file].text(in: item.keywordOffset..<item.body.lowerBound)
      .split(whereSeparator: \.isWhitespace).joined(separator: " ")
    let lines = [
      (item.traits.contains(.static) ? "static " : "") + header + " {",
      "  // What \(catalog.place(of: id)) does, without what is missing.", "}",
    ]
    guard let name = owner.map(catalog.name(of:)) else { return lines.joined(separator: "\n") }
    return (["extension \(name) {"] + lines.map { "  " + $0 } + ["}"]).joined(separator: "\n")
  }
}
