/// A compiler error, placed in the slice.
struct Fault {
  let error: CompilerError
  private(set) var file: Int?
  /// The innermost item at the error, and then what needed it, up to the request.
  private(set) var chain: [ItemID] = []
  private(set) var isInBody: Bool = false

  var item: ItemID? { chain.first }

  /// The names that the message quotes.
  var quotedNames: [String] {
    error.message.split(separator: "'", omittingEmptySubsequences: false).enumerated().filter { $0.offset % 2 == 1 }
      .map { String($0.element) }
  }

  var missingName: String? {
    error.message.hasPrefix("cannot find") || isAboutAttribute ? quotedNames.first : nil
  }

  /// The same for faults of which one says it all: a missing name, a place, or an expression of the user's.
  var subject: String { missingName ?? (file == nil ? error.file : "\(error.file):\(error.line):\(error.column)") }

  var isAboutAttribute: Bool { error.message.hasPrefix("unknown attribute") }

  var isAboutSomethingMissing: Bool {
    missingName != nil
      || ["has no member", "is unavailable", "is not a member"].contains(where: error.message.contains)
  }

  init(_ error: CompilerError, selection: Selection, catalog: Catalog) {
    self.error = error
    file = Set(selection.items.keys.map(\.file)).first { SliceWriter.label(of: catalog.files[$0]) == error.file }
    guard let file else { return }
    let line = LineTable(catalog.files[file].text).range(ofLine: error.line)
    let offset = min(line.lowerBound + error.column - 1, line.upperBound - 1)
    let kept = selection.items.keys.filter { $0.file == file }
    // Renamed tokens move columns, but never lines.
    let candidates = kept.filter { catalog[$0].range.contains(offset) }
    guard let item = candidates.max() ?? kept.filter({ catalog[$0].range.overlaps(line) }).max() else { return }
    chain = selection.chain(to: item)
    isInBody = catalog[item].body.contains(offset)
  }
}
