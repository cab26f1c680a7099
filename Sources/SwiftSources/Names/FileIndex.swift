/// For each name, the numbers of the files that may declare or extend it, in order.
struct FileIndex: Sendable {
  private(set) var sharedNames: [String: [Int]] = [:]
  private(set) var privateNames: [String: [Int]] = [:]
  /// Types, protocols and aliases, at any depth.
  private(set) var types: [String: [Int]] = [:]
  private(set) var extensions: [String: [Int]] = [:]
  /// The extensions that may add a conformance.
  private(set) var conformances: [String: [Int]] = [:]
  private(set) var aliases: [String: [Int]] = [:]
  /// By the name of a type, those of the aliases that may stand for it.
  private var aliasNames: [String: Set<String>] = [:]

  init(_ files: [SourceFile]) {
    for (number, file) in files.enumerated() {
      let names = file.names
      Self.add(number, under: names.sharedNames, to: &sharedNames)
      Self.add(number, under: names.privateNames, to: &privateNames)
      for header in names.headers { add(header, of: number) }
    }
  }

  /// Privately or not.
  func files(declaringAtTopLevel name: String) -> [Int] {
    Set(sharedNames[name, default: []] + privateNames[name, default: []]).sorted()
  }

  /// The name, and those of the aliases that may stand for a type of that name.
  func spellings(of name: String) -> Set<String> { Set([name]).closure { aliasNames[$0, default: []] } }

  private mutating func add(_ header: DeclaredNames.Header, of file: Int) {
    switch header.kind {
    case .type:
      Self.add(file, under: header.names, to: &types)
    case .alias:
      Self.add(file, under: header.names, to: &types)
      Self.add(file, under: header.names, to: &aliases)
      for target in header.inherited { aliasNames[target, default: []].formUnion(header.names) }
    case .extension:
      Self.add(file, under: header.names, to: &extensions)
      if !header.inherited.isEmpty { Self.add(file, under: header.names, to: &conformances) }
    }
  }

  private static func add(_ file: Int, under names: [String], to table: inout [String: [Int]]) {
    for name in names where table[name]?.last != file { table[name, default: []].append(file) }
  }
}
