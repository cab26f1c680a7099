/// One inherited type or attribute of an item.
struct MarkID: Hashable {
  let item: ItemID
  let offset: Int

  init(_ mark: Item.Mark, of item: ItemID) {
    self.item = item
    offset = mark.range.lowerBound
  }
}

/// What an earlier compile showed to be unbuildable here.
struct Omissions: Equatable {
  var items: Set<ItemID> = []
  /// Those of `items` whose signatures name what does not exist here, so that no code that builds can mean them.
  var inapplicableItems: Set<ItemID> = []
  /// Items that stay, with nothing between their braces.
  var bodies: Set<ItemID> = []
  var conformances: Set<MarkID> = []
}

/// The parts of the sources that go to the compiler.
struct Selection {
  /// What made an item necessary.
  struct Reason {
    /// Nil for what the user asked for.
    var user: ItemID?
    var isInBody: Bool = false
    /// Whether nothing between the request and here could be left out.
    var isFirm: Bool = true
  }

  var items: [ItemID: Reason] = [:]
  var marks: Set<MarkID> = []
  /// Types that may have values. Any other kept type is an empty shell around its static members.
  var instantiatedTypes: Set<TypeID> = []
  /// Members that are called without being named, so that the compiler would not miss them.
  var implicitItems: Set<ItemID> = []
  /// Omitted items that kept code may still mean.
  var missedItems: Set<ItemID> = []
  /// Capitalized names that the sources do not declare.
  var foreignNames: Set<String> = []

  /// The item, what needed it, what needed that, and so on up to the request.
  func chain(to id: ItemID) -> [ItemID] {
    var chain = [id]
    while let user = chain.last.flatMap({ items[$0]?.user }), !chain.contains(user) { chain.append(user) }
    return chain
  }
}
