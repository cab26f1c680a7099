import CodascopeBasics

extension Remedy {
  /// What it does for a group, in a sentence.
  package func title(for group: FindingGroup) -> String {
    let type = group.subject.expectedTypeName ?? "the value"
    switch self {
    case .renameKey(let key): return "Read it from the key \(key.jsonQuoted)"
    case .alsoRead(let path): return "Also read it from \(path.map(\.jsonQuoted).joined(separator: " › "))"
    case .makeOptional: return "Make it optional; it is \(Self.evidence(of: group))"
    case .useInitialValue: return "Keep its initial value where the key is absent; it is \(Self.evidence(of: group))"
    case .readThrough(let adapter): return adapter.title
    case .retype(let other): return "Declare it as \(other), which holds these values"
    case .makeList: return "Declare it as [\(type)], and take one value as a list of one"
    case .addCases(let values):
      return "Add \(values.count == 1 ? "the case" : "\(values.count) cases") that \(type) lacks"
    case .acceptSpellings: return "Accept the other spelling of a case of \(type)"
    case .addCatchAllCase: return "Add one case for every value that \(type) does not know"
    case .addStringRawType: return "Give \(type) the raw type String"
    case .makeKeyRepresentable(let key): return "Let \(key) serve as an object's key"
    case .skipElement: return "Step over an element that fits nothing"
    }
  }

  private static func evidence(of group: FindingGroup) -> String {
    let state = group.cause == .null ? "null" : "absent"
    guard let population = group.population, !group.subject.isElement else {
      return "\(state) in \(String(counting: group.count, "place"))"
    }
    return "\(state) in \(group.count.grouped) of \(population.grouped)"
  }

  /// Swift to copy, with comments that say where each part goes.
  func snippet(for group: FindingGroup) -> String {
    let subject = group.subject
    let type = subject.expectedTypeName ?? "Value"
    let name = (group.declaration?.property ?? subject.key ?? "value").swiftIdentifier
    let method = subject.isOptional ? "decodeIfPresent" : "decode"
    let inInitializer = "// In init(from:):\n\(name) = try "
    func declaration(as other: String) -> String {
      subject.isElement
        ? "// As the type of its elements:\n\(other)"
        : "let \(name): \(other)"
    }
    switch self {
    case .renameKey(let key):
      return "// In CodingKeys:\ncase \(subject.key == "_" + name ? "_" : "")\(name) = \(key.swiftLiteral)"
    case .alsoRead(let path):
      let read = RemedyCode.read(
        along: path, call: "\(method)(\(type).self", from: "decoder", keyType: RemedyCode.keyTypeName)
      return inInitializer + read.joined(separator: "\n  ") + "\n\n"
        + RemedyCode.keyType(named: RemedyCode.keyTypeName)
    case .makeOptional:
      return declaration(as: type + "?")
        + (subject.isElement || group.declaration?.isReadByHand == false
          ? "" : "\n// A hand-written init(from:) reads it with decodeIfPresent.")
    case .useInitialValue: return inInitializer + "container.decodeIfPresent(\(type).self, forKey: .\(name)) ?? \(name)"
    case .readThrough(let adapter):
      let read = adapter.type(reading: type, named: adapter.name)
      let call =
        subject.isElement
        ? "([\(read)].self, forKey: .\(name)).map { $0\(adapter.accessor) }"
        : "(\(read).self, forKey: .\(name))\(subject.isOptional ? "?" : "")\(adapter.accessor)"
      return inInitializer + "container.\(method)\(call)\n\n" + adapter.declaration(named: adapter.name)
    case .retype(let other): return declaration(as: other + (subject.isOptional ? "?" : ""))
    case .makeList: return declaration(as: "[\(type)]" + (subject.isOptional ? "?" : ""))
    case .addCases(let values):
      return (["// In the enum:"] + RemedyCode.cases(for: values, avoiding: [])).joined(separator: "\n")
    case .acceptSpellings(let spellings):
      return "// In the enum:\n" + RemedyCode.enumInitializer(spellings: spellings, catchAll: nil, access: "")
    case .addCatchAllCase:
      return "// In the enum:\ncase unrecognized\n\n"
        + RemedyCode.enumInitializer(spellings: [:], catchAll: "unrecognized", access: "")
    case .addStringRawType: return "enum \(type.split(separator: ".").last ?? ""): String, Decodable"
    case .makeKeyRepresentable(let key): return "extension \(key): CodingKeyRepresentable {}"
    case .skipElement:
      return "struct Skipped: Decodable {}\n// In the loop, when nothing fits:\n_ = try container.decode(Skipped.self)"
    }
  }
}

extension Adapter {
  fileprivate var title: String {
    switch self {
    case .quoted, .quotedDecimal: "Also take it in quotes"
    case .numberAsString: "Also take a number, as its text"
    case .lenientBool: "Also take 0 and 1, and Booleans in quotes"
    case .emptyAsNil(let fallback): "Read an empty value as \(fallback ?? "nil")"
    case .oneOrMany: "Also take one value, as a list of one"
    case .onlyElement: "Also take a list of one"
    case .embeddedJSON: "Decode the string a second time"
    case .date(let strategies, _):
      "Read this date as "
        + (strategies.dates ?? []).map { $0 == .iso8601 ? "ISO 8601" : $0.meaning }.joined(separator: ", or ")
    }
  }
}
