import CodascopeBasics

/// Finds the code, in any module, that changes a global or the object that it holds. It remembers its answers, as each
/// repair of a slice asks again.
final class GlobalWriters {
  private typealias Write = (item: ItemID, member: String)

  private let catalog: Catalog
  private let mentions: Mentions
  private var answers: [ItemID: [String: [ItemID]]] = [:]

  init(in catalog: Catalog) {
    self.catalog = catalog
    mentions = Mentions(in: catalog)
  }

  /// By the member that they change. Those that change the global as a whole are under the empty name.
  func writers(of global: ItemID) -> [String: [ItemID]] {
    if let known = answers[global] { return known }
    let type = catalog.type(named: catalog[global].value, around: global).declaration
    let files = mentions.files(thatMayName: global)
    var writes = directWrites(to: global, in: files, hasMembers: type != nil)
    let mayBeObject = type.map { catalog[$0].kind == .class } ?? true
    if catalog[global].traits.contains(.fixed), mayBeObject {
      let indirect = writesThroughProperties(to: global, in: files) + writesThroughCalls(to: global, in: files)
      writes += indirect.map { ($0.item, type == nil ? "" : $0.member) }
      writes += type.map(writesOfMethods(in:)) ?? []
    }
    let writers = Dictionary(grouping: writes, by: \.member).mapValues { $0.map(\.item) }
    answers[global] = writers
    return writers
  }

  private func directWrites(to global: ItemID, in files: [Int], hasMembers: Bool) -> [Write] {
    let name = catalog[global].name
    let writers = catalog.items(in: files, where: { $0.mutations.mentions(name) }).filter { $0 != global }
    return writers.flatMap { writer in
      catalog[writer].mutations.references.compactMap { chain -> Write? in
        // A formatter's zone changes which date it reads, but not whether it reads one.
        guard chain.isRooted, hasMembers || chain.path.last != "timeZone",
          let place = mentions.place(of: global, in: chain, madeBy: writer)
        else { return nil }
        return (writer, hasMembers ? chain.path.dropFirst(place + 1).first ?? "" : "")
      }
    }
  }

  /// Those that change a member of a property that starts as the global.
  private func writesThroughProperties(to global: ItemID, in files: [Int]) -> [Write] {
    let name = catalog[global].name
    let holders = catalog.items(
      in: withoutSubstitutes(files),
      where: { item in
        item.kind == .property && item.references.contains { $0.labels == nil && $0.path.last == name }
      })
    return holders.filter { mentions.names(global, in: $0) }.flatMap { holder in
      let siblings = catalog.parent(of: holder).map(catalog.children(of:)) ?? []
      return siblings.flatMap { writer in
        let chains = catalog[writer].mutations.references.filter { $0.isRooted && $0.path.count > 1 }
        return chains.filter { $0.path[0] == catalog[holder].name }.map { (writer, $0.path[1]) }
      }
    }
  }

  /// Those of code that names the global and calls a function which changes a value of the global's type.
  private func writesThroughCalls(to global: ItemID, in files: [Int]) -> [Write] {
    let type = catalog[global].value
    // Standard values are copied, so a change to one that was handed over never reaches the global.
    guard !type.isEmpty, !SystemNames.decodableTypes.contains(type) else { return [] }
    let name = catalog[global].name
    let users = catalog.items(in: files, where: { $0.bodyReferences.mentions(name) }).filter {
      $0 != global && mentions.names(global, in: $0)
    }
    let calls = users.map { user in
      Set(catalog[user].bodyReferences.references.filter { $0.labels != nil }.compactMap(\.path.last))
    }
    let changes = changes(to: type, byFunctionsNamed: Set(calls.joined()))
    return zip(users, calls).flatMap { user, called in
      changes.filter { called.contains(catalog[$0.item].name) }.map { (user, $0.member) }
    }
  }

  /// What functions change of a value of a type that they are given, or that they extend.
  private func changes(to type: String, byFunctionsNamed names: Set<String>) -> [Write] {
    let files = withoutSubstitutes(mentions.files(withWord: type)).filter {
      catalog.files[$0].names.functions.contains(where: names.contains)
    }
    let functions = catalog.items(in: files, where: { $0.kind == .function && names.contains($0.name) })
    return functions.flatMap { function in
      let item = catalog[function]
      let takesValue = item.headerReferences.references.contains { $0.path[0] == type }
      let extendsType = !item.traits.contains(.static) && catalog.owner(of: function)?.foreignName == type
      return item.mutations.references.filter { $0.isRooted ? extendsType : takesValue }.map { (function, $0.path[0]) }
    }
  }

  /// A shared object is changed through its methods too.
  private func writesOfMethods(in type: ItemID) -> [Write] {
    let members = catalog.members(of: .declared(type))
    let variables = Set(members.filter { catalog[$0].isStoredInInstance }.map { catalog[$0].name })
    return members.filter { catalog[$0].kind == .function }.flatMap { method in
      catalog[method].mutations.references.filter { $0.isRooted && variables.contains($0.path[0]) }
        .map { (method, $0.path[0]) }
    }
  }

  private func withoutSubstitutes(_ files: [Int]) -> [Int] { files.filter { !catalog.files[$0].role.isSubstitute } }
}
