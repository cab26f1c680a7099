/// Pairs the members that kept code names, on values whose types are unknown, with the members of the kept types.
/// Either may be found first.
struct MemberUses {
  struct Use {
    let name: String
    /// Nil stands for any call.
    let labels: [String]?
    /// The item that names it; nil for an expression that the user typed.
    let user: ItemID?
    /// Set where the receiver cannot be a type of the sources.
    var isOfForeignType: Bool = false

    func mayMean(_ member: ItemID, in catalog: Catalog) -> Bool {
      guard catalog[member].name == name, catalog[member].accepts(labels) else { return false }
      // A stand-in for an initializer waits for a call that spells it out.
      if labels == nil, catalog[member].kind == .initializer, catalog.files[member.file].role == .builtIn {
        return false
      }
      if isOfForeignType, catalog.owner(of: member)?.declaration != nil { return false }
      return canSee(member, in: catalog)
    }

    /// Two modules may extend a foreign type alike, and in one module those members would clash.
    private func canSee(_ member: ItemID, in catalog: Catalog) -> Bool {
      guard let user, user.file != member.file else { return true }
      let traits = catalog[member].traits
      if traits.contains(.private) { return false }
      if traits.contains(.public) || catalog.owner(of: member)?.declaration != nil { return true }
      let usersModule = catalog.files[user.file].module
      return usersModule.isEmpty || usersModule == catalog.files[member.file].module
        || catalog.files[member.file].role.isSubstitute
    }
  }

  private let catalog: Catalog
  private var uses: [String: [(use: Use, reason: Selection.Reason)]] = [:]
  private var members: [String: [ItemID]] = [:]

  init(_ catalog: Catalog) { self.catalog = catalog }

  /// Returns the members that it may mean. A use like one that is known returns none.
  mutating func add(_ use: Use, for reason: Selection.Reason) -> [ItemID] {
    let isKnown = uses[use.name, default: []].contains { known, _ in
      known.labels == use.labels && known.isOfForeignType == use.isOfForeignType && known.user?.file == use.user?.file
    }
    guard !isKnown else { return [] }
    uses[use.name, default: []].append((use, reason))
    return members[use.name, default: []].filter { use.mayMean($0, in: catalog) }
  }

  /// Returns the reason of each use that may mean it.
  mutating func add(member: ItemID) -> [Selection.Reason] {
    let name = catalog[member].name
    members[name, default: []].append(member)
    return uses[name, default: []].filter { $0.use.mayMean(member, in: catalog) }.map(\.reason)
  }
}
