import CodascopeBasics

/// Links what happens in a decode to the lines of the sources, both ways. Types go by their runtime names without the
/// module, such as `Order.Customer` or `Page<Song>`, and keys by their `stringValue`.
package struct SourceMap: Sendable {
  /// What a line says about one type.
  package struct Subject: Sendable {
    /// Whether the line opens the type or its initializer.
    package var isWholeType: Bool = false
    /// The keys whose property, case or read it holds.
    package var keys: Set<String> = []
    /// The raw values of the cases that it declares.
    package var rawValues: Set<String> = []

    package init() {}
  }

  let catalog: Catalog

  /// As it was when it was indexed. Nil for a file that is not among the sources.
  package func text(ofFile path: String) -> String? {
    catalog.files.first { $0.path == path }.map { $0.text(in: $0.text.indices) }
  }

  /// Where a type asks for a key, or with no key where it is declared. Of several reads, that of `readType` is taken.
  package func declaration(ofType name: String, key: String?, readAs readType: String? = nil) -> Declaration? {
    for type in TypeNames(catalog).types(withRuntimeName: name) {
      guard let key else { return catalog.files[type.file].declaration(atLine: catalog[type].line) }
      if let found = KeyLocator(catalog).declaration(of: key, inChainOf: type, readAs: readType) { return found }
    }
    return nil
  }

  /// Where a type's initializer makes the last of these calls. Nil if the type is not in the sources.
  package func location(ofLast calls: [DecoderCall], madeBy name: String) -> SourceLocation? {
    TypeNames(catalog).types(withRuntimeName: name).first.map {
      CallLocator(for: $0, in: catalog).location(ofLast: calls)
    }
  }

  /// Where a hand-written initializer reads an element of an unkeyed container, which it has opened under `key`.
  package func declaration(ofType name: String, key: String?, element ordinal: Int) -> Declaration? {
    guard let type = TypeNames(catalog).types(withRuntimeName: name).first,
      let initializer = catalog.decodingInitializer(of: type)
    else { return nil }
    let opening = DecoderCall(
      method: key == nil ? "unkeyedContainer" : "nestedUnkeyedContainer", key: key, typeName: nil)
    let reads = repeatElement(DecoderCall(method: "decode", key: nil, typeName: nil), count: min(ordinal, 32) + 1)
    let location = CallLocator(for: type, in: catalog).location(ofLast: [opening] + reads)
    let isFound = location != catalog.location(of: initializer) && location.file == catalog.files[initializer.file].path
    return isFound ? catalog.files[initializer.file].declaration(atLine: location.line) : nil
  }

  package func subject(at location: SourceLocation, ofType name: String) -> Subject {
    guard let type = TypeNames(catalog).types(withRuntimeName: name).first else { return Subject() }
    let isHere = { (id: ItemID) in catalog.location(of: id) == location }
    var subject = Subject()
    subject.isWholeType = isHere(type) || catalog.decodingInitializer(of: type).map(isHere) == true
    for holder in catalog.classChain(of: type) {
      let members = catalog.children(of: holder).filter(isHere).map { catalog[$0] }
      subject.rawValues.formUnion(members.filter { $0.kind == .enumCase }.map(\.value))
      let sites = catalog.decodingInitializer(of: holder).map { ReadSite.all(in: $0, of: catalog) } ?? []
      let read = sites.filter { SourceLocation(file: catalog.files[$0.file].path, line: $0.line) == location }
      let names = Set(members.filter(\.isStoredInInstance).map(\.name) + read.flatMap(\.keys))
      let cases = catalog.keyCases(of: holder)
      subject.keys.formUnion(cases.filter { isHere($0) || names.contains(catalog[$0].name) }.map { catalog[$0].value })
      if cases.isEmpty { subject.keys.formUnion(names) }
    }
    return subject
  }

  /// The stored properties that a type decodes, each with the keys that may set it.
  package func properties(ofType name: String) -> [(name: String, keys: [String], isOptional: Bool)] {
    TypeNames(catalog).types(withRuntimeName: name).prefix(1).flatMap(catalog.classChain(of:)).flatMap { type in
      let cases = catalog.keyCases(of: type)
      let keys = cases.isEmpty ? catalog.impliedKeys(of: type) : cases.map { catalog[$0].value }
      let targets = Dictionary(grouping: keys) { KeyLocator(catalog).declaration(of: $0, in: type)?.property }
      // A key that sets no property of its own may be what sets any of them.
      let unknown = targets[nil] ?? []
      return catalog.children(of: type).map { catalog[$0] }.filter {
        $0.isStoredInInstance && !$0.traits.contains(.fixed)
      }.compactMap { property in
        targets[property.name].map { (property.name, $0 + unknown, property.value == "Optional") }
      }
    }
  }

  /// The names of the properties of Decodable types that have no storage.
  package var computedProperties: Set<String> {
    let members = catalog.allTypes.map(TypeID.declared).filter(catalog.isDecodable).flatMap(catalog.members(of:))
    let properties = members.map { catalog[$0] }.filter { $0.kind == .property }
    return Set(properties.filter { $0.traits.isDisjoint(with: [.stored, .static]) }.map(\.name))
  }
}
