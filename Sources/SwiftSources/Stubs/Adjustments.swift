/// All that makes a slice differ from the sources.
struct Adjustments {
  var patches: [Patch] = []
  /// By dotted name.
  var opaqueTypes: [String: OpaqueType] = [:]
  /// Items whose very signature does not build, each with the reason.
  var omittedItems: [ItemID: Fault] = [:]
  var omittedConformances: Set<MarkID> = []
  /// Items that a decode has reached after they were put off.
  var neededItems: Set<ItemID> = []
  var neededSyntheses: Set<SynthesizedMembers.Kind> = []

  /// Grows with every adjustment.
  var count: Int { patches.count + opaqueTypes.count + omittedItems.count + omittedConformances.count }

  /// A complaint about an opaque type's members means that the real type is missing.
  func gap(for fault: Fault) -> Gap {
    let opaque = fault.quotedNames.lazy.compactMap { self.opaqueTypes[$0] }.first
    return .doesNotBuild(opaque?.fault ?? fault)
  }

  /// An opaque type has none of the real one's members, so those that the sources add to it cannot build either.
  func omits(_ id: ItemID, in catalog: Catalog) -> Bool {
    if sequence(first: id, next: catalog.parent(of:)).contains(where: { omittedItems[$0] != nil }) { return true }
    guard !opaqueTypes.isEmpty, !catalog[id].kind.isType else { return false }
    let owner = catalog[id].kind == .extension ? catalog.type(ofBody: id) : catalog.owner(of: id)
    return owner?.foreignName.flatMap { opaqueTypes[$0] } != nil
  }

  mutating func add(_ patch: Patch) {
    let isKnown = patches.contains {
      $0.item == patch.item && $0.range == patch.range && $0.form == patch.form
    }
    if !isKnown { patches.append(patch) }
  }
}

/// A change to the text of one item, by which it builds here and reports if the changed part is reached.
struct Patch {
  enum Form: Equatable {
    /// From one statement to the end of its block.
    case statements
    /// An expression whose type follows from its place.
    case value
    /// The same, with the original kept to give the type.
    case valueOfSameType
    /// A property's type and initial value, with this text in place of the type.
    case initialValue(type: String)
    /// The same for a property that becomes computed, so that only a use of it is reported.
    case accessors(type: String)
    /// Text that needs no stub.
    case text(String)
    /// The members that a protocol requires, at the start of a type.
    case witnesses(of: String)
  }

  let item: ItemID
  let range: Range<Int>
  let form: Form
  let gap: Gap
}

/// Takes the place of a type that does not exist here. It has no values, and reports any attempt to decode one.
struct OpaqueType {
  let path: [String]
  let genericCount: Int
  let isProtocol: Bool
  let fault: Fault
}
