import CodascopeBasics

/// Words the faults that keep a slice from compiling.
struct FailureReport {
  private static let shownFaults: Int = 4

  let index: SourceIndex
  let entries: [EntryPoint]
  let faults: [Fault]
  /// With the fault for which each was left out.
  let omittedItems: [ItemID: Fault]

  private var catalog: Catalog { index.catalog }

  /// Loose files that lack nothing should compile as they are, so their errors are the user's to see. So are those of
  /// a replacement, and a slip of the fingers in a name.
  var isUsersOwnMistake: Bool {
    if faults.contains(where: { $0.file.map { catalog.files[$0].role } == .replacement && !$0.isAboutSomethingMissing })
    {
      return true
    }
    let isLoose = catalog.files.allSatisfy {
      $0.role == .builtIn || $0.module.isEmpty && $0.imports.modules.allSatisfy(SystemNames.portableModules.contains)
    }
    return isLoose && faults.filter(\.isAboutSomethingMissing).allSatisfy { intendedName(in: $0) != nil }
  }

  var error: UserFacingError {
    // What the user's expression lacks may have been left out for a fault of its own.
    let named = entries.flatMap(\.items).compactMap { omittedItems[$0] }
    let causes = named.isEmpty ? faults : named
    // Most errors beside a missing name follow from it.
    let hasMissingNames = causes.contains { $0.missingName != nil }
    var seen: Set<String> = []
    let distinct = causes.filter {
      (!hasMissingNames || $0.isAboutSomethingMissing) && seen.insert($0.subject).inserted
    }
    let shown = Array(distinct.prefix(Self.shownFaults))
    var lines = shown.indices.map { describe(shown[$0], showsChain: $0 == 0 || shown[$0].chain != shown[$0 - 1].chain) }
    if distinct.count > Self.shownFaults { lines.append("and \(distinct.count - Self.shownFaults) more") }
    let locations = shown.compactMap { fault in
      fault.file.map { UserFacingError.Location(file: catalog.files[$0].path, line: fault.error.line) }
    }
    return UserFacingError(lines.joined(separator: "\n"), at: locations.first)
  }

  private func intendedName(in fault: Fault) -> String? {
    let known = SystemNames.everydayTypes.sorted() + index.listing.models.map(\.name)
    return fault.missingName.flatMap { name in known.first { $0 != name && name.editDistance(to: $0, limit: 1) != nil }
    }
  }

  private func describe(_ fault: Fault, showsChain: Bool) -> String {
    let error = fault.error
    if let number = entries.indices.first(where: { EntryWriter.label(ofEntry: $0) == error.file }) {
      return describe(fault, in: entries[number])
    }
    guard let file = fault.file.map({ catalog.files[$0] }) else { return "error: \(error.message)" }
    let message = error.message + (intendedName(in: fault).map { "; did you mean '\($0)'?" } ?? "")
    var lines = [file.excerpt(line: error.line, column: error.column, message: message)]
    lines += error.notes.filter { note in catalog.files.contains { $0.path == note.file } }.prefix(2)
      .map { "\($0.file):\($0.line):\($0.column): note: \($0.message)" }
    if showsChain, fault.chain.count > 1, fault.missingName != nil || fault.chain.count > 2 {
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
    let nearest = entry.role == .decoder ? entry.spelling.nearest(among: index.listing.decoders.map(\.expression)) : nil
    return "\(entry.option): \(message)"
      + (nearest.flatMap { $0 == entry.spelling ? nil : "; did you mean '\($0)'?" } ?? "")
  }
}

extension SourceFile {
  var syntaxError: UserFacingError? {
    outline.syntaxError.map {
      UserFacingError(
        excerpt(line: $0.line, column: $0.column, message: $0.message), at: .init(file: path, line: $0.line))
    }
  }

  /// An error as a compiler prints it. The column counts bytes.
  fileprivate func excerpt(line: Int, column: Int, message: String) -> String {
    let text = text(ofLine: line)
    let indent = String(decoding: text.utf8.prefix(max(column - 1, 0)), as: UTF8.self).map { $0 == "\t" ? "\t" : " " }
    let gutter = String(repeating: " ", count: String(line).count)
    return "\(path):\(line):\(column): error: \(message)\n  \(line) | \(text)\n  \(gutter) | \(indent.joined())^"
  }
}
