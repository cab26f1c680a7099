/// Answers each compiler error with the smallest adjustment that cannot change what the rest of the code does.
///
/// Signatures stay, so that every call still means what it means in the app. A missing type becomes opaque, and code
/// that does not build becomes a stub. Only what fails even then is left out, and whatever may have called it becomes a
/// stub too.
struct Repairs {
  /// After this many tries at single statements of an item, all of its code goes.
  private static let mostRounds: Int = 3

  let catalog: Catalog
  var adjustments: Adjustments = Adjustments()
  private var rounds: [ItemID: Int] = [:]
  /// Names for which an opaque type does not build either.
  private var refusedOpaqueTypes: Set<String> = []

  init(catalog: Catalog) { self.catalog = catalog }

  /// Returns false if nothing could be done about any of them.
  mutating func mend(_ faults: [Fault], in selection: Selection) -> Bool {
    let before = adjustments
    let refusedCount = refusedOpaqueTypes.count
    for name in faults.compactMap({ SliceWriter.opaqueName(inLabel: $0.error.file) }) {
      refusedOpaqueTypes.insert(name)
      adjustments.opaqueTypes[name] = nil
    }
    let byItem = Dictionary(grouping: faults.filter { $0.item != nil }, by: \.chain[0]).sorted { $0.key < $1.key }
      .map {
        (item: $0.key, syntax: ItemSyntax($0.key, in: catalog), faults: $0.value.sorted { $0.offset < $1.offset })
      }
    for (_, syntax, faults) in byItem { for fault in faults { addOpaqueType(for: fault, in: syntax) } }
    let newNames = Set(
      adjustments.opaqueTypes.keys.filter { before.opaqueTypes[$0] == nil }.flatMap { $0.pieces(separatedBy: ".") })

    var stubber = CodeStubber(catalog: catalog, adjustments: adjustments)
    var inDeclarations: [(fault: Fault, isLastTry: Bool)] = []
    for (item, syntax, faults) in byItem {
      // The other faults of an item that lacked a type may follow from that.
      if faults.contains(where: { $0.isAboutSomethingMissing && $0.quotedNames.first.map(newNames.contains) == true }) {
        continue
      }
      rounds[item, default: 0] += 1
      let isLastTry = rounds[item, default: 0] > Self.mostRounds
      for fault in faults where !stubber.stubCode(for: fault, in: syntax, earlier: before.patches, isLastTry: isLastTry)
      {
        inDeclarations.append((fault, isLastTry))
      }
    }
    var mender = DeclarationMender(catalog: catalog, adjustments: stubber.adjustments)
    // A type may fail to conform only because a member's type was missing.
    for (fault, isLastTry) in inDeclarations where newNames.isEmpty {
      mender.mend(fault, in: selection, isLastTry: isLastTry)
    }
    adjustments = mender.adjustments
    return adjustments.count > before.count || refusedOpaqueTypes.count > refusedCount
  }

  mutating func stubUsers(ofItemsMissedIn selection: Selection) {
    var mender = DeclarationMender(catalog: catalog, adjustments: adjustments)
    mender.stubUsers(ofItemsMissedIn: selection)
    adjustments = mender.adjustments
  }

  private mutating func addOpaqueType(for fault: Fault, in syntax: ItemSyntax) {
    let isUnknownMember = fault.error.message.contains("is not a member type")
    guard fault.missingName != nil || isUnknownMember, let mention = syntax.typeMention(at: fault.offset),
      fault.quotedNames.first.map(mention.path.contains) == true, !mention.path.contains("Self")
    else { return }
    var fault = fault
    fault.missingTypePath = mention.path
    fault.genericCount = mention.genericCount
    let existing = isUnknownMember ? mention.path.firstIndex(of: fault.quotedNames[0]) ?? 0 : 0
    for length in existing + 1...mention.path.count {
      let path = Array(mention.path.prefix(length))
      let name = path.joined(separator: ".")
      let isLast = length == mention.path.count
      // One mention may not show that it is a protocol, where another does.
      let saysMore = adjustments.opaqueTypes[name].map { !$0.isProtocol && isLast && mention.isProtocol } ?? true
      guard saysMore, !refusedOpaqueTypes.contains(name) else { continue }
      adjustments.opaqueTypes[name] = OpaqueType(
        path: path, genericCount: isLast ? mention.genericCount : 0, isProtocol: isLast && mention.isProtocol,
        fault: fault)
    }
  }

}
