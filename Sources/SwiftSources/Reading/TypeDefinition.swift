import CodascopeBasics
import Platform

/// Where a type is written, for code that edits it.
package struct TypeDefinition: Hashable, Sendable {
  /// With the types around it, but not its module.
  package let name: String
  /// That of its declaration, and then those of its extensions.
  package let files: [String]
  package let isEncodable: Bool
  /// Whether it is the user's to change, and not a part of someone else's package or of generated code.
  package let isEditable: Bool
}

extension SourceMap {
  /// The type, or with a key the one in its chain of classes that asks for that key.
  package func definition(ofType name: String, key: String?) -> TypeDefinition? {
    let chain = TypeNames(catalog).types(withRuntimeName: name).flatMap(catalog.classChain(of:))
    let asker = key.flatMap { key in chain.first { KeyLocator(catalog).declaration(of: key, in: $0) != nil } }
    guard let type = asker ?? chain.first else { return nil }
    let lineage = catalog.lineage(of: .declared(type))
    return TypeDefinition(
      name: catalog.qualifiedName(of: type),
      files: catalog.bodies(of: .declared(type)).map { catalog.files[$0.file].path }.withoutRepeats,
      isEncodable: lineage.contains(.foreign("Codable")) || lineage.contains(.foreign("Encodable")),
      isEditable: isEditable(file: type.file))
  }

  private func isEditable(file: Int) -> Bool {
    let source = catalog.files[file]
    let path = source.path.resolved(from: Files.workingFolder)
    return source.role <= .dependency && !Files.ancestors(of: path).contains(where: BuildFolders.isCheckoutOrOutput)
  }

  /// The file and the bytes of the property or function that a `--decoder` names, if it is the user's to change.
  package func definition(ofDecoder expression: String) -> (file: String, range: Range<Int>)? {
    let path = Reference(expression).path
    let owner = path.dropLast().joined(separator: ".")
    let owners = TypeNames(catalog).types(endingIn: path.dropLast()).map(TypeID.declared) + [.foreign(owner)]
    let items =
      (owner.isEmpty ? catalog.topLevelItems(named: path.last ?? "") : owners.flatMap(catalog.members(of:)))
      .filter { id in
        [.property, .function].contains(catalog[id].kind)
          && (expression.hasSuffix(catalog[id].signature) || catalog[id].name == path.last && catalog[id].accepts([]))
      }
    guard items.count == 1, isEditable(file: items[0].file) else { return nil }
    return (catalog.files[items[0].file].path, catalog[items[0]].range)
  }

  package func bytes(ofFile path: String) -> [UInt8]? { catalog.files.first { $0.path == path }?.text }

  /// Whether a type of this name can be seen from other files.
  package func declaresType(named name: String) -> Bool {
    catalog.topLevelItems(named: name, in: catalog.index.sharedNames[name, default: []]).contains {
      !catalog[$0].traits.contains(.private)
    }
  }

  /// The last names of these types, and of all whose code may lead to one of them.
  package func namesOfTypes(reaching types: [String]) -> Set<String> {
    var users: [String: Set<String>] = [:]
    for type in catalog.allTypes where catalog[type].kind == .alias || catalog.isDecodable(.declared(type)) {
      let items = [type] + catalog.members(of: .declared(type))
      let names = items.flatMap { catalog[$0].references.flatMap(\.path) + catalog[$0].inherited.flatMap(\.names) }
      for name in names where name.isCapitalized { users[name, default: []].insert(catalog[type].name) }
    }
    return Set(types.compactMap { $0.pieces(separatedBy: ".").last }).closure { users[$0, default: []] }
  }
}
