/// An outline, with its items arranged for look-up.
final class OutlineTree: Sendable {
  let outline: Outline
  /// For each item, the indices of its members.
  let children: [[Int]]
  /// The indices of the items outside any type, less extensions, by name.
  let topLevelItems: [String: [Int]]
  /// The indices of the extensions, by the last part of the name of their type.
  let extensions: [String: [Int]]

  init(_ outline: Outline) {
    var children = [[Int]](repeating: [], count: outline.items.count)
    var topLevelItems: [String: [Int]] = [:]
    var extensions: [String: [Int]] = [:]
    for index in outline.items.indices {
      let name = outline.items[index].name
      if let parent = outline.items[index].parent {
        children[parent].append(index)
      } else if outline.items[index].kind == .extension {
        extensions[name.lastNamePart, default: []].append(index)
      } else {
        topLevelItems[name, default: []].append(index)
      }
    }
    self.outline = outline
    self.children = children
    self.topLevelItems = topLevelItems
    self.extensions = extensions
  }
}
