import CodascopeBasics

/// Finds where the sources name a global or a static variable. A search of the bytes leaves few files to parse.
final class Mentions {
  private let catalog: Catalog
  private var filesByWord: [String: [Int]] = [:]
  /// By the name of a type, those of the aliases and subtypes through which its members can be named.
  private lazy var heirs: [String: Set<String>] = catalog.files.flatMap(\.names.headers).reduce(into: [:]) {
    heirs, header in
    for name in header.inherited { heirs[name, default: []].formUnion(header.names) }
  }

  init(in catalog: Catalog) { self.catalog = catalog }

  /// Comments and strings count too.
  func files(withWord word: String) -> [Int] {
    if let known = filesByWord[word] { return known }
    let found = catalog.files.indices.filter { catalog.files[$0].hasWord(word) }
    filesByWord[word] = found
    return found
  }

  /// To reach a static variable, a file must also name its type, an alias or a subtype, if only to declare or extend it.
  func files(thatMayName variable: ItemID) -> [Int] {
    let name = catalog[variable].name
    let enclosing = sequence(first: variable, next: catalog.parent(of:))
    if enclosing.contains(where: { catalog[$0].traits.contains(.private) && catalog[$0].kind != .extension }) {
      return [variable.file]
    }
    guard let owner = catalog.owner(of: variable) else { return files(withWord: name) }
    let ownerNames = Set([catalog.name(of: owner).lastNamePart]).closure { heirs[$0, default: []] }
    return files(withWord: name).filter { ownerNames.contains(where: catalog.files[$0].hasWord) }
  }

  func names(_ variable: ItemID, in user: ItemID) -> Bool {
    let references = catalog[user].references
    if references.contains(where: { $0.isRooted && place(of: variable, in: $0, madeBy: user) != nil }) { return true }
    // As in `let settings: Settings = .shared`.
    guard let owner = catalog.owner(of: variable).map(catalog.name(of:)) else { return false }
    let namesOwner = catalog[user].headerReferences.references.contains { $0.path.last == owner.lastNamePart }
    return namesOwner && references.contains { !$0.isRooted && $0.path == [catalog[variable].name] }
  }

  /// Where a chain of names that is written in `user` passes through a variable; nil if it does not.
  func place(of variable: ItemID, in chain: Reference, madeBy user: ItemID) -> Int? {
    let name = catalog[variable].name
    guard let place = chain.path.firstIndex(of: name) else { return nil }
    guard let owner = catalog.owner(of: variable) else {
      guard place == 0, catalog.topLevel(name, from: user.file).contains(variable) else { return nil }
      let isHidden = catalog.scopes(around: user).flatMap(catalog.members(of:)).contains { catalog[$0].name == name }
      return isHidden ? nil : 0
    }
    guard place == 0 else {
      let qualifier = catalog.type(named: chain.path[..<place].joined(separator: "."), around: user)
      return catalog.lineage(of: qualifier).contains(owner) ? place : nil
    }
    guard catalog.owner(of: user).map(catalog.lineage(of:))?.contains(owner) == true else { return nil }
    // A property of the instance hides a static one of its name.
    let namesakes = catalog.members(of: owner).filter { catalog[$0].name == name && $0 != variable }
    let isHidden =
      !catalog[user].traits.contains(.static) && namesakes.contains { !catalog[$0].traits.contains(.static) }
    return isHidden ? nil : 0
  }
}
