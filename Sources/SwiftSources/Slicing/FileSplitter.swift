import Foundation

/// Divides a large file, as generators write them, into parts that compiler processes can share.
struct FileSplitter {
  struct Part {
    /// With their members.
    var items: [ItemID] = []
    /// Those of the items that were nested in a namespace, and now need an extension of it around them.
    var movedOut: Set<ItemID> = []
  }

  private static let bytesPerPart: Int = 24_000

  private let catalog: Catalog
  private let kept: Set<ItemID>

  /// One part, unless the file is large and its types share nothing that is private to it.
  static func parts(of items: [ItemID], in catalog: Catalog) -> [Part] {
    let splitter = FileSplitter(catalog: catalog, kept: Set(items))
    guard splitter.size(of: items) > bytesPerPart * 2, !items.contains(where: splitter.isSharedWithinFile) else {
      return [Part(items: items)]
    }
    var parts = [Part()]
    var size = 0
    for type in splitter.movableTypes(among: items.filter { catalog[$0].parent == nil }) {
      if size > bytesPerPart {
        parts.append(Part())
        size = 0
      }
      let family = splitter.family(of: type)
      parts[parts.count - 1].items += family
      if catalog[type].parent != nil { parts[parts.count - 1].movedOut.insert(type) }
      size += splitter.size(of: family)
    }
    let moved = Set(parts.flatMap(\.items))
    return [Part(items: items.filter { !moved.contains($0) })] + parts
  }

  /// Whether it is private, and code outside its own type's braces may still use it.
  private func isSharedWithinFile(_ id: ItemID) -> Bool {
    let modifiers = catalog.files[id.file].text(in: catalog[id].range.prefix { $0 < catalog[id].keywordOffset })
    guard modifiers.contains("private") else { return false }
    guard !modifiers.contains("fileprivate"), let parent = catalog.parent(of: id), !isNamespace(parent) else {
      return true
    }
    return catalog.extensions(of: catalog.type(ofBody: parent)).contains { $0.file == id.file }
  }

  private func size(of items: [ItemID]) -> Int {
    items.filter { !catalog[$0].kind.hasMembers }.reduce(0) { $0 + catalog[$1].range.count }
  }

  private func members(of id: ItemID) -> [ItemID] { catalog.children(of: id).filter(kept.contains) }

  private func family(of id: ItemID) -> [ItemID] { [id] + members(of: id).flatMap(family(of:)) }

  private func movableTypes(among items: [ItemID]) -> [ItemID] {
    items.filter { catalog[$0].kind.isNominal }.flatMap { type -> [ItemID] in
      if isNamespace(type) { return movableTypes(among: members(of: type)) }
      return namesOuterMember(type) ? [] : [type]
    }
  }

  private func isNamespace(_ id: ItemID) -> Bool {
    let item = catalog[id]
    return item.kind == .enumeration && item.genericParameters.isEmpty && item.attributes.isEmpty
      && item.inherited.isEmpty && !members(of: id).contains { catalog[$0].kind == .enumCase }
  }

  /// In `extension A.B`, the members of `A` cannot be named without `A.` in front.
  private func namesOuterMember(_ type: ItemID) -> Bool {
    let outer = catalog.scopes(around: type).dropFirst().flatMap(catalog.members(of:))
    let names = Set(outer.map { catalog[$0].name })
    return !names.isEmpty
      && family(of: type).contains { id in
        let marks = catalog[id].inherited + catalog[id].attributes
        let references = catalog[id].references + marks.flatMap(\.references.references)
        return references.contains { $0.isRooted && names.contains($0.path[0]) }
      }
  }
}
