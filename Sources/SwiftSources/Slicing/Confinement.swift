/// Keeps a module's overloads from code that cannot see them in the real build, although a slice is one module.
///
/// Such a member is made `fileprivate`, and each file that can see it gets a copy.
struct Confinement {
  /// The members that are confined.
  private(set) var members: Set<ItemID> = []
  private let catalog: Catalog

  init(catalog: Catalog, selection: Selection) {
    self.catalog = catalog
    let byModule = Dictionary(grouping: selection.items.keys.filter { !catalog.files[$0.file].role.isSubstitute }) {
      catalog.files[$0.file].module
    }
    guard byModule.count > 1 else { return }
    let files = Set(byModule.values.joined().map(\.file))
    let called = byModule.mapValues { items in
      Set(items.flatMap { catalog[$0].references }.flatMap { $0.path + ($0.labels == nil ? [] : ["init"]) })
        .union(SystemNames.containerMethods)
    }
    for id in selection.items.keys where isCandidate(id, in: selection) {
      let types = catalog[id].headerReferences.references.compactMap {
        catalog.type(named: $0.path.joined(separator: "."), around: id).declaration
      }
      // A module that cannot name the types in its signature has no arguments to call it with.
      let isExposed = files.contains { file in
        let module = catalog.files[file].module
        return called[module]?.contains(catalog[id].name) == true && !isVisible(id, to: file)
          && types.allSatisfy { catalog.modules.sees(catalog.files[$0.file].module, from: module) }
      }
      if isExposed { members.insert(id) }
    }
  }

  /// Only a function or a member of another module's type can be taken for something else without being named.
  private func isCandidate(_ id: ItemID, in selection: Selection) -> Bool {
    let item = catalog[id]
    let isCode = item.kind.isCallable || item.kind == .property && !item.traits.contains(.stored)
    guard isCode, !item.traits.contains(.private), !catalog.files[id.file].role.isSubstitute else { return false }
    guard !selection.implicitItems.contains(id), !item.isDecodingInitializer else { return false }
    guard let parent = catalog.parent(of: id) else { return item.isOperator }
    // A witness must be as visible as its conformance.
    let requirements = catalog.lineage(of: catalog.type(ofBody: parent)).compactMap(\.declaration).flatMap(
      catalog.children(of:))
    return catalog[parent].kind == .extension && catalog.type(ofBody: parent).declaration == nil
      && !requirements.contains { catalog[$0].name == item.name }
  }

  private func isVisible(_ id: ItemID, to file: Int) -> Bool {
    let home = catalog.files[id.file].module
    let user = catalog.files[file]
    if home == user.module || user.module.isEmpty { return true }
    guard catalog[id].traits.contains(.public) else { return false }
    // Members leak through any chain of imports. But one that is declared just like the standard library's hides that
    // only in a file that imports it.
    let isStandardSignature =
      Necessity(catalog).isContainerOverload(id) && catalog[id].genericParameters.isEmpty
      && catalog[id].headerReferences.references.contains { SystemNames.primitiveTypes.contains($0.path[0]) }
    return isStandardSignature
      ? catalog.modules.importedBy(user).contains(home) : catalog.modules.sees(home, from: user.module)
  }

  /// The members that a file needs copies of. One of its own module hides an imported one that is declared alike.
  func copies(for file: Int) -> [ItemID] {
    let module = catalog.files[file].module
    let visible = members.filter { isVisible($0, to: file) || catalog.files[file].role == .replacement }.sorted()
    let isOwn = { (id: ItemID) in catalog.files[id.file].module == module }
    var declared: Set<[String]> = []
    return (visible.filter(isOwn) + visible.filter { !isOwn($0) }).filter { id in
      let owner = catalog.owner(of: id).map(catalog.name(of:)) ?? ""
      let isNew = declared.insert([owner, catalog[id].signature, catalog[id].headerReferences.text]).inserted
      return (isNew || isOwn(id)) && id.file != file
    }
  }
}
