/// A compiler error, placed in the slice.
struct Fault {
  let error: CompilerError
  private(set) var file: Int?
  /// In the file as the user wrote it.
  private(set) var offset: Int = 0
  /// The innermost item at the error, and then what needed it, up to the request.
  private(set) var chain: [ItemID] = []
  /// Set once the syntax has shown that it is about a type which does not exist here.
  var missingTypePath: [String]?
  var genericCount: Int = 0

  var item: ItemID? { chain.first }

  /// The names that the message quotes.
  var quotedNames: [String] { error.quotedNames }

  var missingName: String? {
    error.message.hasPrefix("cannot find") || isAboutAttribute ? quotedNames.first : nil
  }

  /// Only one fault is reported for each subject, which is a missing name, a place, or an expression of the user's.
  var subject: String { missingName ?? (file == nil ? error.file : "\(error.file):\(error.line):\(error.column)") }

  var isAboutAttribute: Bool { error.message.hasPrefix("unknown attribute") }

  var isAboutSomethingMissing: Bool {
    missingName != nil
      || ["has no member", "is unavailable", "is not a member"].contains(where: error.message.contains)
  }

  init(_ error: CompilerError, in text: SliceText, selection: Selection, catalog: Catalog) {
    self.error = error
    guard let source = text.sources[error.file] else { return }
    file = source.file
    let line = LineTable(catalog.files[source.file].text).range(ofLine: error.line)
    let offset = min(source.offset(ofColumn: error.column, in: line), line.upperBound - 1)
    self.offset = offset
    // Renamed tokens move columns, but never lines.
    let candidates = source.items.filter { catalog[$0].range.contains(offset) }
    guard let item = candidates.max() ?? source.items.filter({ catalog[$0].range.overlaps(line) }).max() else { return }
    chain = selection.chain(to: item)
  }
}

extension CompilerError {
  var quotedNames: [String] {
    message.split(separator: "'", omittingEmptySubsequences: false).enumerated().filter { $0.offset % 2 == 1 }
      .map { String($0.element) }
  }
}
