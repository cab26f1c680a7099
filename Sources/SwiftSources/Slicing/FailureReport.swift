import JSONDocument

/// Words the faults that keep a slice from compiling.
struct FailureReport {
  private static let shownFaults: Int = 5

  let index: SourceIndex
  let entries: [EntryPoint]
  let faults: [Fault]

  private var catalog: Catalog { index.catalog }

  var error: SourceError {
    // A missing name also breaks every conformance that depends on it.
    let hasMissingNames = faults.contains { $0.missingName != nil }
    var seen: Set<String> = []
    let distinct = faults.filter { fault in
      (!hasMissingNames || !fault.error.message.contains("does not conform"))
        && seen.insert(fault.missingName ?? "\(fault.error.file):\(fault.error.line):\(fault.error.column)").inserted
    }
    var lines = distinct.prefix(Self.shownFaults).map(describe)
    if distinct.count > Self.shownFaults { lines.append("and \(distinct.count - Self.shownFaults) more") }
    return SourceError((lines + starter(for: distinct)).joined(separator: "\n"))
  }

  private func describe(_ fault: Fault) -> String {
    let error = fault.error
    if let number = entries.indices.first(where: { SliceWriter.label(ofEntry: $0) == error.file }) {
      return describe(fault, in: entries[number])
    }
    guard let file = fault.file.map({ catalog.files[$0] }) else { return "error: \(error.message)" }
    var lines = [file.excerpt(line: error.line, column: error.column, message: error.message)]
    lines += error.notes.filter { note in catalog.files.contains { $0.path == note.file } }.prefix(2)
      .map { "\($0.file):\($0.line):\($0.column): note: \($0.message)" }
    if fault.chain.count > 1, fault.missingName != nil || fault.chain.count > 2 {
      lines.append(
        "  needed through " + fault.chain.reversed().map(catalog.qualifiedName(of:)).joined(separator: " → "))
    }
    return lines.joined(separator: "\n")
  }

  private func describe(_ fault: Fault, in entry: EntryPoint) -> String {
    let message = fault.error.message
    if message.contains("'codascopeModel") { return "'\(entry.spelling)' is not a Decodable type" }
    if message.contains("'codascopeConfiguration") {
      return "\(entry.option): '\(entries[0].spelling)' is not DecodableWithConfiguration"
    }
    let nearest = entry.role == .decoder ? entry.spelling.nearest(among: index.decoders.map(\.expression)) : nil
    return "\(entry.option): \(message)"
      + (nearest.flatMap { $0 == entry.spelling ? nil : "; did you mean '\($0)'?" } ?? "")
  }

  /// A `--replace` file that declares the missing names.
  private func starter(for faults: [Fault]) -> [String] {
    let missing = faults.filter { $0.missingName != nil && $0.item != nil }
    guard let user = missing.first?.item, let file = missing.first?.file else { return [] }
    let absent = catalog.files[file].outline.imports.filter {
      catalog.importedModules[$0] == nil && !SystemNames.modules(on: .host).contains($0)
    }
    let origin = absent.isEmpty ? "" : "These modules are not available here: \(absent.joined(separator: ", ")).\n"
    return [
      "\n\(origin)Declare what is missing in a file and pass it with --replace. Start from this:\n",
      "import Foundation\n",
    ] + missing.map(declaration) + [
      "\n// Or declare a simpler \(catalog.qualifiedName(of: user)) here, to replace the one that needs them."
    ]
  }

  private func declaration(for fault: Fault) -> String {
    let name = fault.missingName ?? ""
    if fault.error.message.hasPrefix("unknown attribute") {
      return "@propertyWrapper struct \(name)<Value: Codable>: Codable {\n  var wrappedValue: Value\n"
        + "  init(wrappedValue: Value) { self.wrappedValue = wrappedValue }\n"
        + "  init(from decoder: any Decoder) throws { wrappedValue = try decoder.singleValueContainer().decode(Value.self) }\n}"
    }
    guard name.isCapitalized else { return "func \(name)(_ arguments: Any...) {}" }
    return "struct \(name): Codable, Hashable {\n  init(from decoder: any Decoder) throws {}  // Accepts any value.\n}"
  }
}

extension SourceFile {
  var syntaxError: SourceError? {
    outline.syntaxError.map { SourceError(excerpt(line: $0.line, column: $0.column, message: $0.message)) }
  }

  /// An error as a compiler prints it. The column counts bytes.
  fileprivate func excerpt(line: Int, column: Int, message: String) -> String {
    let text = text(ofLine: line)
    let indent = String(decoding: text.utf8.prefix(max(column - 1, 0)), as: UTF8.self).map { $0 == "\t" ? "\t" : " " }
    let gutter = String(repeating: " ", count: String(line).count)
    return "\(path):\(line):\(column): error: \(message)\n  \(line) | \(text)\n  \(gutter) | \(indent.joined())^"
  }
}
