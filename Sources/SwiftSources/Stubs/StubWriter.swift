/// Writes the Swift of stubs, and numbers their gaps so that a stub can say which one it is.
struct StubWriter {
  /// What every slice has. The worker sets `codascopeReport`, which does not return.
  static let support: String = """
    nonisolated(unsafe) var codascopeReport: (Swift.Int) -> Void = { _ in }
    func codascopeStop(_ stub: Swift.Int) -> Swift.Never {
      codascopeReport(stub)
      Swift.fatalError("this code was not compiled")
    }
    func codascopeValue<Value>(_ stub: Swift.Int) -> Value { codascopeStop(stub) }
    func codascopeValue<Value>(_ stub: Swift.Int, like original: @autoclosure () -> Value) -> Value { codascopeStop(stub) }
    \(declaration(ofType: OpaqueType.unknown, stop: "codascopeStop(\(unknownType))"))

    """

  /// Stubs whose numbers are fixed, as text that never changes calls them.
  static let unknownType: Int = 0
  static let coreData: Int = 1
  static let realm: Int = 2

  private(set) var gaps: [Gap] = [.unknownType, .beyondStandIn(module: "Core Data"), .beyondStandIn(module: "Realm")]

  private mutating func number(_ gap: Gap) -> Int {
    gaps.append(gap)
    return gaps.count - 1
  }

  mutating func apply(_ patch: Patch, to renderer: inout FileRenderer, in catalog: Catalog) {
    if case .text(let text) = patch.form { return renderer.replace(patch.range, with: text) }
    let stub = number(patch.gap)
    let stop = "codascopeStop(\(stub))"
    switch patch.form {
    case .statements: renderer.replace(patch.range, with: stop)
    case .value: renderer.replace(patch.range, with: "codascopeValue(\(stub))")
    case .valueOfSameType:
      renderer.insert("codascopeValue(\(stub), like: ", at: patch.range.lowerBound)
      renderer.insert(")", at: patch.range.upperBound)
    case .initialValue(let type): renderer.replace(patch.range, with: ": \(type) = codascopeValue(\(stub))")
    case .accessors(let type): renderer.replace(patch.range, with: ": \(type) { get { \(stop) } set { \(stop) } }")
    case .witnesses(let name):
      let type = catalog[patch.item]
      renderer.insert(
        Self.witnesses(of: name, isForClass: type.kind == .class, named: type.name, stop: stop) + ";",
        at: patch.range.lowerBound)
    case .text: break
    }
  }

  mutating func declaration(of type: OpaqueType) -> String {
    let name = "`\(type.path[type.path.count - 1])`"
    let stop = "codascopeStop(\(number(.doesNotBuild(type.fault))))"
    let own =
      type.isProtocol
      ? "protocol \(name): AnyObject {}"
      : Self.declaration(ofType: name + OpaqueType.parameters(type.genericCount), stop: stop)
    let parent = type.path.dropLast().map { "`\($0)`" }.joined(separator: ".")
    return parent.isEmpty ? own : "extension \(parent) { \(own) }"
  }

  /// A class, as that can also be weak or a generic bound.
  private static func declaration(ofType name: String, stop: String) -> String {
    let members = ["Decodable", "Encodable", "Equatable", "Hashable"].map {
      witnesses(of: $0, isForClass: true, named: String(name.prefix { $0 != "<" }), stop: stop)
    }
    return
      "class \(name): Swift.Codable, Swift.Hashable, Swift.Error, @unchecked Swift.Sendable { \(members.joined(separator: "; ")) }"
  }

  private static func witnesses(of protocolName: String, isForClass: Bool, named name: String, stop: String) -> String {
    let type = isForClass ? name : "Self"
    let header =
      switch protocolName {
      case "Decodable": (isForClass ? "required " : "") + "init(from decoder: any Swift.Decoder) throws"
      case "Encodable": "func encode(to encoder: any Swift.Encoder) throws"
      case "Equatable": "static func == (left: \(type), right: \(type)) -> Swift.Bool"
      case "Comparable": "static func < (left: \(type), right: \(type)) -> Swift.Bool"
      case "Hashable": "func hash(into hasher: inout Swift.Hasher)"
      default: "init()"
      }
    return "\(header) { \(stop) }"
  }
}

extension OpaqueType {
  /// For a value whose type only the missing code knows.
  static let unknown: String = "CodascopeUnknown"

  static func parameters(_ count: Int) -> String {
    count == 0 ? "" : "<" + (1...count).map { "Argument\($0)" }.joined(separator: ", ") + ">"
  }
}

extension Patch {
  init(witnessesOf name: String, in type: ItemID, catalog: Catalog, gap: Gap) {
    let start = catalog[type].body.lowerBound + 1
    self.init(item: type, range: start..<start, form: .witnesses(of: name), gap: gap)
  }
}

extension Patch.Form {
  /// In place of a protocol's name, for a class that only lacks an initializer.
  static let plainInitializer: String = "init"
}
