import CodascopeBasics
import Platform

/// Joins what an `init(from:)` does with what the helpers and other initializers that it calls do.
struct InitializerSummarizer {
  private typealias Input = InitializerSummary.Input

  private let catalog: Catalog
  private let selection: Selection
  /// The functions and initializers in the slice that read from a decoder or container, by name.
  private let helpers: [String: [ItemID]]

  /// A container's overloads are summarized for every type, and name the same keys each time.
  private let namedKeyCases: Memo<ItemID, [ItemID]> = Memo()

  init(catalog: Catalog, selection: Selection) {
    self.catalog = catalog
    self.selection = selection
    let readers = selection.items.keys.filter { catalog[$0].decodingBody != nil }.sorted()
    helpers = Dictionary(grouping: readers) { catalog[$0].name }
  }

  /// With keys as they are spelled at run time. Nil for a type whose initializer is not in the sources.
  func summary(of type: TypeID) -> InitializerSummary? {
    var summary = InitializerSummary()
    let own = initializers(of: type)
    guard type.declaration != nil || !own.isEmpty else { return nil }
    for initializer in own { summary.formUnion(self.summary(of: initializer, for: type, callers: [])) }
    // Any read, a synthesized one too, may be bound to one of the project's own overloads.
    let overloads = ["decode", "decodeIfPresent"].flatMap { helpers[$0] ?? [] }.filter(
      Necessity(catalog).isContainerOverload)
    for overload in overloads {
      summary.traits.insert(.mayCallOverloads)
      summary.traits.formUnion(Self.traits(ofKeyedHelper: self.summary(of: overload, for: type, callers: [])))
    }
    return summary
  }

  /// Its own, or else those that it inherits from a class or protocol. Empty if it is synthesized.
  private func initializers(of type: TypeID) -> [ItemID] {
    for ancestor in catalog.lineage(of: type) {
      let found = catalog.members(of: ancestor).filter {
        selection.items[$0] != nil && catalog[$0].isDecodingInitializer && catalog[$0].decodingBody != nil
      }
      if !found.isEmpty { return found }
    }
    return []
  }

  /// - Parameters:
  ///   - type: The type whose coding keys it uses.
  ///   - callers: The items that led here, which ends recursion.
  private func summary(of item: ItemID, for type: TypeID, callers: [ItemID]) -> InitializerSummary {
    guard let body = catalog[item].decodingBody else { return InitializerSummary() }
    let spell = speller(in: item, for: type)
    var summary = body.summary.mappingInputs(spell)
    // A helper's reads stand for its call. Those of an initializer may be synthesized, and so not be listed.
    var joinedCalls: Set<Input> = []
    for call in body.calls {
      guard callers.count < 3, let callees = callees(of: call, in: item, for: type) else {
        summary.traits.formUnion(call.isKeyed ? [.branchesWithinKey, .mayCatch] : [.hasUnfollowedReads, .mayCatch])
        continue
      }
      let others = callees.filter { $0.0 != item && !callers.contains($0.0) }
      if call.callee == .function, others.count == callees.count { joinedCalls.insert(call.read) }
      for (callee, keyOwner) in others {
        let inner = self.summary(of: callee, for: keyOwner, callers: callers + [item])
        for read in spell(call.read) { Self.inline(inner, at: read, isKeyed: call.isKeyed, into: &summary) }
      }
    }
    return summary.mappingInputs { input in
      guard case .call = input else { return [input] }
      return joinedCalls.contains(input) ? [] : [.unnamedRead]
    }
  }

  /// What a call may mean, each with the type whose keys it uses. Nil if that is not in the sources.
  private func callees(of call: DecodingBody.Call, in item: ItemID, for type: TypeID) -> [(ItemID, TypeID)]? {
    switch call.callee {
    case .unknown: return nil
    case .function: return helpers[call.name]?.map { ($0, type) }
    case .decodingInitializer where call.name == "self":
      return helpers["init"]?.filter { catalog.owner(of: $0) == type }.map { ($0, type) }
    case .decodingInitializer:
      let owner = catalog.owner(of: item)?.declaration
      let superclass = owner.flatMap { catalog.classChain(of: $0).dropFirst().first }.map(TypeID.declared)
      guard let called = call.name == "super" ? superclass : catalog.type(named: call.name, around: item) else {
        return nil
      }
      if let name = called.foreignName { return SystemNames.decodableTypes.contains(name) ? [] : nil }
      guard let id = called.declaration, catalog[id].kind.isNominal, catalog[id].kind != .protocol else { return nil }
      return initializers(of: called).map { ($0, called) }
    }
  }

  /// Adds a callee's reads to its caller's, as if they were written at the call.
  private static func inline(
    _ callee: InitializerSummary, at call: Input, isKeyed: Bool, into caller: inout InitializerSummary
  ) {
    var callee = callee
    if isKeyed {
      // What such a helper reads without naming a key is the key that it was given, and what lies beneath that.
      caller.traits.formUnion(traits(ofKeyedHelper: callee))
      if callee.deciders[.unnamedRead]?.contains(.sharedState) == true { caller.deciders[call]?.insert(.sharedState) }
      if !callee.checked.isEmpty { caller.checked.insert(call) }
      callee.deciders[.unnamedRead] = nil
      callee.checked.remove(.unnamedRead)
      callee.checkedTogether.remove(.unnamedRead)
      callee.traits = []
    }
    let reads = Set(callee.deciders.keys)
    let decidersOfCall = caller.deciders[call] ?? []
    for (read, deciders) in caller.deciders where deciders.contains(call) { caller.deciders[read]?.formUnion(reads) }
    if caller.checked.contains(call) { caller.checked.formUnion(reads) }
    if caller.checkedTogether.contains(call) { caller.checkedTogether.formUnion(reads) }
    for read in reads {
      if callee.deciders[read]?.contains(.unnamedRead) == true { callee.deciders[read]?.insert(call) }
      callee.deciders[read]?.formUnion(decidersOfCall)
    }
    caller.formUnion(callee)
  }

  private static func traits(ofKeyedHelper helper: InitializerSummary) -> InitializerSummary.Traits {
    let branches =
      helper.deciders.values.contains { !$0.isSubset(of: [.sharedState]) }
      || !helper.traits.isDisjoint(with: [.branchesWithinKey, .hasUnfollowedReads])
    return helper.traits.intersection(.mayCatch).union(branches ? .branchesWithinKey : [])
  }

  /// From a key by the name of its case to the ways that it may be spelled at run time.
  private func speller(in item: ItemID, for type: TypeID) -> (Input) -> [Input] {
    let ownCases = catalog.lineage(of: type).compactMap(\.declaration).flatMap(catalog.keyCases(of:))
    let namedCases = namedKeyCases.value(for: item) { keyCases(namedIn: item) }
    let cases = Dictionary(grouping: ownCases + namedCases) { catalog[$0].name }
    return { input in
      guard case .key(let name) = input else { return [input] }
      // The keys may be declared where the catalog does not look, and then are spelled in any way.
      return cases[name]?.map { .key(catalog[$0].value) } ?? [.unnamedRead]
    }
  }

  private func keyCases(namedIn item: ItemID) -> [ItemID] {
    let inBody = catalog[item].bodyReferences.references.filter { $0.isRooted && $0.path.last == "self" }
    let paths = inBody.map { $0.path.dropLast() } + catalog[item].headerReferences.references.map { $0.path[...] }
    return paths.map { catalog.type(named: $0.joined(separator: "."), around: item) }
      .filter { catalog.lineage(of: $0).contains(.foreign("CodingKey")) }
      .flatMap(catalog.members(of:)).filter { catalog[$0].kind == .enumCase }
  }
}
