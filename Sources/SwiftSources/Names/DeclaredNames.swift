/// The names that a file may declare, extend and import. They say which files must be parsed to look a name up.
///
/// They may hold too much, which costs a parse, but never too little.
struct DeclaredNames: Sendable {
  /// What stands before the braces of a type or an extension, or the whole of a type alias.
  struct Header: Sendable {
    enum Kind { case type, alias, `extension` }

    let kind: Kind
    /// The declared name, or each part of the extended type's name. `[Item]` counts as `Array` and `Dictionary`.
    var names: [String] = []
    /// The names in its inheritance clause, or in what an alias stands for.
    var inherited: [String] = []
  }

  /// What it declares outside any braces, for other files to use.
  var sharedNames: [String] = []
  /// What it declares outside any braces as `private` or `fileprivate`.
  var privateNames: [String] = []
  /// At any depth.
  var headers: [Header] = []
  /// At any depth.
  var functions: [String] = []
  /// All of them, whatever `#if` says.
  var imports: Imports = Imports()
  /// Set if an import stands in an `#if`: the file up to its last import, from which the parser can tell which apply.
  var preamble: [UInt8]?
}

extension DeclaredNames {
  /// For a file that only the parser can read.
  init(_ outline: Outline) {
    for item in outline.items where item.kind != .statement {
      let inherited = item.inherited.flatMap(\.names).flatMap { $0.pieces(separatedBy: ".") }
      if item.kind == .extension {
        headers.append(Header(kind: .extension, names: item.name.pieces(separatedBy: "."), inherited: inherited))
        continue
      }
      if item.kind.isType {
        headers.append(Header(kind: item.kind == .alias ? .alias : .type, names: [item.name], inherited: inherited))
      }
      if item.kind == .function { functions.append(item.name) }
      guard item.parent == nil else { continue }
      if item.traits.contains(.private) { privateNames.append(item.name) } else { sharedNames.append(item.name) }
    }
  }
}
