/// An item in one of a catalog's files.
struct ItemID: Hashable, Comparable, Sendable {
  let file: Int
  let index: Int

  static func < (left: ItemID, right: ItemID) -> Bool { (left.file, left.index) < (right.file, right.index) }
}

/// A type or protocol, whether or not the sources declare it.
enum TypeID: Hashable, Sendable {
  case declared(ItemID)
  /// By its dotted name.
  case foreign(String)

  var declaration: ItemID? { if case .declared(let item) = self { item } else { nil } }
  var foreignName: String? { if case .foreign(let name) = self { name } else { nil } }
}

/// The outlines of all files, linked: which extension belongs to which type, and what inherits from what.
struct Catalog: Sendable {
  let files: [SourceFile]
  /// Types, protocols and aliases, in source order.
  private(set) var types: [ItemID] = []
  private(set) var topLevelItems: [String: [ItemID]] = [:]
  private(set) var extensions: [TypeID: [ItemID]] = [:]
  /// The modules whose public names each module can use.
  private(set) var importedModules: [String: Set<String>] = [:]
  /// The modules that each module passes on to all of its files, and to those that import it.
  private(set) var exportedModules: [String: Set<String>] = [:]
  /// Those that have an `init(from:)`, and so must get their conformance from a supertype that is not in the sources.
  private(set) var presumedDecodableTypes: Set<ItemID> = []
  /// The names of the logging functions that stop the program.
  private(set) var trappingLoggers: Set<String> = []
  private var nestedTypes: [TypeID: [String: ItemID]] = [:]
  private var children: [[[Int]]] = []
  private var extendedTypes: [ItemID: TypeID] = [:]
  private var directSupertypes: [TypeID: [TypeID]] = [:]

  init(_ files: [SourceFile]) {
    self.files = files
    var unlinked: [ItemID] = []
    for (number, file) in files.enumerated() {
      var lists = [[Int]](repeating: [], count: file.outline.items.count)
      for (index, item) in file.outline.items.enumerated() {
        let id = ItemID(file: number, index: index)
        if item.kind.isType { types.append(id) }
        if let parent = item.parent {
          lists[parent].append(index)
        } else if item.kind == .extension {
          unlinked.append(id)
        } else {
          topLevelItems[item.name, default: []].append(id)
        }
      }
      children.append(lists)
    }
    linkModules()
    for id in types { addNestedTypes(of: id) }
    linkExtensions(unlinked)
    for id in types + unlinked where self[id].kind != .associatedType {
      let inherited = self[id].inherited.flatMap(\.names).map { name in
        // An enum takes nothing from its raw type's conformances.
        self[id].kind == .enumeration && SystemNames.everydayTypes.contains(name)
          ? .foreign("RawRepresentable") : type(named: name, around: id)
      }
      directSupertypes[type(ofBody: id), default: []] += inherited
    }
    for id in types where self[id].kind.isNominal && self[id].kind != .protocol && !self[id].inherited.isEmpty {
      let names = directSupertypes[.declared(id), default: []].compactMap(\.foreignName)
      guard names.contains(where: { !SystemNames.isPortable($0) }), decodingInitializer(of: id) != nil,
        !isDecodable(.declared(id))
      else { continue }
      presumedDecodableTypes.insert(id)
      directSupertypes[.declared(id), default: []].append(.foreign("Decodable"))
    }
    findTrappingLoggers()
  }

  /// Those of replacements and stand-ins, which every module sees.
  var substituteModules: Set<String> { Set(files.filter(\.role.isSubstitute).map(\.module) + [""]) }

  subscript(id: ItemID) -> Item { _read { yield files[id.file].outline.items[id.index] } }

  func parent(of id: ItemID) -> ItemID? { self[id].parent.map { ItemID(file: id.file, index: $0) } }

  func children(of id: ItemID) -> [ItemID] { children[id.file][id.index].map { ItemID(file: id.file, index: $0) } }

  /// The type that a declaration or extension adds members to.
  func type(ofBody id: ItemID) -> TypeID {
    self[id].kind == .extension ? extendedTypes[id] ?? .foreign(self[id].name) : .declared(id)
  }

  func owner(of id: ItemID) -> TypeID? { parent(of: id).map(type(ofBody:)) }

  /// The declaration and the extensions of a type.
  func bodies(of type: TypeID) -> [ItemID] { (type.declaration.map { [$0] } ?? []) + extensions[type, default: []] }

  func members(of type: TypeID) -> [ItemID] { bodies(of: type).flatMap(children(of:)) }

  func nestedType(_ name: String, in type: TypeID) -> ItemID? { nestedTypes[type]?[name] }

  /// The type, then all that it inherits from, conforms to or stands for, nearest first.
  func lineage(of type: TypeID) -> [TypeID] {
    var (found, next) = ([type], 0)
    while next < found.count {
      for supertype in directSupertypes[found[next], default: []] where !found.contains(supertype) {
        found.append(supertype)
      }
      next += 1
    }
    return found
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

  private mutating func findTrappingLoggers() {
    for type in types where Logging.isLogging([self[type].name, "log"]) {
      for id in members(of: .declared(type)) where self[id].kind == .function {
        let traps = self[id].bodyReferences.references.contains { SystemNames.traps.contains($0.path[0]) }
        if traps { trappingLoggers.insert(self[id].name) }
      }
    }
  }

  private mutating func linkModules() {
    for file in files {
      importedModules[file.module, default: []].formUnion(file.outline.imports)
      exportedModules[file.module, default: []].formUnion(file.outline.exportedImports)
    }
    importedModules = importedModules.mapValues { $0.closure { exportedModules[$0, default: []] } }
    if importedModules[""] != nil { importedModules[""] = Set(importedModules.keys) }
  }

  /// An extension of `A.B` can be linked only after the extension of `A` that declares `B`.
  private mutating func linkExtensions(_ unlinked: [ItemID]) {
    let depths = unlinked.map { (depth: self[$0].name.utf8.count { $0 == UInt8(ascii: ".") }, id: $0) }
    for (_, id) in depths.sorted(by: <) {
      var (type, aliases) = (type(named: self[id].name, around: id), 0)
      while let alias = type.declaration, self[alias].kind == .alias, aliases < 8,
        let name = self[alias].inherited.first?.names.first
      {
        (type, aliases) = (self.type(named: name, around: alias), aliases + 1)
      }
      extendedTypes[id] = type
      extensions[type, default: []].append(id)
      addNestedTypes(of: id)
    }
  }

  private mutating func addNestedTypes(of body: ItemID) {
    let owner = type(ofBody: body)
    for id in children(of: body) where self[id].kind.isType {
      if let rival = nestedType(self[id].name, in: owner), files[rival.file].role <= files[id.file].role { continue }
      nestedTypes[owner, default: [:]][self[id].name] = id
    }
  }
}

extension Set {
  /// These elements, and all that can be reached from them.
  func closure(under neighbours: (Element) -> Set<Element>) -> Set<Element> {
    var (all, pending) = (self, Array(self))
    while let element = pending.popLast() { pending += neighbours(element).filter { all.insert($0).inserted } }
    return all
  }
}
