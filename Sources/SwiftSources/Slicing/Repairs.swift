/// Answers each compiler error with the smallest adjustment that cannot change what the rest of the code does.
///
/// Signatures stay, so that every call still means what it means in the app. A missing type becomes opaque, and code
/// that does not build becomes a stub. Only what fails even then is left out, and whatever may have called it becomes a
/// stub too.
struct Repairs {
  /// After this many tries at single statements of an item, all of its code goes.
  private static let mostRounds: Int = 3
  private static let witnessedProtocols: Set<String> = [
    "Decodable", "Encodable", "Equatable", "Hashable", "Comparable",
  ]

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

    var doubtful: [Fault] = []
    for (item, syntax, faults) in byItem {
      // The other faults of an item that lacked a type may follow from that.
      if faults.contains(where: { $0.isAboutSomethingMissing && $0.quotedNames.first.map(newNames.contains) == true }) {
        continue
      }
      rounds[item, default: 0] += 1
      for fault in faults where !stubCode(for: fault, in: syntax, earlier: before.patches) { doubtful.append(fault) }
    }
    // A type may fail to conform only because a member's type was missing.
    for fault in doubtful where newNames.isEmpty { mendDeclaration(for: fault, in: selection) }
    return adjustments.count > before.count || refusedOpaqueTypes.count > refusedCount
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

  /// A complaint about an opaque type's members means that the real type is missing.
  private func gap(for fault: Fault) -> Gap {
    let opaque = fault.quotedNames.lazy.compactMap { self.adjustments.opaqueTypes[$0] }.first
    return .doesNotBuild(opaque?.fault ?? fault)
  }

  /// False if the fault is not in code that runs, or outlasts every stub.
  ///
  /// - Parameter earlier: The patches that the compiler has seen.
  private mutating func stubCode(for fault: Fault, in syntax: ItemSyntax, earlier: [Patch]) -> Bool {
    guard let item = fault.item, !catalog[item].kind.hasMembers else { return false }
    let tried = earlier.filter { $0.item == item }.map(\.range)
    let isTried = { (range: Range<Int>) in
      tried.contains { $0.lowerBound <= range.lowerBound && range.upperBound <= $0.upperBound }
    }
    let ranges = syntax.statementRanges(around: fault.offset).filter { !isTried($0) }
    if let range = rounds[item, default: 0] > Self.mostRounds ? ranges.last : ranges.first {
      add(Patch(item: item, range: range, form: .statements, gap: gap(for: fault)))
      return true
    }
    if let range = syntax.defaultArgument(around: fault.offset), !isTried(range) {
      add(Patch(item: item, range: range, form: .value, gap: gap(for: fault)))
      return true
    }
    guard catalog[item].kind == .property, let binding = syntax.binding(named: catalog[item].name),
      binding.value?.contains(fault.offset) == true, !isTried(binding.typeAndValue)
    else { return false }
    let constructed = catalog[item].value
    let isKnown = constructed.isCapitalized && !fault.quotedNames.contains(constructed)
    stubValue(
      of: item, binding, type: binding.type ?? (isKnown ? constructed : OpaqueType.unknown), gap: gap(for: fault))
    return true
  }

  /// An instance's initial values are all made with it, though a decode may never use them.
  private mutating func stubValue(of id: ItemID, _ binding: ItemSyntax.Binding, type: String, gap: Gap) {
    let item = catalog[id]
    let initializer = catalog.parent(of: id).flatMap(catalog.decodingInitializer(of:))
    let isAssigned =
      initializer.map { catalog[$0].mutations.references.contains { $0.path.first == item.name } } == true
    if catalog.isDecodedBySynthesis(id), item.attributes.isEmpty {
      add(Patch(item: id, range: binding.typeAndValue, form: .text(": " + type), gap: gap))
    } else if !item.isStoredInInstance || isAssigned || !binding.isAlone || catalog.isDecodedBySynthesis(id) {
      add(Patch(item: id, range: binding.typeAndValue, form: .initialValue(type: type), gap: gap))
    } else {
      add(Patch(item: id, range: item.range.lowerBound..<binding.keyword.upperBound, form: .text("var"), gap: gap))
      add(Patch(item: id, range: binding.typeAndValue.lowerBound..<binding.end, form: .accessors(type: type), gap: gap))
    }
  }

  private mutating func mendDeclaration(for fault: Fault, in selection: Selection) {
    guard let id = fault.item else { return }
    let item = catalog[id]
    if item.kind.hasMembers { return mendType(for: fault, in: selection) }
    let syntax = ItemSyntax(id, in: catalog)
    if item.kind == .enumCase, let payload = syntax.payload(around: fault.offset), !hasPatch(id, at: payload) {
      add(Patch(item: id, range: payload, form: .text("(\(OpaqueType.unknown))"), gap: gap(for: fault)))
      if let type = catalog.parent(of: id) { addWitnesses(of: "Decodable", to: type, gap: gap(for: fault)) }
    } else if fault.error.message.hasPrefix("invalid redeclaration"), item.kind.isCallable || item.kind == .property {
      omitRedeclaration(fault, in: selection)
    } else if !catalog.isContainerOverload(id), catalog.files[id.file].role != .replacement {
      adjustments.omittedItems[id] = adjustments.omittedItems[id] ?? fault
      if !catalog.canOmit(id), let type = catalog.owner(of: id)?.declaration {
        addWitnesses(of: "Decodable", to: type, gap: gap(for: fault))
      }
    }
  }

  /// Two targets of one project may each declare it. If they differ, it is not known which one a call means.
  private mutating func omitRedeclaration(_ fault: Fault, in selection: Selection) {
    guard let id = fault.item else { return }
    func text(_ id: ItemID) -> [Substring] {
      catalog.files[id.file].text(in: catalog[id].keywordOffset..<catalog[id].range.upperBound).split(
        whereSeparator: \.isWhitespace)
    }
    let rivals = selection.items.keys.filter { rival in
      rival != id && catalog[rival].signature == catalog[id].signature
        && catalog.owner(of: rival) == catalog.owner(of: id)
        && adjustments.omittedItems[rival] == nil
    }
    adjustments.omittedItems[id] = fault
    guard !rivals.contains(where: { text($0) == text(id) }) else { return }
    for rival in rivals.sorted() { stubAllCode(of: rival, gap: .doesNotBuild(fault)) }
  }

  private mutating func mendType(for fault: Fault, in selection: Selection) {
    guard let body = fault.item, catalog.files[body.file].role != .replacement else { return }
    let message = fault.error.message
    let type = catalog.type(ofBody: body).declaration
    let name = fault.quotedNames.last ?? ""
    if message.contains("does not conform"), name == "Decodable", mendDecodability(ofMembersIn: fault, selection) {
      return
    }
    if let type, catalog[type].kind != .protocol {
      if message.contains("does not conform"), Self.witnessedProtocols.contains(name),
        addWitnesses(of: name, to: type, gap: gap(for: fault))
      {
        return
      }
      if message.contains("has no initializers") || message.contains("'init(from:)' must be provided") {
        let wanted = catalog.isDecodable(.declared(type)) ? "Decodable" : Patch.Form.plainInitializer
        if addWitnesses(of: wanted, to: type, gap: gap(for: fault)) { return }
      }
    }
    if message.contains("conform") || message.contains("inherit"), omitConformance(in: fault, of: selection) { return }
    // Other faults of the same type may have been dealt with just now.
    guard rounds[body, default: 0] > Self.mostRounds || !message.contains("conform") else { return }
    adjustments.omittedItems[body] = adjustments.omittedItems[body] ?? fault
  }

  /// A member's type may be Decodable only through something that is missing. Then only its values are undecided.
  private mutating func mendDecodability(ofMembersIn fault: Fault, _ selection: Selection) -> Bool {
    let words = fault.error.notes.flatMap { $0.quotedNames.prefix(1) }.flatMap {
      $0.split { !$0.isLetter && !$0.isNumber && $0 != "_" }
    }
    var isMended = false
    for type in selection.instantiatedTypes.compactMap(\.declaration).sorted()
    where words.contains(catalog[type].name[...]) && !catalog.isDecodable(.declared(type)) {
      guard let gap = catalog.unknownDecoding(of: type), catalog[type].kind != .protocol else { continue }
      if addWitnesses(of: "Decodable", to: type, gap: gap) { isMended = true }
    }
    return isMended
  }

  private mutating func omitConformance(in fault: Fault, of selection: Selection) -> Bool {
    guard let item = fault.item else { return false }
    let names = Set(fault.quotedNames.dropFirst(fault.error.message.contains("does not conform") ? 1 : 0))
    let type = catalog.type(ofBody: item)
    var isMended = false
    for body in catalog.bodies(of: type) {
      for mark in catalog[body].inherited where selection.marks.contains(MarkID(mark, of: body)) {
        let lineage = mark.names.flatMap { catalog.lineage(of: catalog.type(named: $0, around: body)) }
        let inherited = lineage.map { $0.declaration.map { catalog[$0].name } ?? $0.foreignName ?? "" }
        let isAtFault = body == item && mark.range.contains(fault.offset)
        guard
          isAtFault || !names.isDisjoint(with: inherited)
            || names.contains("Equatable") && inherited.contains("Hashable")
        else { continue }
        adjustments.omittedConformances.insert(MarkID(mark, of: body))
        isMended = true
        let shapesDecoding =
          lineage.contains(where: catalog.isDecodable)
          || inherited.contains(where: SystemNames.decodingProtocols.contains)
        if shapesDecoding, let id = type.declaration, catalog[id].kind != .protocol,
          catalog.decodingInitializer(of: id) == nil
        {
          addWitnesses(of: "Decodable", to: id, gap: gap(for: fault))
        }
      }
    }
    return isMended
  }

  /// The compiler may take something else for an item that is left out, and say nothing.
  mutating func stubUsers(ofItemsMissedIn selection: Selection) {
    for (id, users) in selection.missedItems.sorted(by: { $0.key < $1.key }) {
      guard let fault = adjustments.omittedItems[id], !fault.error.message.hasPrefix("invalid redeclaration"),
        mayBeMistaken(id, in: selection)
      else { continue }
      for user in users.sorted() where selection.items[user] != nil && !catalog[user].kind.hasMembers {
        stubAllCode(of: user, gap: gap(for: fault))
      }
    }
  }

  private func mayBeMistaken(_ id: ItemID, in selection: Selection) -> Bool {
    let item = catalog[id]
    let owner = catalog.owner(of: id)
    // No code that runs has a value of an opaque type to pass.
    let takesOpaqueType = item.headerReferences.references.contains { adjustments.opaqueTypes[$0.path[0]] != nil }
    guard !item.kind.isType, !item.kind.hasMembers, !takesOpaqueType else { return false }
    if item.kind == .initializer || owner?.foreignName.map(SystemNames.isPortable) == true { return true }
    let family = owner.map { catalog.lineage(of: $0).flatMap(catalog.members(of:)) } ?? []
    return (family + catalog.topLevelItems[item.name, default: []]).contains {
      selection.items[$0] != nil && catalog[$0].signature == item.signature
    }
  }

  private mutating func stubAllCode(of item: ItemID, gap: Gap) {
    let syntax = ItemSyntax(item, in: catalog)
    for range in syntax.outermostBlocks { add(Patch(item: item, range: range, form: .statements, gap: gap)) }
    if let value = syntax.binding(named: catalog[item].name)?.value, catalog[item].traits.contains(.stored) {
      add(Patch(item: item, range: value, form: .valueOfSameType, gap: gap))
    }
  }

  /// False if the type has them already.
  @discardableResult
  private mutating func addWitnesses(of name: String, to type: ItemID, gap: Gap) -> Bool {
    let count = adjustments.patches.count
    add(Patch(witnessesOf: name, in: type, catalog: catalog, gap: gap))
    return adjustments.patches.count > count
  }

  private func hasPatch(_ item: ItemID, at range: Range<Int>) -> Bool {
    adjustments.patches.contains { $0.item == item && $0.range == range }
  }

  private mutating func add(_ patch: Patch) {
    let isKnown = adjustments.patches.contains {
      $0.item == patch.item && $0.range == patch.range && $0.form == patch.form
    }
    if !isKnown { adjustments.patches.append(patch) }
  }
}
