/// Puts stubs in place of statements and values.
struct CodeStubber {
  let catalog: Catalog
  var adjustments: Adjustments

  /// False if the fault is not in code that runs, or outlasts every stub.
  ///
  /// - Parameters:
  ///   - fault: What does not build.
  ///   - syntax: That of its item.
  ///   - earlier: The patches that the compiler has seen.
  ///   - isLastTry: Whether to take all of the block rather than one statement.
  mutating func stubCode(for fault: Fault, in syntax: ItemSyntax, earlier: [Patch], isLastTry: Bool) -> Bool {
    guard let item = fault.item, !catalog[item].kind.hasMembers else { return false }
    let tried = earlier.filter { $0.item == item }.map(\.range)
    let isTried = { (range: Range<Int>) in
      tried.contains { $0.lowerBound <= range.lowerBound && range.upperBound <= $0.upperBound }
    }
    let ranges = syntax.statementRanges(around: fault.offset).filter { !isTried($0) }
    if let range = isLastTry ? ranges.last : ranges.first {
      adjustments.add(Patch(item: item, range: range, form: .statements, gap: adjustments.gap(for: fault)))
      return true
    }
    if let range = syntax.defaultArgument(around: fault.offset), !isTried(range) {
      adjustments.add(Patch(item: item, range: range, form: .value, gap: adjustments.gap(for: fault)))
      return true
    }
    guard catalog[item].kind == .property, let binding = syntax.binding(named: catalog[item].name),
      binding.value?.contains(fault.offset) == true, !isTried(binding.typeAndValue)
    else { return false }
    let constructed = catalog[item].value
    let isKnown = constructed.isCapitalized && !fault.quotedNames.contains(constructed)
    stubValue(
      of: item, binding, type: binding.type ?? (isKnown ? constructed : OpaqueType.unknown),
      gap: adjustments.gap(for: fault))
    return true
  }

  /// An instance's initial values are all made with it, though a decode may never use them.
  private mutating func stubValue(of id: ItemID, _ binding: ItemSyntax.Binding, type: String, gap: Gap) {
    let item = catalog[id]
    let initializer = catalog.parent(of: id).flatMap(catalog.decodingInitializer(of:))
    let isAssigned =
      initializer.map { catalog[$0].mutations.references.contains { $0.path.first == item.name } } == true
    if Necessity(catalog).isDecodedBySynthesis(id), item.attributes.isEmpty {
      adjustments.add(Patch(item: id, range: binding.typeAndValue, form: .text(": " + type), gap: gap))
    } else if !item.isStoredInInstance || isAssigned || !binding.isAlone || Necessity(catalog).isDecodedBySynthesis(id)
    {
      adjustments.add(Patch(item: id, range: binding.typeAndValue, form: .initialValue(type: type), gap: gap))
    } else {
      adjustments.add(
        Patch(item: id, range: item.range.lowerBound..<binding.keyword.upperBound, form: .text("var"), gap: gap))
      adjustments.add(
        Patch(item: id, range: binding.typeAndValue.lowerBound..<binding.end, form: .accessors(type: type), gap: gap))
    }
  }

  mutating func stubAllCode(of item: ItemID, gap: Gap) {
    let syntax = ItemSyntax(item, in: catalog)
    for range in syntax.outermostBlocks {
      adjustments.add(Patch(item: item, range: range, form: .statements, gap: gap))
    }
    if let value = syntax.binding(named: catalog[item].name)?.value, catalog[item].traits.contains(.stored) {
      adjustments.add(Patch(item: item, range: value, form: .valueOfSameType, gap: gap))
    }
  }
}
