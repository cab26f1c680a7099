/// Name lookup, as near to the compiler's as syntax allows.
extension Catalog {
  /// The types whose members code in `id` can name without a qualifier, innermost first.
  func scopes(around id: ItemID) -> [TypeID] {
    Array(sequence(first: .declared(id)) { $0.declaration.flatMap(owner(of:)) }.dropFirst())
  }

  /// The type that a dotted name means in the header of `id`.
  func type(named name: String, around id: ItemID) -> TypeID {
    var path = name.pieces(separatedBy: ".")[...]
    guard var type = takeType(from: &path, scopes: scopes(around: id), file: id.file) else { return .foreign(name) }
    for name in path {
      type = withoutAliases(type)
      type =
        nestedType(name, in: type).map(TypeID.declared) ?? .foreign((type.foreignName.map { $0 + "." } ?? "") + name)
    }
    return type
  }

  /// Resolves the start of a path, with any module name before it, and removes it from the path.
  func takeType(from path: inout ArraySlice<String>, scopes: [TypeID], file: Int) -> TypeID? {
    guard let name = path.first else { return nil }
    let nested = scopes.lazy.compactMap { nestedType(name, in: $0) }.first
    if nested == nil, let id = path.dropFirst().first.flatMap({ type($0, inModule: name, from: file) }) {
      path.removeFirst(2)
      return .declared(id)
    }
    if let id = nested ?? topLevel(name, from: file).first(where: { self[$0].kind.isType }) {
      path.removeFirst()
      return .declared(id)
    }
    if path.count > 1, name == "Swift" || name == "Foundation" { path.removeFirst() }
    return path.first?.isCapitalized == true ? path.popFirst().map(TypeID.foreign) : nil
  }

  /// What `module.name` means, unless a type that is called like the module has such a member.
  func type(_ name: String, inModule module: String, from file: Int) -> ItemID? {
    guard modules.hasSources(of: module) else { return nil }
    let namesakes = topLevel(module, from: file).filter { self[$0].kind.isType }
    guard !namesakes.flatMap({ members(of: .declared($0)) }).contains(where: { self[$0].name == name }) else {
      return nil
    }
    return topLevel(name, from: file, module: module).first { self[$0].kind.isType }
  }

  /// The top-level declarations that a name can mean in a file, the likeliest first.
  func topLevel(_ name: String, from file: Int, module: String? = nil) -> [ItemID] {
    let sharing = index.sharedNames[name, default: []].filter { $0 != file && canSee(fileAt: $0, from: file) }
    let hiding = index.privateNames[name, default: []].filter {
      $0 != file && files[$0].role.isSubstitute && canSee(fileAt: $0, from: file)
    }
    let homes = (sharing + hiding + [file]).filter {
      module == nil || files[$0].module == module || files[$0].role == .replacement
    }
    let visible = topLevelItems(named: name, in: Set(homes).sorted()).filter { isVisible(topLevelItem: $0, from: file) }
    guard visible.count > 1 else { return visible }
    return visible.map { (rank(of: $0, from: file), $0) }.sorted { $0.0.lexicographicallyPrecedes($1.0) }.map(\.1)
  }

  /// Whether anything of another file can be named in this one.
  private func canSee(fileAt other: Int, from file: Int) -> Bool {
    let home = files[other].module
    let user = files[file].module
    if files[other].role == .builtIn { return StandInModules.isVisible(home, to: files[file]) }
    return files[other].role == .replacement || home == user || user.isEmpty || modules.imports(home, in: user)
  }

  private func isVisible(topLevelItem id: ItemID, from file: Int) -> Bool {
    if self[id].kind == .statement { return false }
    if id.file == file || files[id.file].role.isSubstitute { return true }
    if self[id].traits.contains(.private) { return false }
    let isOwnModule = files[id.file].module == files[file].module || files[file].module.isEmpty
    return isOwnModule || self[id].traits.contains(.public) || self[id].kind == .operator
  }

  /// The targets of an Xcode project count as one module, so among equals the nearest file is taken.
  private func rank(of id: ItemID, from file: Int) -> [Int] {
    let home = files[id.file]
    let user = files[file]
    let preferences = [
      home.role == .replacement, home.role != .builtIn, id.file == file, home.module == user.module,
      user.imports.modules.contains(home.module), home.role == .givenFile, home.role == .inGivenFolder,
    ]
    return preferences.map { $0 ? 0 : 1 } + [-zip(home.path.utf8, user.path.utf8).prefix { $0 == $1 }.count]
  }
}
