/// Decides which code to put off. Following names alone can lead to most of an app, but each stub that a decode reaches
/// costs another compile.
struct CompileBudget {
  /// How many more bytes of code that decoding may not need are worth compiling now.
  private var bytes: Int
  private let neededItems: Set<ItemID>
  private let catalog: Catalog

  init(adjustments: Adjustments, catalog: Catalog) {
    self.catalog = catalog
    neededItems = adjustments.neededItems
    // A decode that has reached code which was put off is likely to go further.
    bytes = 120_000 << min(neededItems.count, 8)
  }

  func isWorthPuttingOff(_ id: ItemID, in selection: Selection) -> Bool {
    let item = catalog[id]
    guard !item.deferrableCode.isEmpty, !neededItems.contains(id), !catalog.files[id.file].role.isSubstitute else {
      return false
    }
    if item.isEncodingFunction { return true }
    if item.isStoredInInstance { return bytes < 0 && catalog.owner(of: id).map(catalog.isDecodable) == false }
    // A few lines cost next to nothing now, so they are allowed a while longer.
    let allowance = item.deferrableCode.count < 600 ? 60_000 : 0
    guard bytes + allowance < 0 else { return false }
    let isOptionalWitness = selection.implicitItems.contains(id) && Necessity(catalog).canOmit(id)
    return selection.items[id]?.isFirm != true || isOptionalWitness
  }

  /// The more that must be compiled anyway, the more a second compile would cost.
  mutating func note(_ code: Range<Int>, isNeeded: Bool) { bytes += isNeeded ? code.count / 2 : -code.count }
}
