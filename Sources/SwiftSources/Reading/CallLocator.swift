import CodascopeBasics

/// Finds the line on which a type's `init(from:)` makes a call. It goes by the call's method, key and type, and among
/// equals by the order of the calls.
struct CallLocator {
  private let catalog: Catalog
  private let type: ItemID
  private let sites: [ReadSite]

  init(for type: ItemID, in catalog: Catalog) {
    self.catalog = catalog
    self.type = type
    sites = catalog.classChain(of: type).compactMap(catalog.decodingInitializer(of:)).flatMap {
      ReadSite.all(in: $0, of: catalog)
    }
  }

  /// - Parameter calls: Those that one run of the initializer has made so far.
  /// - Returns: The line of the last of them; failing that, the first line of the initializer or the type.
  func location(ofLast calls: [DecoderCall]) -> SourceLocation {
    var current: Int?
    var isFound = false
    for call in calls {
      let next = site(of: call, after: current)
      current = next ?? current
      isFound = next != nil
    }
    let site = isFound ? current.map { sites[$0] } : nil
    // A key that no call spells belongs to an initializer that is synthesized, here or in a superclass.
    if site == nil || site?.passesDecoder == true, let key = calls.last?.key,
      let declaration = KeyLocator(catalog).declaration(of: key, inChainOf: type), declaration.isReadByHand == false
    {
      return SourceLocation(declaration)
    }
    if let site { return SourceLocation(file: catalog.files[site.file].path, line: site.line) }
    return catalog.location(of: catalog.decodingInitializer(of: type) ?? type)
  }

  private func site(of call: DecoderCall, after previous: Int?) -> Int? {
    let candidates = candidates(for: call)
    let position = previous ?? -1
    let later = candidates.first { $0 > position }
    let handOver = sites.indices.first { $0 >= position && sites[$0].passesDecoder }
    // What is left is a loop, or a helper that makes several calls for one key.
    return later ?? (previous.map(candidates.contains) == true ? previous : handOver ?? candidates.first)
  }

  private func candidates(for call: DecoderCall) -> [Int] {
    var found = sites.indices.filter {
      sites[$0].method == call.method && sites[$0].hasKeyArgument == (call.key != nil)
    }
    if let key = call.key {
      let names = Set(caseNames(of: key) + [key])
      let spelled = sites.indices.filter {
        !sites[$0].keys.isDisjoint(with: names) && !sites[$0].method.hasSuffix("Error")
      }
      let exact = spelled.filter(found.contains)
      let dynamic = found.filter { sites[$0].keys.isSubset(of: ["self"]) }
      found = [exact, spelled, dynamic].first { !$0.isEmpty } ?? []
    }
    let lastName = call.typeName?.swiftNames.last
    let ofType = found.filter { sites[$0].typeName == lastName }
    return ofType.isEmpty ? found : ofType
  }

  private func caseNames(of key: String) -> [String] {
    catalog.classChain(of: type).flatMap(catalog.keyCases(of:)).filter { catalog[$0].value == key }.map {
      catalog[$0].name
    }
  }
}
