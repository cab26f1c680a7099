import CodascopeBasics

/// Deals with declarations that do not build: it supplies what a type lacks as stubs, and otherwise leaves them out.
struct DeclarationMender {
  private static let witnessedProtocols: Set<String> = [
    "Decodable", "Encodable", "Equatable", "Hashable", "Comparable",
  ]

  let catalog: Catalog
  var adjustments: Adjustments

  mutating func mend(_ fault: Fault, in selection: Selection, isLastTry: Bool) {
    guard let id = fault.item else { return }
    let item = catalog[id]
    if item.kind.hasMembers { return mendType(for: fault, in: selection, isLastTry: isLastTry) }
    let syntax = ItemSyntax(id, in: catalog)
    if item.kind == .enumCase, let payload = syntax.payload(around: fault.offset), !hasPatch(id, at: payload) {
      adjustments.add(
        Patch(item: id, range: payload, form: .text("(\(OpaqueType.unknown))"), gap: adjustments.gap(for: fault)))
      if let type = catalog.parent(of: id) { addWitnesses(of: "Decodable", to: type, gap: adjustments.gap(for: fault)) }
    } else if fault.error.message.hasPrefix("invalid redeclaration"), item.kind.isCallable || item.kind == .property {
      omitRedeclaration(fault, in: selection)
    } else if !Necessity(catalog).isContainerOverload(id), catalog.files[id.file].role != .replacement {
      adjustments.omittedItems[id] = adjustments.omittedItems[id] ?? fault
      if !Necessity(catalog).canOmit(id), let type = catalog.owner(of: id)?.declaration {
        addWitnesses(of: "Decodable", to: type, gap: adjustments.gap(for: fault))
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

  private mutating func mendType(for fault: Fault, in selection: Selection, isLastTry: Bool) {
    guard let body = fault.item, catalog.files[body.file].role != .replacement else { return }
    let message = fault.error.message
    let type = catalog.type(ofBody: body).declaration
    let name = fault.quotedNames.last ?? ""
    if message.contains("does not conform"), name == "Decodable", mendDecodability(ofMembersIn: fault, selection) {
      return
    }
    if let type, catalog[type].kind != .protocol {
      if message.contains("does not conform"), Self.witnessedProtocols.contains(name),
        addWitnesses(of: name, to: type, gap: adjustments.gap(for: fault))
      {
        return
      }
      if message.contains("has no initializers") || message.contains("'init(from:)' must be provided") {
        let wanted = catalog.isDecodable(.declared(type)) ? "Decodable" : Patch.Form.plainInitializer
        if addWitnesses(of: wanted, to: type, gap: adjustments.gap(for: fault)) { return }
      }
    }
    if message.contains("conform") || message.contains("inherit"), omitConformance(in: fault, of: selection) { return }
    // Other faults of the same type may have been dealt with just now.
    guard isLastTry || !message.contains("conform") else { return }
    adjustments.omittedItems[body] = adjustments.omittedItems[body] ?? fault
  }

  /// A member's type may be Decodable only through something that is missing. Then only its values are undecided.
  private mutating func mendDecodability(ofMembersIn fault: Fault, _ selection: Selection) -> Bool {
    let words = fault.error.notes.flatMap { $0.quotedNames.prefix(1) }.flatMap(\.swiftNames)
    var isMended = false
    for type in selection.instantiatedTypes.compactMap(\.declaration).sorted()
    where words.contains(catalog[type].name) && !catalog.isDecodable(.declared(type)) {
      guard let gap = UnknownDecoding(catalog).gap(in: type), catalog[type].kind != .protocol else { continue }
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
          addWitnesses(of: "Decodable", to: id, gap: adjustments.gap(for: fault))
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
        stubAllCode(of: user, gap: adjustments.gap(for: fault))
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
    return (family + catalog.topLevelItems(named: item.name)).contains {
      selection.items[$0] != nil && catalog[$0].signature == item.signature
    }
  }

  /// False if the type has them already.
  @discardableResult
  private mutating func addWitnesses(of name: String, to type: ItemID, gap: Gap) -> Bool {
    let count = adjustments.patches.count
    adjustments.add(Patch(witnessesOf: name, in: type, catalog: catalog, gap: gap))
    return adjustments.patches.count > count
  }

  private func hasPatch(_ item: ItemID, at range: Range<Int>) -> Bool {
    adjustments.patches.contains { $0.item == item && $0.range == range }
  }

  private mutating func stubAllCode(of item: ItemID, gap: Gap) {
    var stubber = CodeStubber(catalog: catalog, adjustments: adjustments)
    stubber.stubAllCode(of: item, gap: gap)
    adjustments = stubber.adjustments
  }
}
