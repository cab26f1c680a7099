/// Extensions of types that the sources do not declare.
extension Slicer {
  /// Offers extensions of types that values can have unnamed. Those of a framework's types wait to be named.
  mutating func openEverydayExtensions() {
    let available = SystemNames.modules(on: .host).intersection(SystemNames.modules(on: .linux))
    for (type, bodies) in catalog.extensions.sorted(by: { $0.value[0] < $1.value[0] }) {
      guard let name = type.foreignName?.split(separator: ".").first else { continue }
      let isPlain = bodies.contains { available.isSuperset(of: catalog.files[$0.file].outline.imports) }
      if isPlain || SystemNames.isPortable(String(name)) { open(type) }
    }
  }

  mutating func open(_ type: TypeID) {
    guard openedForeignTypes.insert(type).inserted else { return }
    let members = catalog.members(of: type)
    for id in members {
      let isOverridden =
        catalog.files[id.file].role == .builtIn && members.count { catalog[$0].signature == catalog[id].signature } > 1
      if !isOverridden { offer(id) }
    }
    // Keeping one of these keeps its protocol, and that keeps the conformance.
    for adopted in catalog.lineage(of: type) where adopted.declaration != nil {
      for id in catalog.extensions[adopted, default: []].flatMap(catalog.children(of:)) { offer(id) }
    }
  }

  /// Synthesized code calls a container's overloads, and an `init(from:)` in an extension of a standard protocol.
  mutating func keepSynthesizedCallees(in body: ItemID) {
    guard let name = catalog.type(ofBody: body).foreignName else { return }
    let isProtocol = SystemNames.witnesses[name] != nil
    guard isProtocol || name.contains("Container") else { return }
    for id in catalog.children(of: body) {
      let item = catalog[id]
      let isCallee =
        isProtocol
        ? item.isDecodingInitializer || item.isEncodingFunction
        : SystemNames.containerMethods.contains(item.name) && item.accepts(["_", "forKey"])
      guard isCallee, !item.traits.contains(.private) || selection.items.keys.contains(where: { $0.file == id.file })
      else { continue }
      keep(id, Reason())
    }
  }

  mutating func keepForeignConformances(of body: ItemID) {
    let type = catalog.type(ofBody: body)
    guard let name = type.foreignName, !catalog[body].inherited.isEmpty, !isOmitted(body),
      modules.contains(catalog.files[body.file].module), subjects(of: body).allSatisfy(isKept),
      mayOccur(name)
    else { return }
    for mark in catalog[body].inherited
    where canKeep(mark, of: body) && !selection.marks.contains(MarkID(mark, of: body)) {
      if mark.names == ["Sendable"] { continue }
      let protocols = mark.names.map { catalog.type(named: $0, around: body) }
      guard
        protocols.allSatisfy({ isKept($0) || catalog.isDecodable($0) })
          || protocols.contains(where: refinesKeptProtocol)
      else { continue }
      keepConformance(mark, of: body, Reason(isFirm: !catalog.canOmit(body)))
      keepWitnesses(of: type, among: catalog.members(of: type), reason(from: body))
    }
  }

  /// Whether it is a protocol that a standard type in the slice conforms to, as in `extension String: Defaulted`.
  func isAdoptedByForeignType(_ type: TypeID) -> Bool {
    guard type.declaration.map({ catalog[$0].kind }) == .protocol else { return false }
    return openedForeignTypes.contains {
      $0.foreignName.map(mayOccur) == true && catalog.lineage(of: $0).contains(type)
    }
  }

  private func mayOccur(_ name: String) -> Bool {
    SystemNames.everydayTypes.contains(name) || selection.foreignNames.contains(String(name.prefix { $0 != "." }))
  }

  private func refinesKeptProtocol(_ type: TypeID) -> Bool {
    catalog.lineage(of: type).contains { $0.declaration != nil && isKept($0) }
  }
}
