/// Decides what to leave out after a failed compile, and remembers why.
struct Repairs {
  let catalog: Catalog
  private(set) var omissions: Omissions = Omissions()
  /// The faults for which each item was left out.
  private var causes: [ItemID: [Fault]] = [:]

  init(catalog: Catalog) { self.catalog = catalog }

  /// Returns false if nothing more can be left out.
  ///
  /// One fault often causes others, so the mildest kind of repair that applies is the only one made in a round.
  mutating func mend(_ faults: [Fault], in selection: Selection) -> Bool {
    guard !faults.contains(where: { isHopeless($0, in: selection) }) else { return false }
    let before = omissions
    // A project's logger can lead to most of the project, which is not worth mending piece by piece.
    let loggers = faults.map { $0.chain.last(where: catalog.isLoggingFunction) }
    for (fault, logger) in zip(faults, loggers) {
      if let logger, !before.bodies.contains(logger) { omissions.bodies.insert(logger) } else { omitCulprit(of: fault) }
    }
    if omissions == before { for fault in faults where fault.missingName != nil { omitUser(of: fault, in: selection) } }
    if omissions == before { for fault in faults { omitDemands(behind: fault, in: selection) } }
    if omissions == before { for fault in faults { omitConformance(in: fault, of: selection) } }
    if omissions == before { for fault in faults { omitUser(of: fault, in: selection) } }
    return omissions != before
  }

  /// Replaces each fault that only says that something left out is missing by the reason it was left out.
  func rootCauses(of faults: [Fault], in selection: Selection) -> [Fault] {
    let hopeless = faults.filter { isHopeless($0, in: selection) }
    var visited: Set<ItemID> = []
    func trace(_ fault: Fault) -> [Fault] {
      let mentioned = omittedItems(mentionedIn: fault)
      guard !mentioned.isEmpty else { return [fault] }
      return mentioned.filter { visited.insert($0).inserted }.flatMap { causes[$0, default: []].flatMap(trace) }
    }
    if let clash = hopeless.first(where: { isClashOfModules($0, in: selection) }) { return [clash] }
    let needed =
      hopeless.isEmpty ? faults : faults.filter { $0.item.map { isIndispensable($0, in: selection) } ?? true }
    let traced = needed.flatMap(trace)
    return traced.isEmpty ? needed : traced
  }

  private func isHopeless(_ fault: Fault, in selection: Selection) -> Bool {
    if isClashOfModules(fault, in: selection) { return true }
    guard let item = fault.item, fault.missingName != nil, isIndispensable(item, in: selection) else { return false }
    return !(fault.isInBody && catalog.canOmitBody(of: item)) && !isInapplicable(fault)
  }

  /// Two modules declare it differently, and neither could be renamed. Leaving one out would run the other in its place.
  private func isClashOfModules(_ fault: Fault, in selection: Selection) -> Bool {
    guard let item = fault.item, fault.error.message.hasPrefix("invalid redeclaration") else { return false }
    func body(_ id: ItemID) -> [Substring] {
      catalog.files[id.file].text(in: catalog[id].body).split(whereSeparator: \.isWhitespace)
    }
    return selection.items.keys.contains { rival in
      let (own, other) = (catalog.files[item.file], catalog.files[rival.file])
      return catalog[rival].signature == catalog[item].signature && catalog.owner(of: rival) == catalog.owner(of: item)
        && own.module != other.module && !own.role.isSubstitute && !other.role.isSubstitute && body(rival) != body(item)
    }
  }

  private func isIndispensable(_ item: ItemID, in selection: Selection) -> Bool {
    selection.items[item]?.isFirm == true && !catalog.canOmit(item)
  }

  /// An overload for a type that does not exist here, or an extension of one, cannot have applied to the slice.
  private func isInapplicable(_ fault: Fault) -> Bool {
    guard let item = fault.item, !fault.isInBody, fault.missingName != nil else { return false }
    return catalog.isContainerOverload(item) || catalog[item].kind == .extension
  }

  private func omittedItems(mentionedIn fault: Fault) -> [ItemID] {
    guard let item = fault.item.map({ catalog[$0] }) else {
      // The fault is in the user's expression, so the cause is something that it names directly.
      return causes.filter { id, faults in
        faults.contains { $0.chain.last == id } || fault.quotedNames.contains(catalog[id].name)
      }.keys.sorted()
    }
    let references = item.headerReferences.references + item.bodyReferences.references
    let quoted = Set(
      ([fault.error] + fault.error.notes).flatMap { $0.message.split { "'(".contains($0) } }.map(String.init))
    return causes.keys.filter { id in
      guard catalog[id].kind == .initializer else { return quoted.contains(catalog[id].name) }
      let type = catalog.parent(of: id).map { catalog[$0].name }
      return fault.missingName == nil
        && references.contains {
          $0.labels != nil && ["init", type].contains($0.path.last) && catalog[id].accepts($0.labels)
        }
    }.sorted()
  }

  private mutating func omitCulprit(of fault: Fault) {
    guard let item = fault.item else { return }
    if fault.isInBody, catalog.canOmitBody(of: item) {
      omissions.bodies.insert(item)
    } else if isInapplicable(fault) || (catalog.canOmit(item) && catalog[item].kind != .extension) {
      omit(item, for: fault)
      if !fault.isInBody, fault.missingName != nil, !catalog[item].traits.contains(.stored) {
        omissions.inapplicableItems.insert(item)
      }
    }
  }

  /// Leaves out the requirements whose witnesses are gone, or the properties of a class whose initializers are.
  private mutating func omitDemands(behind fault: Fault, in selection: Selection) {
    guard let body = fault.item, catalog[body].kind.hasMembers else { return }
    let type = catalog.type(ofBody: body)
    var demands: [ItemID] = []
    if fault.error.message.contains("has no initializers") {
      demands = catalog.children(of: body).filter { catalog[$0].isStoredInInstance && catalog.canOmit($0) }
    } else if fault.error.message.contains("does not conform") {
      let lineage = catalog.lineage(of: type)
      let lost = Set(
        lineage.flatMap(catalog.members(of:)).filter(selection.missedItems.contains).map { catalog[$0].signature })
      let protocols = lineage.compactMap(\.declaration).filter { catalog[$0].kind == .protocol }
      let requirements = protocols.flatMap(catalog.children(of:)).filter { selection.items[$0] != nil }
      demands = requirements.filter { lost.contains(catalog[$0].signature) && catalog.canOmit($0) }
      // With those requirements goes what an associated type was inferred from.
      if demands.isEmpty, !lost.isEmpty { demands = requirements.filter { catalog[$0].kind == .associatedType } }
    }
    for id in demands { omit(id, for: fault) }
  }

  private mutating func omitConformance(in fault: Fault, of selection: Selection) {
    guard let item = fault.item, catalog[item].kind.hasMembers, fault.error.message.contains("conform"),
      let name = fault.quotedNames.last
    else { return }
    for body in catalog.bodies(of: catalog.type(ofBody: item)) {
      for mark in catalog[body].inherited where selection.marks.contains(MarkID(mark, of: body)) {
        let lineage = mark.names.flatMap { catalog.lineage(of: catalog.type(named: $0, around: body)) }
        let names = lineage.map { $0.declaration.map { catalog[$0].name } ?? $0.foreignName ?? "" }
        let isRawType = catalog[body].kind == .enumeration && names.contains(where: SystemNames.everydayTypes.contains)
        let shapesDecoding =
          lineage.contains(where: catalog.isDecodable) || names.contains(where: SystemNames.decodingProtocols.contains)
        guard names.contains(name) || (name == "Equatable" && names.contains("Hashable")), !isRawType, !shapesDecoding
        else { continue }
        omissions.conformances.insert(MarkID(mark, of: body))
      }
    }
  }

  /// Leaves out the nearest thing that can go among those that led to the fault.
  private mutating func omitUser(of fault: Fault, in selection: Selection) {
    if let item = fault.item, catalog[item].kind == .extension, catalog.canOmit(item) { return omit(item, for: fault) }
    for (item, user) in zip(fault.chain, fault.chain.dropFirst()) {
      if selection.items[item]?.isInBody == true, catalog.canOmitBody(of: user) {
        omissions.bodies.insert(user)
        return
      }
      if catalog.canOmit(user) { return omit(user, for: fault) }
    }
  }

  private mutating func omit(_ item: ItemID, for fault: Fault) {
    omissions.items.insert(item)
    causes[item, default: []].append(fault)
  }
}
