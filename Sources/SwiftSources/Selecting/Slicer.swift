/// Selects what some entry points need, by following names. Without types it keeps too much rather than too little.
struct Slicer {
  private typealias Reason = Selection.Reason

  private let catalog: Catalog
  private let loggers: Loggers
  private let adjustments: Adjustments
  private let parts: TypeParts
  private let foreignExtensions: ForeignExtensions
  private var selection: Selection = Selection()
  private var uses: MemberUses
  /// Members that matter only once the types they are about are in the slice.
  private var waiting: [ItemID: Reason] = [:]
  /// The kept items whose own names have yet to be followed.
  private var firmQueue: ArraySlice<ItemID> = []
  private var looseQueue: ArraySlice<ItemID> = []
  private var budget: CompileBudget

  private var relevance: Relevance { Relevance(catalog: catalog, selection: selection) }

  private init(catalog: Catalog, loggers: Loggers, adjustments: Adjustments) {
    self.catalog = catalog
    self.loggers = loggers
    self.adjustments = adjustments
    parts = TypeParts(catalog)
    foreignExtensions = ForeignExtensions(catalog)
    uses = MemberUses(catalog)
    budget = CompileBudget(adjustments: adjustments, catalog: catalog)
  }

  static func select(_ entries: [EntryPoint], from catalog: Catalog, loggers: Loggers, with adjustments: Adjustments)
    -> Selection
  {
    var slicer = Slicer(catalog: catalog, loggers: loggers, adjustments: adjustments)
    for name in slicer.foreignExtensions.everydayTypes { slicer.offerExtensions(of: name) }
    for entry in entries { slicer.start(from: entry) }
    repeat { slicer.expandQueuedItems() } while slicer.admitWaitingItems()
    return slicer.selection
  }

  private mutating func start(from entry: EntryPoint) {
    for id in entry.items {
      if entry.membersMadeStatic.contains(id) { include(id, Reason()) } else { admit(id, Reason()) }
      if entry.role == .model { instantiate(.declared(id), Reason()) }
    }
    guard let file = entry.lifted?.file ?? entry.items.first?.file ?? catalog.files.indices.first else { return }
    meet(NameFollower(inFile: file, of: catalog).needs(of: entry.references), Reason())
  }

  /// Firm reasons go first, so that an item's chain leads through something omissible only if it must.
  private mutating func expandQueuedItems() {
    while let id = firmQueue.popFirst() ?? looseQueue.popFirst() {
      let reason = reason(from: id)
      follow(catalog[id].headerReferences, in: id, reason)
      followCode(of: id, reason)
      keepAttributes(of: id)
      if catalog[id].kind.hasMembers { expandBody(id, reason) } else { keepOtherImplementations(of: id, reason) }
      keepAssignments(to: id, reason)
    }
  }

  /// Returns whether the slice grew.
  private mutating func admitWaitingItems() -> Bool {
    let size = selection.items.count + selection.marks.count
    for (id, reason) in waiting.sorted(by: { $0.key < $1.key }) { keep(id, reason) }
    for body in selection.extendedForeignTypes.flatMap({ catalog.extensions(of: .foreign($0)) }).sorted() {
      keepForeignConformances(of: body)
      for id in foreignExtensions.synthesizedCallees(in: body, given: selection) { keep(id, Reason()) }
    }
    for type in selection.instantiatedTypes.compactMap(\.declaration).sorted() where catalog[type].kind == .class {
      keepImplicitly(parts.overrides(in: type, given: selection), reason(from: type))
    }
    return selection.items.count + selection.marks.count > size
  }

  // MARK: Keeping items

  private mutating func keep(_ id: ItemID, _ reason: Reason) {
    if catalog[id].kind.isType { instantiate(.declared(id), reason) } else { admit(id, reason) }
  }

  private mutating func keepImplicitly(_ items: [ItemID], _ reason: Reason) {
    selection.implicitItems.formUnion(items)
    for id in items { keep(id, reason) }
  }

  /// Keeps an item if it may be kept. For a type, this is only its declaration, without members.
  private mutating func admit(_ id: ItemID, _ reason: Reason) {
    guard selection.items[id] == nil, !catalog.isReplaced(id) else { return }
    if adjustments.omits(id, in: catalog) {
      selection.missedItems[id, default: []].formUnion([reason.user].compactMap(\.self))
    } else if relevance.isRelevant(id) {
      include(id, reason)
      let isOfInstance = !catalog[id].kind.isType && !catalog[id].traits.contains(.static)
      if isOfInstance, let owner = catalog.owner(of: id) { instantiate(owner, reason) }
    } else {
      waiting[id] = waiting[id] ?? reason
    }
  }

  /// Adds an item and the bodies around it.
  private mutating func include(_ id: ItemID, _ reason: Reason) {
    guard selection.items[id] == nil else { return }
    selection.items[id] = reason
    if reason.isFirm { firmQueue.append(id) } else { looseQueue.append(id) }
    let container = catalog[id].kind == .extension ? catalog.type(ofBody: id).declaration : catalog.parent(of: id)
    if let container { include(container, reason) }
  }

  /// Keeps all that values of the type are made of, and its conformances.
  private mutating func instantiate(_ type: TypeID, _ cause: Reason) {
    guard let id = type.declaration, !selection.instantiatedTypes.contains(type) else { return }
    admit(id, cause)
    guard selection.items[id] != nil else { return }
    selection.instantiatedTypes.insert(type)
    if cause.user != id, cause.user.flatMap(catalog.owner(of:)) != type { selection.items[id] = cause }
    guard catalog[id].kind.isNominal else { return }
    let reason = reason(from: id)
    keepAttributes(of: id)
    // A replacement says everything about its type; the original's extensions only lend members by name.
    let isReplacement = catalog.files[id.file].role == .replacement
    let bodies = catalog.bodies(of: type).filter { !isReplacement || catalog.files[$0.file].role == .replacement }
    let members = bodies.flatMap(catalog.children(of:))
    for member in members where parts.isStructural(member, in: id) { keep(member, reason) }
    for body in bodies {
      for mark in usableConformances(of: body) { keepConformance(mark, of: body, reason) }
    }
    let inherited = catalog.lineage(of: type).dropFirst().flatMap(catalog.members(of:))
    keepImplicitly(parts.witnesses(of: type, among: members + inherited), reason)
    offer(catalog.members(of: type).filter { !(isReplacement && catalog[$0].isDecodingInitializer) })
  }

  private func reason(from id: ItemID) -> Reason {
    let isEssential = selection.items[id]?.isFirm == true && !Necessity(catalog).canOmit(id)
    return Reason(user: id, isFirm: isEssential || adjustments.neededItems.contains(id))
  }

  // MARK: Following names

  private mutating func follow(_ list: ReferenceList, in id: ItemID, _ reason: Reason) {
    guard !list.text.isEmpty else { return }
    let follower = NameFollower(in: id, of: catalog, for: reason.user)
    meet(follower.needs(of: list.references, genericParameters: catalog[id].genericParameters), reason)
  }

  private mutating func meet(_ needs: [NameFollower.Need], _ reason: Reason) {
    for need in needs {
      switch need {
      case .item(let id): keep(id, reason)
      case .namespace(let id): admit(id, reason)
      case .values(let type): instantiate(type, reason)
      case .member(let use): for id in uses.add(use, for: reason) { keep(id, reason) }
      case .foreignType(let name):
        selection.foreignNames.insert(name)
        offerExtensions(of: name)
      }
    }
  }

  /// Lets code that names these members have them.
  private mutating func offer(_ members: [ItemID]) {
    for member in members {
      for reason in uses.add(member: member) { keep(member, reason) }
    }
  }

  private mutating func offerExtensions(of foreignType: String) {
    guard selection.extendedForeignTypes.insert(foreignType).inserted else { return }
    offer(foreignExtensions.members(of: foreignType))
  }

  // MARK: What a kept item brings with it

  private mutating func followCode(of id: ItemID, _ reason: Reason) {
    let item = catalog[id]
    // The body of a logging function is emptied.
    if !loggers.isLoggingFunction(id) {
      if budget.isWorthPuttingOff(id, in: selection) {
        let form: Patch.Form = item.traits.contains(.stored) ? .value : .statements
        selection.putOffItems[id] = Patch(item: id, range: item.deferrableCode, form: form, gap: .putOff(id))
        return
      }
      follow(item.bodyReferences, in: id, reason)
      for statement in item.logStatements where loggers.mayTrap(statement) {
        follow(statement.references, in: id, reason)
      }
    }
    if !item.kind.hasMembers { budget.note(item.range, isNeeded: reason.isFirm) }
  }

  private mutating func expandBody(_ id: ItemID, _ reason: Reason) {
    let kind = catalog[id].kind
    if kind == .extension {
      if let name = catalog.type(ofBody: id).foreignName { selection.foreignNames.insert(name) }
      // Any part of the name may be an alias.
      let parts = catalog[id].name.pieces(separatedBy: ".")
      for end in parts.indices {
        let named = catalog.type(named: parts[...end].joined(separator: "."), around: id).declaration
        if let named, end == parts.count - 1 || catalog[named].kind == .alias { admit(named, reason) }
      }
    } else if catalog.files[id.file].role.isSubstitute {
      instantiate(.declared(id), reason)
      for member in catalog.children(of: id) { keep(member, reason) }
    } else if kind == .protocol {
      instantiate(.declared(id), reason)
    } else if kind == .class, catalog.classChain(of: id).count > 1 {
      // Even a class with no values needs its superclass, for inherited static members.
      instantiate(.declared(id), selection.items[id] ?? Reason())
    }
  }

  /// Those of a protocol's requirement, and those that an override takes the place of.
  private mutating func keepOtherImplementations(of id: ItemID, _ reason: Reason) {
    guard let owner = catalog.owner(of: id)?.declaration else { return }
    let item = catalog[id]
    let labels = item.kind.isCallable ? item.labels.map { $0.filter { $0 != "?" } } : nil
    if catalog.parent(of: id) == owner, catalog[owner].kind == .protocol {
      meet([.member(MemberUses.Use(name: item.name, labels: labels, user: id))], reason)
    } else if item.traits.contains(.override) {
      let follower = NameFollower(in: id, of: catalog, for: id)
      meet(follower.members(named: item.name, labels: labels, of: .declared(owner)), reason)
    }
  }

  /// The lines of a script that set up one of its globals.
  private mutating func keepAssignments(to id: ItemID, _ reason: Reason) {
    guard catalog[id].parent == nil, catalog[id].kind != .statement else { return }
    let namesakes = catalog.topLevelItems(named: catalog[id].name, in: [id.file])
    for statement in namesakes where catalog[statement].traits.contains(.assignment) { include(statement, reason) }
  }

  // MARK: Attributes and conformances

  private mutating func keepAttributes(of id: ItemID) {
    for mark in parts.attributes(of: id, hasValues: selection.instantiatedTypes.contains(.declared(id))) {
      selection.marks.insert(MarkID(mark, of: id))
      follow(mark.references, in: id, reason(from: id))
    }
  }

  private func usableConformances(of body: ItemID) -> [Item.Mark] {
    guard !adjustments.omits(body, in: catalog) else { return [] }
    return parts.portableConformances(of: body).filter {
      !adjustments.omittedConformances.contains(MarkID($0, of: body))
    }
  }

  private mutating func keepConformance(_ mark: Item.Mark, of body: ItemID, _ reason: Reason) {
    include(body, reason)
    selection.marks.insert(MarkID(mark, of: body))
    follow(mark.references, in: body, reason)
  }

  private mutating func keepForeignConformances(of body: ItemID) {
    guard !catalog[body].inherited.isEmpty, relevance.applies(foreignExtension: body) else { return }
    let type = catalog.type(ofBody: body)
    for mark in usableConformances(of: body) {
      guard !selection.marks.contains(MarkID(mark, of: body)), relevance.isNeeded(mark, of: body) else { continue }
      keepConformance(mark, of: body, Reason(isFirm: !Necessity(catalog).canOmit(body)))
      keepImplicitly(parts.witnesses(of: type, among: catalog.members(of: type)), reason(from: body))
    }
  }
}
