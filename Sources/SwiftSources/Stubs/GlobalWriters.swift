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
      let users = users(of: global, in: files)
      let indirect = writesThroughHolders(to: global, in: files) + writesThroughCalls(to: global, by: users)
      writes += indirect.map { ($0.item, type == nil ? "" : $0.member) }
      if let type { writes += writesOfMethods(in: type) + writesInClosures(toValueOf: type, lentBy: users) }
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

  /// Those that change a member of a property, or of a function's result, that may be the global.
  private func writesThroughHolders(to global: ItemID, in files: [Int]) -> [Write] {
    let name = catalog[global].name
    let users = catalog.items(
      in: withoutSubstitutes(files), where: { $0.references.contains { $0.path.last == name && $0.labels == nil } })
    return users.filter { $0 != global && mentions.names(global, in: $0) }.flatMap { user -> [Write] in
      let siblings = catalog.parent(of: user).map(catalog.children(of:)) ?? []
      let holders = Set(siblings.filter { mayHold(global, $0, handedOverBy: user) }.map { catalog[$0].name })
      return siblings.flatMap { writer in
        let chains = catalog[writer].mutations.references.filter { $0.isRooted && $0.path.count > 1 }
        return chains.filter { holders.contains($0.path[0]) }.map { (writer, $0.path[1]) }
      }
    }
  }

  /// An initializer may store the global in any property of its type. A foreign type, such as `DateFormatter`, has too
  /// many other values for that to be likely.
  private func mayHold(_ global: ItemID, _ holder: ItemID, handedOverBy user: ItemID) -> Bool {
    if holder == user, catalog[holder].kind == .property { return true }
    guard holder != global, catalog[holder].value == catalog[global].value else { return false }
    return holder == user || catalog.type(named: catalog[global].value, around: global).declaration != nil
  }

  /// Those of code that names the global and calls something that changes a value of the global's type.
  private func writesThroughCalls(to global: ItemID, by users: [ItemID]) -> [Write] {
    let type = catalog[global].value
    // Standard values are copied, so a change to one that was handed over never reaches the global.
    guard !type.isEmpty, !SystemNames.decodableTypes.contains(type) else { return [] }
    let calls = users.map(calledNames(in:))
    let changes = changes(to: type, byCallsOf: Set(calls.joined()))
    return zip(users, calls).flatMap { user, called in
      changes.filter { !called.isDisjoint(with: callNames(of: $0.item)) }.map { (user, $0.member) }
    }
  }

  /// Those of the callers of a function that lends the global to a closure, as in `configure { $0.isStrict = true }`.
  private func writesInClosures(toValueOf type: ItemID, lentBy users: [ItemID]) -> [Write] {
    let lenders = users.map { catalog[$0] }.filter { user in
      user.kind == .function && user.headerReferences.references.contains { $0.path.last == catalog[type].name }
    }
    let variables = storedProperties(of: type)
    return lenders.flatMap { lender in
      let callers = catalog.items(
        in: mentions.files(withWord: lender.name),
        where: { caller in
          caller.bodyReferences.mentions(lender.name)
            && caller.bodyReferences.references.contains { $0.path.last == lender.name }
        })
      return callers.flatMap { caller in
        let members = catalog[caller].mutations.references.compactMap { $0.path.dropFirst().first }
        return members.filter(variables.contains).map { (caller, $0) }
      }
    }
  }

  private func users(of global: ItemID, in files: [Int]) -> [ItemID] {
    let name = catalog[global].name
    let mentioning = catalog.items(in: files, where: { $0.bodyReferences.mentions(name) })
    return mentioning.filter { $0 != global && mentions.names(global, in: $0) }
  }

  private func storedProperties(of type: ItemID) -> Set<String> {
    Set(catalog.children(of: type).filter { catalog[$0].isStoredInInstance }.map { catalog[$0].name })
  }

  /// An initializer goes by the name of its type, where the call shows that.
  private func calledNames(in user: ItemID) -> Set<String> {
    let calls = catalog[user].bodyReferences.references.filter { $0.labels != nil }
    return Set(
      calls.flatMap { call -> [String] in
        guard call.path.last == "init", let type = call.path.dropLast().last else { return Array(call.path.suffix(1)) }
        guard ["self", "Self", "super"].contains(type), let owner = catalog.owner(of: user) else { return [type] }
        return catalog.lineage(of: owner).compactMap(\.declaration).map { catalog[$0].name }
      })
  }

  private func callNames(of callee: ItemID) -> [String] {
    let type = catalog[callee].kind == .initializer ? catalog.owner(of: callee).map(catalog.name(of:)) : nil
    return [catalog[callee].name] + [type?.lastNamePart].compactMap(\.self)
  }

  /// What functions and initializers change of a value of a type that they are given, or that they extend.
  private func changes(to type: String, byCallsOf names: Set<String>) -> [Write] {
    let spellings = catalog.index.spellings(of: type)
    let files = withoutSubstitutes(Set(spellings.flatMap(mentions.files(withWord:))).sorted()).filter { file in
      let declared = catalog.files[file].names
      return names.contains("init")
        || (declared.functions + declared.headers.flatMap(\.names)).contains(where: names.contains)
    }
    let callees = catalog.items(in: files, where: { $0.kind.isCallable && !$0.mutations.text.isEmpty })
    return callees.filter { !names.isDisjoint(with: callNames(of: $0)) }.flatMap { callee in
      let item = catalog[callee]
      let takesValue = item.headerReferences.references.contains { spellings.contains($0.path[0]) }
      let isMethod = item.kind == .function && !item.traits.contains(.static)
      let extendsType = isMethod && catalog.owner(of: callee)?.foreignName == type
      return item.mutations.references.filter { $0.isRooted ? extendsType : takesValue }.map { (callee, $0.path[0]) }
    }
  }

  /// A shared object is changed through its methods too.
  private func writesOfMethods(in type: ItemID) -> [Write] {
    let members = catalog.members(of: .declared(type))
    let variables = storedProperties(of: type)
    return members.filter { catalog[$0].kind == .function }.flatMap { method in
      catalog[method].mutations.references.filter { $0.isRooted && variables.contains($0.path[0]) }
        .map { (method, $0.path[0]) }
    }
  }

  private func withoutSubstitutes(_ files: [Int]) -> [Int] { files.filter { !catalog.files[$0].role.isSubstitute } }
}
