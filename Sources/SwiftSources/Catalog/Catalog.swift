import CodascopeBasics
import Platform

/// The items of all files, linked: which extension belongs to which type, and what inherits from what.
///
/// Each link is made when it is first asked for, from only the files that `index` names. So the cost of a model follows
/// its own size rather than that of the app.
struct Catalog: Sendable {
  /// The links that have been made.
  private final class Links: Sendable {
    let extendedTypes: Memo<ItemID, TypeID> = Memo()
    let extensions: Memo<TypeID, [ItemID]> = Memo()
    let nestedTypes: Memo<NestedName, ItemID?> = Memo()
    let writtenSupertypes: Memo<TypeID, [TypeID]> = Memo()
    let lineages: Memo<TypeID, [TypeID]> = Memo()
  }

  private struct NestedName: Hashable {
    let name: String
    let owner: TypeID
  }

  let files: [SourceFile]
  let index: FileIndex
  let modules: ModuleGraph
  let replacementFiles: [Int]
  /// The modules whose extensions count; nil for all.
  private var scope: Set<String>?
  private var links: Links = Links()
  /// The extensions and aliases whose types are being looked up. They are passed over meanwhile, as `extension A.A` or
  /// `typealias A = A.B` would otherwise lead back to itself.
  private var resolving: [ItemID] = []

  init(_ files: [SourceFile]) {
    self.files = files
    index = FileIndex(files)
    modules = ModuleGraph(files)
    replacementFiles = files.indices.filter { files[$0].role == .replacement }
  }

  var filesOfferingModels: [Int] { files.indices.filter { files[$0].role.offersModels } }

  /// The sources as some modules see them: what any other module adds to a type is unknown to them.
  func seen(from homes: Set<String>) -> Catalog {
    var limited = self
    limited.scope = modules.scope(of: homes)
    limited.links = Links()
    return limited
  }

  func isInScope(_ file: Int) -> Bool { scope?.contains(files[file].module) ?? true }

  subscript(id: ItemID) -> Item { _read { yield files[id.file].tree.outline.items[id.index] } }

  /// The items that `indices` picks from each of these files, in order. The files are parsed if they have not been.
  func items(in numbers: [Int], _ indices: (OutlineTree) -> [Int]?) -> [ItemID] {
    SourceFile.outline(numbers.filter { !files[$0].hasOutline }.map { files[$0] })
    return numbers.flatMap { file in (indices(files[file].tree) ?? []).map { ItemID(file: file, index: $0) } }
  }

  /// The items of these files that pass a test, in source order.
  func items(in numbers: [Int], where isWanted: (Item) -> Bool) -> [ItemID] {
    items(in: numbers) { tree in tree.outline.items.indices.filter { isWanted(tree.outline.items[$0]) } }
  }

  /// Types, protocols and aliases, at any depth.
  func types(named name: String) -> [ItemID] {
    items(in: index.types[name, default: []], where: { $0.kind.isType && $0.name == name })
  }

  /// Every type, protocol and alias. This parses all the files.
  var allTypes: [ItemID] { items(in: Array(files.indices), where: \.kind.isType) }

  /// Whoever can see them.
  func topLevelItems(named name: String) -> [ItemID] {
    topLevelItems(named: name, in: index.files(declaringAtTopLevel: name))
  }

  func topLevelItems(named name: String, in numbers: [Int]) -> [ItemID] {
    items(in: numbers) { $0.topLevelItems[name] }
  }

  func parent(of id: ItemID) -> ItemID? { self[id].parent.map { ItemID(file: id.file, index: $0) } }
  func children(of id: ItemID) -> [ItemID] {
    files[id.file].tree.children[id.index].map { ItemID(file: id.file, index: $0) }
  }

  /// The type that a declaration or extension adds members to.
  func type(ofBody id: ItemID) -> TypeID {
    guard self[id].kind == .extension else { return .declared(id) }
    return remembered(in: links.extendedTypes, for: id) { type(meantBy: self[id].name, in: id) }
  }

  /// For an alias, what it stands for; any other type itself.
  func withoutAliases(_ type: TypeID) -> TypeID {
    guard let alias = type.declaration, self[alias].kind == .alias, !resolving.contains(alias),
      let target = self[alias].inherited.first?.names.first
    else { return type }
    return self.type(meantBy: target, in: alias)
  }

  func owner(of id: ItemID) -> TypeID? { parent(of: id).map(type(ofBody:)) }

  func extensions(of type: TypeID) -> [ItemID] {
    remembered(in: links.extensions, for: type) { extensions(of: type, listedIn: index.extensions) }
  }

  /// The declaration and the extensions of a type.
  func bodies(of type: TypeID) -> [ItemID] { (type.declaration.map { [$0] } ?? []) + extensions(of: type) }

  /// Those of its bodies that name a supertype.
  func conformingBodies(of type: TypeID) -> [ItemID] {
    let bodies = (type.declaration.map { [$0] } ?? []) + extensions(of: type, listedIn: index.conformances)
    return bodies.filter { !self[$0].inherited.isEmpty && self[$0].kind != .associatedType }
  }

  func members(of type: TypeID) -> [ItemID] { bodies(of: type).flatMap(children(of:)) }

  /// Of several, that of the earliest role.
  func nestedType(_ name: String, in type: TypeID) -> ItemID? {
    guard let homes = index.types[name] else { return nil }
    return remembered(in: links.nestedTypes, for: NestedName(name: name, owner: type)) {
      let extensions = possibleExtensions(of: type, listedIn: index.extensions, among: Set(homes))
      let members = ((type.declaration.map { [$0] } ?? []) + extensions).flatMap(children(of:))
      // Only the extensions that declare the name are linked, as the others may themselves need this answer.
      let found = members.filter { self[$0].kind.isType && self[$0].name == name && owner(of: $0) == type }
      return found.min { files[$0.file].role < files[$1.file].role }
    }
  }

  /// The type, then all that it inherits from, conforms to or stands for, nearest first.
  func lineage(of type: TypeID) -> [TypeID] {
    links.lineages.value(for: type) {
      ancestors(of: type) { ancestor in
        let isPresumed = ancestor.declaration.map(isPresumedDecodable) == true
        return writtenSupertypes(of: ancestor) + (isPresumed ? [.foreign("Decodable")] : [])
      }
    }
  }

  /// Whether a type has an `init(from:)`, and so must get its conformance from a supertype that is not in the sources.
  func isPresumedDecodable(_ id: ItemID) -> Bool {
    guard self[id].kind.isNominal, self[id].kind != .protocol, !self[id].inherited.isEmpty else { return false }
    let foreignNames = writtenSupertypes(of: .declared(id)).compactMap(\.foreignName)
    guard !foreignNames.allSatisfy(SystemNames.isPortable) else { return false }
    let isDecodableAsWritten = ancestors(of: .declared(id), by: writtenSupertypes(of:)).contains(
      where: \.isDecodingProtocol)
    return !isDecodableAsWritten && decodingInitializer(of: id) != nil
  }

  /// `Order.Customer`, or `Order.init(from:)`.
  func qualifiedName(of id: ItemID) -> String {
    (owner(of: id).map { name(of: $0) + "." } ?? "") + self[id].signature
  }

  func name(of type: TypeID) -> String {
    switch type {
    case .declared(let id): qualifiedName(of: id)
    case .foreign(let name): name
    }
  }

  /// `Order.swift:12`.
  func place(of id: ItemID) -> String { "\(files[id.file].path):\(self[id].line)" }

  func location(of id: ItemID) -> SourceLocation { SourceLocation(file: files[id.file].path, line: self[id].line) }

  /// An answer that may have passed over something is not kept.
  private func remembered<Key, Value>(in memo: Memo<Key, Value>, for key: Key, _ find: () -> Value) -> Value {
    resolving.isEmpty ? memo.value(for: key, otherwise: find) : memo.knownValue(for: key) ?? find()
  }

  /// The extensions that may be of a type, by the last part of the name that they give.
  private func possibleExtensions(of type: TypeID, listedIn table: [String: [Int]], among allowed: Set<Int>? = nil)
    -> [ItemID]
  {
    let ownName = type.declaration.map { self[$0].name } ?? name(of: type).lastNamePart
    let found = index.spellings(of: ownName).flatMap { spelling in
      let numbers = table[spelling, default: []].filter { isInScope($0) && allowed?.contains($0) != false }
      return items(in: numbers) { $0.extensions[spelling] }
    }
    return found.filter { !resolving.contains($0) }.sorted()
  }

  private func extensions(of type: TypeID, listedIn table: [String: [Int]]) -> [ItemID] {
    possibleExtensions(of: type, listedIn: table).filter { self.type(ofBody: $0) == type }
  }

  private func type(meantBy name: String, in header: ItemID) -> TypeID {
    var catalog = self
    catalog.resolving.append(header)
    return catalog.withoutAliases(catalog.type(named: name, around: header))
  }

  private func writtenSupertypes(of type: TypeID) -> [TypeID] {
    links.writtenSupertypes.value(for: type) {
      conformingBodies(of: type).flatMap { body in
        self[body].inherited.flatMap(\.names).map { name -> TypeID in
          // An enum takes nothing from its raw type's conformances.
          let isRawType = self[body].kind == .enumeration && SystemNames.everydayTypes.contains(name)
          return isRawType ? .foreign("RawRepresentable") : self.type(named: name, around: body)
        }
      }
    }
  }

  private func ancestors(of type: TypeID, by supertypes: (TypeID) -> [TypeID]) -> [TypeID] {
    var found = [type]
    var next = 0
    while next < found.count {
      for supertype in supertypes(found[next]) where !found.contains(supertype) { found.append(supertype) }
      next += 1
    }
    return found
  }
}
