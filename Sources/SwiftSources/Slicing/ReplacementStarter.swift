import Foundation

/// Drafts a `--replace` file for code that needs what this system lacks.
struct ReplacementStarter {
  let catalog: Catalog
  let faults: [Fault]

  /// Empty unless something is missing.
  var lines: [String] {
    let missing = faults.filter { $0.item != nil && $0.isAboutSomethingMissing }
    var seen: Set<String> = []
    let drafts = missing.compactMap(draft).filter { seen.insert($0).inserted }
    guard !drafts.isEmpty else { return [] }
    let absent = Set(missing.compactMap(\.file).flatMap { catalog.files[$0].outline.imports })
      .filter { catalog.importedModules[$0] == nil }.subtracting(SystemNames.modules(on: .host)).sorted()
    return [""] + (absent.isEmpty ? [] : ["Not available here: \(absent.joined(separator: ", "))."])
      + ["To do without what is missing, pass --replace a file that starts from this:", "", "import Foundation"]
      + drafts.map { "\n" + $0 }
  }

  private func draft(for fault: Fault) -> String? {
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
    return """
      struct \(name): Codable, Hashable {
        init(from decoder: any Decoder) throws {}  // Accepts any value.
      }
      """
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
