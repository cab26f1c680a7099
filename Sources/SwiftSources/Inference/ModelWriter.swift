import CodascopeBasics

/// Spells a shape as Swift declarations. Equal shapes share one type.
struct ModelWriter {
  private let rootName: String
  private var typeNames: Identifiers = .ofTypes
  private var namesOfShapes: [InferredType: String] = [:]
  /// Each type comes before the types of its properties.
  private var declarations: [String] = []

  init(rootName: String) {
    self.rootName = rootName
    _ = typeNames.claim(rootName)
  }

  mutating func source(for root: InferredType) -> String {
    switch root {
    case .record, .union: declare(root, as: rootName)
    default:
      let type = type(for: root, hint: rootName, owner: rootName)
      declarations.insert("typealias \(rootName) = \(type)", at: 0)
    }
    return (["import Foundation"] + declarations).joined(separator: "\n\n") + "\n"
  }

  private mutating func type(for shape: InferredType, hint: String, owner: String) -> String {
    switch shape {
    case .scalar(let name): return name
    case .optional(let wrapped): return type(for: wrapped, hint: hint, owner: owner) + "?"
    case .array(let element): return "[\(type(for: element, hint: Identifiers.singular(of: hint), owner: owner))]"
    case .dictionary(let value):
      return "[String: \(type(for: value, hint: Identifiers.singular(of: hint), owner: owner))]"
    case .record, .union, .anything, .unreadable:
      if let known = namesOfShapes[shape] { return known }
      let stem =
        if shape == .anything {
          "JSONValue"
        } else if shape == .unreadable {
          "Unread"
        } else {
          hint
        }
      let name = typeNames.claim(stem, (owner.count > 40 ? "" : owner) + stem)
      namesOfShapes[shape] = name
      declare(shape, as: name)
      return name
    }
  }

  private mutating func declare(_ shape: InferredType, as name: String) {
    let place = declarations.count
    declarations.append("")
    let lines: [String] =
      switch shape {
      case .record(let fields): structure(name, fields: fields)
      case .union(let variants):
        enumeration(
          name,
          cases: variants.map {
            (Self.caseName(for: $0), type(for: $0, hint: name + ($0.isArray ? "" : "Object"), owner: name))
          })
      case .anything:
        enumeration(
          name,
          cases: [
            ("bool", "Bool"), ("int", "Int"), ("double", "Double"), ("string", "String"), ("array", "[\(name)]"),
            ("object", "[String: \(name)]"),
          ], hasNull: true)
      default:
        [
          "/// Stands for a value that JSONDecoder cannot read, such as a number out of range.",
          "struct \(name): Codable {", "  init(from decoder: any Decoder) {}", "}",
        ]
      }
    declarations[place] = lines.joined(separator: "\n")
  }

  private mutating func structure(_ name: String, fields: [InferredType.Field]) -> [String] {
    var names = Identifiers.ofProperties
    var properties = [String]()
    var keys = [String]()
    var needsKeys = false
    for field in fields {
      let property = names.claim(Identifiers.propertyName(for: field.key))
      let type = type(for: field.shape, hint: Identifiers.typeName(for: field.key), owner: name)
      let escaped = property.swiftIdentifier
      properties.append("  let \(escaped): \(type)")
      keys.append("    case \(escaped)" + (property == field.key ? "" : " = \(field.key.swiftLiteral)"))
      needsKeys = needsKeys || property != field.key
    }
    let codingKeys = needsKeys ? ["", "  enum CodingKeys: String, CodingKey {"] + keys + ["  }"] : []
    return ["struct \(name): Codable {"] + properties + codingKeys + ["}"]
  }

  private func enumeration(_ name: String, cases: [(name: String, type: String)], hasNull: Bool = false) -> [String] {
    var attempts = hasNull ? ["if container.decodeNil() {\n      self = .null"] : []
    attempts += cases.dropLast().map {
      "if let value = try? container.decode(\($0.type).self) {\n      self = .\($0.name)(value)"
    }
    attempts += cases.suffix(1).map { "{\n      self = .\($0.name)(try container.decode(\($0.type).self))" }
    var lines =
      ["enum \(name): Codable {"] + (hasNull ? ["  case null"] : []) + cases.map { "  case \($0.name)(\($0.type))" }
    lines += [
      "", "  init(from decoder: any Decoder) throws {", "    let container = try decoder.singleValueContainer()",
      "    " + attempts.joined(separator: "\n    } else "), "    }", "  }", "",
      "  func encode(to encoder: any Encoder) throws {", "    var container = encoder.singleValueContainer()",
      "    switch self {",
    ]
    lines += hasNull ? ["    case .null: try container.encodeNil()"] : []
    lines += cases.map { "    case .\($0.name)(let value): try container.encode(value)" }
    return lines + ["    }", "  }", "}"]
  }

  private static func caseName(for variant: InferredType) -> String {
    if case .scalar(let name) = variant { name.lowercased() } else { variant.isArray ? "array" : "object" }
  }
}

extension Identifiers {
  /// Names that the models need, or that would hide a familiar type.
  static let ofTypes: Identifiers = Identifiers(
    taken: ModelInference.reservedNames.union(SystemNames.decodableTypes).union(SystemNames.witnesses.keys)
      .union(["Result", "Character", "Void"]))
}
