/// One inherited type or attribute of an item.
struct MarkID: Hashable {
  let item: ItemID
  let offset: Int

  init(_ mark: Item.Mark, of item: ItemID) {
    self.item = item
    offset = mark.range.lowerBound
  }
}

/// The parts of the sources that go to the compiler.
struct Selection {
  /// What made an item necessary.
  struct Reason {
    /// Nil for what the user asked for.
    var user: ItemID?
    /// Whether decoding needs everything between the request and here.
    var isFirm: Bool = true
  }

  var items: [ItemID: Reason] = [:]
  var marks: Set<MarkID> = []
  /// Types that may have values. Any other kept type is an empty shell around its static members.
  var instantiatedTypes: Set<TypeID> = []
  /// Members that are called without being named, so that the compiler would not miss them.
  var implicitItems: Set<ItemID> = []
  /// Omitted items, each with the kept ones that may mean it.
  var missedItems: [ItemID: Set<ItemID>] = [:]
  /// Kept items whose code is a stub until a decode reaches it.
  var putOffItems: [ItemID: Patch] = [:]
  /// Capitalized names that the sources do not declare.
  var foreignNames: Set<String> = []
  /// The foreign types whose extensions kept code may use.
  var extendedForeignTypes: Set<String> = []

  /// A foreign type is always there.
  func has(_ type: TypeID) -> Bool { type.declaration.map { items[$0] != nil } ?? true }

  /// The item, what needed it, what needed that, and so on up to the request.
  func chain(to id: ItemID) -> [ItemID] {
    var chain = [id]
    while let user = chain.last.flatMap({ items[$0]?.user }), !chain.contains(user) { chain.append(user) }
    return chain
  }
}
