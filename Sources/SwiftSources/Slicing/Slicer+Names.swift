/// From a name in kept code to the items that it may mean.
extension Slicer {
  mutating func follow(_ list: ReferenceList, in id: ItemID, _ reason: Reason) {
    guard !list.text.isEmpty else { return }
    let scopes = (catalog[id].kind.hasMembers ? [catalog.type(ofBody: id)] : []) + catalog.scopes(around: id)
    let parameters = Set(([id] + scopes.compactMap(\.declaration)).flatMap { catalog[$0].genericParameters })
    for var reference in list.references where !reference.path.isEmpty {
      if reference.isRooted, parameters.contains(reference.path[0]) {
        let path = reference.path.count == 1 && reference.labels != nil ? ["init"] : reference.path.dropFirst()
        reference = Reference(path: Array(path), isRooted: false, labels: reference.labels)
      }
      follow(reference, scopes: scopes, file: id.file, reason)
    }
  }

  mutating func follow(_ reference: Reference, scopes: [TypeID], file: Int, _ reason: Reason) {
    var path = reference.path[...]
    guard let first = path.first else { return }
    let labelsOfNext = { (path: ArraySlice<String>) in path.count == 1 ? reference.labels : nil }
    if !reference.isRooted {
      // `.init(…)` and `.someCase` may make a value of a type that is otherwise only a namespace.
      if first == "init" { for scope in scopes.prefix(1) { instantiate(scope, reason) } }
      for id in catalog.topLevel(first, from: file) where catalog[id].isOperator { keep(id, reason) }
    } else if ["self", "super", "Self"].contains(first), let scope = scopes.first {
      path.removeFirst()
      followMembers(&path, of: scope, labels: reference.labels, reason)
    } else if let globals = globals(qualifiedIn: path, from: file) {
      for id in globals where catalog[id].accepts(labelsOfNext(path.dropFirst())) { keep(id, reason) }
      path.removeFirst(2)
    } else if let type = catalog.takeType(from: &path, scopes: scopes.flatMap(catalog.lineage(of:)), file: file) {
      if type.declaration == nil { keepValues(named: first, labels: nil, scopes: scopes, file: file, reason) }
      followMembers(&path, of: type, labels: reference.labels, reason)
    } else {
      keepValues(named: first, labels: labelsOfNext(path), scopes: scopes, file: file, reason)
      path.removeFirst()
    }
    while let name = path.first {
      want(name, Want(labels: labelsOfNext(path), reason: reason))
      path.removeFirst()
    }
  }

  /// The functions or variables that a path such as `Module.parse` means.
  private func globals(qualifiedIn path: ArraySlice<String>, from file: Int) -> [ItemID]? {
    guard let module = path.first, let name = path.dropFirst().first, catalog.importedModules[module] != nil,
      catalog.topLevel(module, from: file).isEmpty
    else { return nil }
    let globals = catalog.topLevel(name, from: file, module: module).filter { !catalog[$0].kind.isType }
    return globals.isEmpty ? nil : globals
  }

  /// Takes nested types and then one member from the path.
  private mutating func followMembers(
    _ path: inout ArraySlice<String>, of type: TypeID, labels: [String]?, _ reason: Reason
  ) {
    if let id = type.declaration { admit(id, reason) }
    if let name = type.foreignName {
      selection.foreignNames.insert(name)
      open(type)
    }
    guard let name = path.popFirst() else {
      instantiate(type, reason)

      if labels != nil { keepMembers(named: "init", labels: labels, of: type, reason) }
      return
    }
    if let nested = catalog.lineage(of: type).lazy.compactMap({ [catalog] in catalog.nestedType(name, in: $0) }).first {
      // A type that is inherited is there only with the conformance.
      if catalog.owner(of: nested) != type { instantiate(type, reason) }
      return followMembers(&path, of: .declared(nested), labels: labels, reason)
    }
    let isOwn = catalog.members(of: type).contains { catalog[$0].name == name }
    if !isOwn { instantiate(type, reason) }
    keepMembers(named: name, labels: path.isEmpty ? labels : nil, of: type, reason)
  }

  private mutating func keepValues(named name: String, labels: [String]?, scopes: [TypeID], file: Int, _ reason: Reason)
  {
    // `_title` and `$title` are the storage and projection of a wrapped `title`.
    for name in Set([name, String(name.drop { $0 == "_" || $0 == "$" })]).sorted() {
      for scope in scopes { keepMembers(named: name, labels: labels, of: scope, reason) }
    }
    let members = scopes.flatMap(catalog.members(of:))
    // A member hides a global of its name.
    if members.contains(where: { catalog[$0].name == name && catalog[$0].kind == .property }) { return }
    let globals = catalog.topLevel(name, from: file).filter { catalog[$0].accepts(labels) }
    guard let best = globals.first.map({ catalog.files[$0.file] }) else { return }
    for id in catalog[globals[0]].kind == .function ? globals : [globals[0]] {
      let home = catalog.files[id.file]
      if home.role != .builtIn || best.role == .builtIn { keep(id, reason) }
    }
  }

  /// Keeps what the name may mean on a value of the type, which may be one of a subclass.
  mutating func keepMembers(named name: String, labels: [String]?, of type: TypeID, _ reason: Reason) {
    let lineage = catalog.lineage(of: type)
    for id in lineage.flatMap(catalog.members(of:)) where catalog[id].name == name && fits(id, labels: labels) {
      if isVisible(id, to: reason.user) { keep(id, reason) }
    }
    // What a foreign type conforms to is unknown, so any foreign extension may apply.
    if lineage.contains(where: { $0.declaration == nil }), name != "init" || labels != nil {
      want(name, Want(labels: labels, reason: reason, isForeignOnly: true))
    }
  }

  mutating func want(_ name: String, _ want: Want) {
    let isKnown = wants[name, default: []].contains {
      $0.labels == want.labels && $0.isForeignOnly == want.isForeignOnly
        && $0.reason.user?.file == want.reason.user?.file
    }
    guard !isKnown else { return }
    wants[name, default: []].append(want)
    for id in offers[name, default: []] { match(id, with: want) }
  }

  mutating func offer(_ id: ItemID) {
    offers[catalog[id].name, default: []].append(id)
    for want in wants[catalog[id].name, default: []] { match(id, with: want) }
  }

  /// A stand-in for an initializer costs a caveat, so it waits for a call that spells it out.
  private func fits(_ id: ItemID, labels: [String]?) -> Bool {
    labels == nil
      ? catalog.files[id.file].role != .builtIn || catalog[id].kind != .initializer : catalog[id].accepts(labels)
  }

  private mutating func match(_ id: ItemID, with want: Want) {
    guard fits(id, labels: want.labels), !want.isForeignOnly || catalog.owner(of: id)?.declaration == nil else {
      return
    }

    if isVisible(id, to: want.reason.user) { keep(id, want.reason) }
  }

  /// Two modules may extend a foreign type alike, and in one module those members would clash.
  private func isVisible(_ member: ItemID, to user: ItemID?) -> Bool {
    guard let user, user.file != member.file else { return true }
    let (home, other, traits) = (catalog.files[member.file], catalog.files[user.file], catalog[member].traits)
    if traits.contains(.private) { return false }
    return catalog.owner(of: member)?.declaration != nil || traits.contains(.public) || home.module == other.module
      || home.role.isSubstitute || other.module.isEmpty
  }
}
