/// A declaration, or a statement at the top of a script. `case a, b` and `let a, b` are two items with one range.
struct Item: Sendable {
  enum Kind: Int, Sendable {
    case structure, enumeration, `class`, `protocol`, `extension`, alias, associatedType
    case property, function, initializer, `subscript`, enumCase, `operator`, statement

    var isNominal: Bool { self == .structure || self == .enumeration || self == .class || self == .protocol }
    var isType: Bool { isNominal || self == .alias || self == .associatedType }
    var isCallable: Bool { self == .function || self == .initializer || self == .subscript }
    var hasMembers: Bool { isNominal || self == .extension }
  }

  struct Traits: OptionSet, Sendable {
    static let `static`: Traits = Traits(rawValue: 1 << 0)
    static let `private`: Traits = Traits(rawValue: 1 << 1)
    static let `public`: Traits = Traits(rawValue: 1 << 2)
    static let override: Traits = Traits(rawValue: 1 << 3)
    static let required: Traits = Traits(rawValue: 1 << 4)
    static let convenience: Traits = Traits(rawValue: 1 << 5)
    static let lazy: Traits = Traits(rawValue: 1 << 6)
    static let stored: Traits = Traits(rawValue: 1 << 7)
    /// A `let` with a value, which is never decoded.
    static let fixed: Traits = Traits(rawValue: 1 << 8)
    /// A stored property with no initial value.
    static let hasNoValue: Traits = Traits(rawValue: 1 << 9)
    static let async: Traits = Traits(rawValue: 1 << 10)
    static let assignment: Traits = Traits(rawValue: 1 << 11)
    /// A function with no result, error or `inout` parameter, which does not mutate `self`.
    static let oneWay: Traits = Traits(rawValue: 1 << 12)
    static let mutating: Traits = Traits(rawValue: 1 << 13)

    let rawValue: Int
  }

  /// An attribute, an inherited type or a log statement: a part of a declaration that can be left out alone.
  struct Mark: Sendable {
    /// Dotted type names; several for `A & B`.
    var names: [String]
    /// An inherited type's range starts at the colon or comma before it.
    var range: Range<Int>
    var references: ReferenceList = ReferenceList()
  }

  var kind: Kind
  /// For an extension, the dotted name of its type. For a statement, the name it starts with.
  var name: String
  var range: Range<Int>
  var line: Int
  /// The index of the type or extension that holds it.
  var parent: Int?
  /// Where the keyword starts, after attributes and modifiers.
  var keywordOffset: Int = 0
  /// The word `public`, `open` or `package`; empty if there is none.
  var exportModifier: Range<Int> = 0..<0
  /// From brace to brace; empty if there are none.
  var body: Range<Int> = 0..<0
  /// The code that `bodyReferences` are about, if a stub can take its place: what is between the braces, or a
  /// property's initial value.
  var deferrableCode: Range<Int> = 0..<0
  /// The statements that only write to a log, each by the name of its function. Their references stand apart.
  var logStatements: [Mark] = []
  var traits: Traits = []
  /// Argument labels. One that a call may omit ends in `?`.
  var labels: [String] = []
  var genericParameters: [String] = []
  /// For an alias, the types it stands for.
  var inherited: [Mark] = []
  var attributes: [Mark] = []
  /// The raw value of a case, or the name of the type that a property or function gives.
  var value: String = ""
  /// For an initializer or function that has a decoder or a container to read from.
  var decodingBody: DecodingBody?
  var headerReferences: ReferenceList = ReferenceList()
  var bodyReferences: ReferenceList = ReferenceList()
  /// The chains of names that it assigns to or changes in place.
  var mutations: ReferenceList = ReferenceList()

  var references: [Reference] { headerReferences.references + bodyReferences.references }
  var isGlobalVariable: Bool { traits.contains(.stored) && (parent == nil || traits.contains(.static)) }
  var isStoredInInstance: Bool {
    traits.contains(.stored) && parent != nil && traits.isDisjoint(with: [.static, .lazy])
  }
  var isDecodingInitializer: Bool { kind == .initializer && isCoding(label: "from", through: "Decoder") }
  var isEncodingFunction: Bool { name == "encode" && isCoding(label: "to", through: "Encoder") }
  var isOperator: Bool { name.isOperator }

  /// The name as documentation spells it: `init(from:)`.
  var signature: String {
    guard kind.isCallable else { return name }
    return name + "(" + labels.map { $0.filter { $0 != "?" } + ":" }.joined() + ")"
  }

  /// Whether a call with these labels could mean this item. Nil stands for any call.
  func accepts(_ call: [String]?) -> Bool {
    guard let call, kind.isCallable else { return true }
    return call.allSatisfy { labels.contains($0) || labels.contains($0 + "?") }
      && labels.allSatisfy { $0.hasSuffix("?") || call.contains($0) }
  }

  private func isCoding(label: String, through coder: String) -> Bool {
    (labels == [label] || labels == [label, "configuration"])
      && headerReferences.references.contains { $0.path.last == coder }
  }
}
