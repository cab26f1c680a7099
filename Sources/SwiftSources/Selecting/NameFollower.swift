/// Goes from the names in kept code to what they may mean.
struct NameFollower {
  /// One thing that a slice must do for a name.
  enum Need {
    /// The item, and for a type all that its values are made of.
    case item(ItemID)
    /// The declaration of a type, as a namespace.
    case namespace(ItemID)
    /// All that values of a type are made of.
    case values(TypeID)
    /// The extensions of a type that the sources do not declare.
    case foreignType(String)
    /// A member of a value whose type is unknown.
    case member(MemberUses.Use)
  }

  private let catalog: Catalog
  /// The types whose members the code can name without a qualifier, innermost first.
  private let scopes: [TypeID]
  private let file: Int
  /// Nil for an expression that the user typed.
  private let user: ItemID?

  /// For an expression that the user typed, read as if it stood at the top of a file.
  init(inFile file: Int, of catalog: Catalog) {
    self.catalog = catalog
    self.file = file
    scopes = []
    user = nil
  }

  init(in item: ItemID, of catalog: Catalog, for user: ItemID?) {
    self.catalog = catalog
    self.user = user
    file = item.file
    let own = catalog[item].kind.hasMembers ? [catalog.type(ofBody: item)] : []
    scopes = own + catalog.scopes(around: item)
  }

  /// - Parameters:
  ///   - references: The names that some code mentions.
  ///   - genericParameters: The names that stand for unknown types there, beside those of the types around it.
  /// - Returns: What they need, in the order in which they are mentioned.
  func needs(of references: [Reference], genericParameters: [String] = []) -> [Need] {
    let parameters = Set(genericParameters + scopes.compactMap(\.declaration).flatMap { catalog[$0].genericParameters })
    return references.flatMap { reference -> [Need] in
      guard let first = reference.path.first else { return [] }
      guard reference.isRooted, parameters.contains(first) else { return needs(of: reference) }
      let isCall = reference.path.count == 1 && reference.labels != nil
      let members = isCall ? ["init"] : Array(reference.path.dropFirst())
      return needs(of: Reference(path: members, isRooted: false, labels: reference.labels))
    }
  }

  /// What the name may mean on a value of the type, which may be one of a subclass.
  func members(named name: String, labels: [String]?, of type: TypeID) -> [Need] {
    let lineage = catalog.lineage(of: type)
    var use = MemberUses.Use(name: name, labels: labels, user: user)
    let members = lineage.flatMap(catalog.members(of:)).filter { use.mayMean($0, in: catalog) }
    // What a foreign type conforms to is unknown, so any foreign extension may apply.
    guard lineage.contains(where: { $0.declaration == nil }), name != "init" || labels != nil else {
      return members.map(Need.item)
    }
    use.isOfForeignType = true
    return members.map(Need.item) + [.member(use)]
  }

  private func needs(of reference: Reference) -> [Need] {
    guard !reference.path.isEmpty else { return [] }
    var path = reference.path[...]
    var needs =
      reference.isRooted ? takeRoot(from: &path, labels: reference.labels) : needs(ofUnrooted: reference.path[0])
    while let name = path.popFirst() {
      needs.append(.member(MemberUses.Use(name: name, labels: path.isEmpty ? reference.labels : nil, user: user)))
    }
    return needs
  }

  private func needs(ofUnrooted name: String) -> [Need] {
    // `.init(…)` may make a value of a type that is otherwise only a namespace.
    if name == "init" { return scopes.prefix(1).map(Need.values) }
    guard name.isOperator else { return [] }
    return catalog.topLevel(name, from: file).map(Need.item)
  }

  /// Takes as much from the start of a path as can be resolved without knowing the types of values.
  private func takeRoot(from path: inout ArraySlice<String>, labels: [String]?) -> [Need] {
    let first = path[path.startIndex]
    if ["self", "super", "Self"].contains(first), let scope = scopes.first {
      path.removeFirst()
      return takeMember(from: &path, of: scope, labels: labels)
    }
    if let globals = globals(qualifiedIn: path) {
      path.removeFirst(2)
      let call = path.isEmpty ? labels : nil
      return globals.filter { catalog[$0].accepts(call) }.map(Need.item)
    }
    if let type = catalog.takeType(from: &path, scopes: scopes.flatMap(catalog.lineage(of:)), file: file) {
      // A capitalized name that is no type of the sources may still be a value.
      let values = type.declaration == nil ? values(named: first, labels: nil) : []
      return values + takeMember(from: &path, of: type, labels: labels)
    }
    path.removeFirst()
    return values(named: first, labels: path.isEmpty ? labels : nil)
  }

  /// The functions or variables that a path such as `Module.parse` means.
  private func globals(qualifiedIn path: ArraySlice<String>) -> [ItemID]? {
    guard let module = path.first, let name = path.dropFirst().first, catalog.modules.hasSources(of: module),
      catalog.topLevel(module, from: file).isEmpty
    else { return nil }
    let globals = catalog.topLevel(name, from: file, module: module).filter { !catalog[$0].kind.isType }
    return globals.isEmpty ? nil : globals
  }

  /// Takes nested types and then one member from the path.
  private func takeMember(from path: inout ArraySlice<String>, of type: TypeID, labels: [String]?) -> [Need] {
    var needs: [Need] =
      switch type {
      case .declared(let id): [.namespace(id)]
      case .foreign(let name): [.foreignType(name)]
      }
    guard let name = path.popFirst() else {
      return needs + [.values(type)] + (labels == nil ? [] : members(named: "init", labels: labels, of: type))
    }
    if let nested = catalog.lineage(of: type).lazy.compactMap({ catalog.nestedType(name, in: $0) }).first {
      // A type that is inherited is there only with the conformance.
      if catalog.owner(of: nested) != type { needs.append(.values(type)) }
      return needs + takeMember(from: &path, of: .declared(nested), labels: labels)
    }
    let isOwn = catalog.members(of: type).contains { catalog[$0].name == name }
    if !isOwn { needs.append(.values(type)) }
    return needs + members(named: name, labels: path.isEmpty ? labels : nil, of: type)
  }

  private func values(named name: String, labels: [String]?) -> [Need] {
    // `_title` and `$title` are the storage and projection of a wrapped `title`.
    let spellings = Set([name, String(name.drop { $0 == "_" || $0 == "$" })]).sorted()
    let ofScopes = spellings.flatMap { spelling in scopes.flatMap { members(named: spelling, labels: labels, of: $0) } }
    let hidesGlobal = scopes.flatMap(catalog.members(of:)).contains {
      catalog[$0].name == name && catalog[$0].kind == .property
    }
    return hidesGlobal ? ofScopes : ofScopes + globals(named: name, labels: labels).map(Need.item)
  }

  /// The likeliest, or for a function all its overloads. A stand-in gives way to the real thing.
  private func globals(named name: String, labels: [String]?) -> [ItemID] {
    let globals = catalog.topLevel(name, from: file).filter { catalog[$0].accepts(labels) }
    guard let best = globals.first else { return [] }
    guard catalog[best].kind == .function else { return [best] }
    let isStandIn = { (id: ItemID) in catalog.files[id.file].role == .builtIn }
    return globals.filter { !isStandIn($0) || isStandIn(best) }
  }
}
