import CodascopeBasics

/// Goes between types and the names that users and running programs have for them.
struct TypeNames {
  let catalog: Catalog

  init(_ catalog: Catalog) { self.catalog = catalog }

  /// Those that are Decodable first.
  func types(withRuntimeName name: String) -> [ItemID] {
    let candidates = types(endingIn: Self.path(ofRuntimeName: name)).filter { catalog[$0].kind.isNominal }
    let decodable = candidates.filter { catalog.isDecodable(.declared($0)) }
    return decodable + candidates.filter { !decodable.contains($0) }
  }

  /// The types whose qualified name, with its module, ends in `path`: whole names first, then by role.
  func types(endingIn path: [String]) -> [ItemID] {
    let named = path.last.map(catalog.types(named:)) ?? []
    let inModules = named.filter { fullPath(of: $0).reversed().starts(with: path.reversed()) }
    let inFiles = named.filter {
      (pathNames(of: $0.file) + fullPath(of: $0).dropFirst()).reversed().starts(with: path.reversed())
    }
    return (inModules.isEmpty ? inFiles : inModules)
      .filter { catalog.files[$0.file].role != .builtIn && !catalog.isReplaced($0) }
      .sorted { (distance(of: $0, from: path), $0) < (distance(of: $1, from: path), $1) }
  }

  /// How far a type is from what a user who typed `path` most likely means. The lowest is the likeliest.
  func distance(of type: ItemID, from path: [String]) -> Int {
    let roles: [SourceFile.Role] = [.replacement, .givenFile, .inGivenFolder, .inEnclosingModule]
    let isWhole = fullPath(of: type).count - 1 <= path.count
    guard let rank = roles.firstIndex(of: catalog.files[type.file].role) else {
      return 2 * roles.count + (isWhole ? 0 : 1)
    }
    return isWhole ? rank : rank + roles.count
  }

  /// Names by which `--model` tells these types apart: with the module, or else the file, where two are alike.
  func distinctNames(of types: [ItemID]) -> [String] {
    let plain = types.map(catalog.qualifiedName(of:))
    let namesakes = Dictionary(grouping: zip(plain, types), by: \.0).mapValues { $0.map(\.1) }
    return zip(plain, types).map { name, id in
      let others = namesakes[name, default: []].filter { $0 != id }
      if others.isEmpty { return name }
      let module = catalog.files[id.file].module
      let needsFile = module.isEmpty || others.contains { catalog.files[$0.file].module == module }
      let qualifier = needsFile ? fileQualifier(of: id, among: others) : [module]
      return (qualifier + [name]).joined(separator: ".")
    }
  }

  /// As much of the end of a type's path as none of the others has.
  private func fileQualifier(of id: ItemID, among others: [ItemID]) -> [String] {
    let own = pathNames(of: id.file)
    let shared = others.map { zip(own.reversed(), pathNames(of: $0.file).reversed()).prefix { $0 == $1 }.count }
    return own.suffix((shared.max() ?? 0) + 1)
  }

  /// A file's folders and name, as identifiers.
  private func pathNames(of file: Int) -> [String] {
    String(catalog.files[file].path.dropLast(".swift".count)).pieces(separatedBy: "/").map {
      ($0.first?.isLetter == true ? $0 : "_" + $0).asModuleName
    }
  }

  private func fullPath(of type: ItemID) -> [String] {
    [catalog.files[type.file].module] + catalog.qualifiedName(of: type).pieces(separatedBy: ".")
  }

  /// Leaves out generic arguments, and contexts such as `(unknown context at $1f00)`.
  private static func path(ofRuntimeName name: String) -> [String] {
    var depth = 0
    let plain = name.filter { character in
      if "<(".contains(character) { depth += 1 }
      defer { if ">)".contains(character) { depth -= 1 } }
      return depth == 0 && character != ":"
    }
    return plain.pieces(separatedBy: ".")
  }
}
