/// Finds the globals that the app sets up before it decodes, and that a slice would read as they start out.
struct LaunchState {
  private let catalog: Catalog
  private let selection: Selection
  private let entries: [EntryPoint]
  private let globals: [ItemID]

  init(catalog: Catalog, selection: Selection, entries: [EntryPoint]) {
    self.catalog = catalog
    self.selection = selection
    self.entries = entries
    globals = selection.items.keys.filter { catalog[$0].isGlobalVariable && catalog.files[$0.file].role != .builtIn }
      .sorted()
  }

  /// Whether kept code changes a global, so that one decode could leave something for the next.
  var isChangedBySlice: Bool {
    let names = Set(globals.map { catalog[$0].name })
    return selection.items.keys.contains { id in
      catalog[id].kind != .statement
        && catalog[id].mutations.references.contains { $0.path.contains(where: names.contains) }
    }
  }

  /// A stub for the initial value of each global that only code outside the slice changes. It is reached by the first
  /// read.
  var patches: [Patch] {
    guard !globals.isEmpty else { return [] }
    let mentioned = Set(
      (selection.items.keys.flatMap { catalog[$0].references } + entries.flatMap(\.references)).flatMap(\.path))
    let mutations = catalog.mutations(through: Set(globals.map { catalog[$0].name }))
    let indirect = IndirectWriters(to: globals, in: catalog)
    return globals.compactMap { global in
      guard catalog.files[global.file].role != .replacement, selection.putOffItems[global] == nil,
        let writer = unrunWriter(
          of: global, among: mutations[catalog[global].name, default: []], mentioned: mentioned, indirect),
        let binding = ItemSyntax(global, in: catalog).binding(named: catalog[global].name)
      else { return nil }
      let gap = Gap.launchState(global, writer: writer)
      if let value = binding.value { return Patch(item: global, range: value, form: .valueOfSameType, gap: gap) }
      return binding.type.map {
        Patch(item: global, range: binding.typeAndValue, form: .initialValue(type: $0), gap: gap)
      }
    }
  }

  /// Stubs for the uses of the user's defaults, which hold what this and earlier launches of the app have put there.
  var patchesForDefaults: [Patch] {
    guard !entries.contains(where: { $0.role == .setup }) else { return [] }
    let users = selection.items.keys.filter { id in
      catalog[id].references.contains { $0.path.count > 1 && $0.path[0] == "UserDefaults" }
    }
    return users.sorted().flatMap { id -> [Patch] in
      let syntax = ItemSyntax(id, in: catalog)
      let uses = syntax.offsets(ofName: "UserDefaults")
      let statements = uses.compactMap { syntax.statementRanges(around: $0).first }
      guard statements.isEmpty, let value = syntax.binding(named: catalog[id].name)?.value else {
        return statements.map { Patch(item: id, range: $0, form: .statements, gap: .userDefaults(id)) }
      }
      return [Patch(item: id, range: value, form: .valueOfSameType, gap: .userDefaults(id))]
    }
  }

  /// An item outside the slice that changes a part of the global which the slice uses, and never changes itself.
  private func unrunWriter(
    of global: ItemID, among mutations: [(ItemID, Reference)], mentioned: Set<String>, _ indirect: IndirectWriters
  ) -> ItemID? {
    let name = catalog[global].name
    let type = catalog.type(named: catalog[global].value, around: global).declaration
    // By the member that they change. The global as a whole has no name.
    var writers: [String: [ItemID]] = [:]
    // A formatter's zone changes which date it reads, but not whether it reads one.
    for (writer, mutation) in mutations where writer != global && (type != nil || mutation.path.last != "timeZone") {
      guard let place = catalog.place(of: global, in: mutation, madeBy: writer) else { continue }
      let member = type == nil ? nil : mutation.path.dropFirst(place + 1).first
      writers[member ?? "", default: []].append(writer)
    }
    if catalog[global].traits.contains(.fixed), type.map({ catalog[$0].kind == .class }) ?? true {
      for (writer, member) in indirect.writers(of: global) {
        writers[type == nil ? "" : member, default: []].append(writer)
      }
    }
    // A shared object is changed through its methods too.
    let members = type.map { catalog.members(of: .declared($0)) } ?? []
    let variables = Set(members.filter { catalog[$0].isStoredInInstance }.map { catalog[$0].name })
    let isShared = type.map { catalog[$0].kind } == .class && catalog[global].traits.contains(.fixed)
    for method in members where isShared && catalog[method].kind == .function {
      for mutation in catalog[method].mutations.references
      where mutation.isRooted && variables.contains(mutation.path[0]) {
        writers[mutation.path[0], default: []].append(method)
      }
    }
    let setUp = Set(entries.flatMap(\.mutations).flatMap(\.path))
    return writers.sorted { $0.key < $1.key }.first { member, writers in
      (member.isEmpty || mentioned.contains(member)) && !setUp.contains(member.isEmpty ? name : member)
        && !writers.contains { selection.items[$0] != nil }
    }?.value.first
  }
}

extension Catalog {
  /// Every change in the sources to a chain of names that has one of these in it, by that name.
  func mutations(through names: Set<String>) -> [String: [(ItemID, Reference)]] {
    var found: [String: [(ItemID, Reference)]] = [:]
    for (number, file) in files.enumerated() {
      for (index, item) in file.outline.items.enumerated() where !item.mutations.text.isEmpty {
        for mutation in item.mutations.references where mutation.isRooted {
          for name in mutation.path where names.contains(name) {
            found[name, default: []].append((ItemID(file: number, index: index), mutation))
          }
        }
      }
    }
    return found
  }

  /// Where a chain of names that is written in `user` passes through a variable; nil if it does not.
  func place(of variable: ItemID, in chain: Reference, madeBy user: ItemID) -> Int? {
    guard let place = chain.path.firstIndex(of: self[variable].name) else { return nil }
    let scopes = scopes(around: user)
    guard let owner = owner(of: variable) else {
      let isHidden = scopes.flatMap(members(of:)).contains { self[$0].name == self[variable].name }
      return place == 0 && !isHidden && topLevel(chain.path[0], from: user.file).contains(variable) ? 0 : nil
    }
    guard place > 0 else {
      // A property of the instance hides a static one of its name.
      let namesakes = members(of: owner).filter { self[$0].name == self[variable].name && $0 != variable }
      let isHidden = !self[user].traits.contains(.static) && namesakes.contains { !self[$0].traits.contains(.static) }
      return scopes.prefix(1).flatMap(lineage(of:)).contains(owner) && !isHidden ? 0 : nil
    }
    return lineage(of: type(named: chain.path[..<place].joined(separator: "."), around: user)).contains(owner)
      ? place : nil
  }
}
