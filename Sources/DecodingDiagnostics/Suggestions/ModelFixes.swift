import CodascopeBasics
import Foundation

/// Swift that mends the model for one group of findings. A line starting with `var`, `let`, `case` or `@` replaces the
/// declaration, and `CodingKeys` goes inside the type. Any other type or extension goes at file level, and a comment
/// says what `init(from:)` needs.
struct ModelFixes {
  let group: FindingGroup
  let hasStrategyFix: Bool
  /// With sources, a property that they do not declare is no property.
  let hasSources: Bool
  var makesOptional: Bool = false

  private var type: String { group.subject.expectedTypeName ?? "Value" }
  private var name: String { (group.declaration?.property ?? group.subject.key ?? "value").swiftIdentifier }
  private var isOptional: Bool { makesOptional || group.subject.isOptional || line?.isOptional == true }
  private var optionalMark: String { isOptional ? "?" : "" }
  private var isReadByHand: Bool { group.declaration?.holder?.isReadByHand == true }
  private var isPrimitive: Bool {
    type.range(of: #"^(U?Int\d*|Double|Float|Bool|String)$"#, options: .regularExpression) != nil
  }

  /// Nil unless there is one declaration, whose type is the one that was asked for.
  private var line: PropertyLine? {
    guard group.subject.key?.hasPrefix("_") == false, !group.subject.isElement, group.subject.expectedTypeName != nil
    else { return nil }
    guard let text = group.declaration.map({ $0.propertyText ?? $0.text }) else {
      return hasSources ? nil : PropertyLine()
    }
    return PropertyLine(text, declaring: name).flatMap { $0.holds(type) ? $0 : nil }
  }

  /// If no value is as the model expects, the model is simply wrong.
  private var isAlwaysSo: Bool { group.count == group.population }

  var fixes: [Fix] {
    if group.kind == .precisionLoss { return retype(to: "Int64", "an integer type holds it exactly") }
    if group.cause == .elementNeverConsumed {
      let swift =
        "struct Skipped: Decodable {}\n// In the loop, when nothing fits:\n// _ = try container.decode(Skipped.self)"
      return [Fix(title: "Step over an element that fits nothing", swift: swift)]
    }
    switch group.cause {
    case .numberInQuotes where type == "Decimal":
      return lenient("Decimal(string: decode(String.self, forKey: key))", from: "a string")
    case .numberInQuotes where isPrimitive, .boolInQuotes:
      return lenient("\(type)(decode(String.self, forKey: key))", from: "a string")
        + (isAlwaysSo ? retype(to: "String", "every value is one") : [])
    case .bareNumberForString(let isInteger) where isPrimitive:
      return (isAlwaysSo ? retype(to: isInteger ? "Int" : "Double", "every value is a number") : [])
        + lenient("Optional(decode(Decimal.self, forKey: key).description)", from: "a number")
    case .numberForBool: return lenient("[0: false, 1: true][decode(Int.self, forKey: key)]", from: "0 or 1")
    case .fraction: return retype(to: "Double", "it takes fractions")
    case .outOfRange:
      return isPrimitive && !["Double", "Float"].contains(type)
        ? retype(to: ["Int", "Int64", "UInt64"].contains(type) ? "Decimal" : "Int64", "it has the range") : []
    case .arrayForObject(holdsObjects: true): return retype(to: "[\(type)]", "the value is a list")
    case .unknownCase: return [fallbackCase]
    case .enumWantsObject where !group.subject.isElement:
      return [
        Fix(
          title: "Give \(type) a raw type, if its cases come as strings", swift: "enum \(shortType): String, Decodable")
      ]
    case .dictionaryWantsArray(let key, _, keyHasRawValue: true):
      return [Fix(title: "Let \(key) serve as an object's key", swift: "extension \(key): CodingKeyRepresentable {}")]
    case .dictionaryWantsArray(_, let value, _): return retype(to: "[String: \(value)]", "JSON keys are strings")
    case .jsonInString: return embedded
    case .emptyArrayForObject: return emptyArray
    case .null: return optional(because: "null")
    case .absent: return optional(because: "absent")
    case .keyStyle(let fileKey), .misspelled(let fileKey):
      return codingKey(fileKey, "Name the file's key in CodingKeys")
    case .acronym(_, let converted), .convertedAway(let converted):
      return hasStrategyFix ? [] : codingKey(converted, "Name the converted key in CodingKeys")
    default: return []
    }
  }

  private var shortType: String { String(type.split(separator: ".").last ?? "") }

  /// The line for a hand-written initializer, as a comment to go under the declaration.
  private func read(_ call: String, type: String? = nil) -> String {
    let arguments = (type.map { "\($0).self, " } ?? "") + "forKey: .\(name)"
    return isReadByHand ? "\n// In init(from:):\n// \(name) = try container.\(call)(\(arguments))" : ""
  }

  private func retype(to newType: String, _ why: String) -> [Fix] {
    guard let line else { return [] }
    let swift = "\(line.modifiers)\(line.keyword) \(name): \(newType)\(optionalMark)"
    let call = isOptional ? "decodeIfPresent" : "decode"
    return [Fix(title: "Declare it as \(newType), as \(why)", swift: swift + read(call, type: newType))]
  }

  private func optional(because state: String) -> [Fix] {
    guard let line, !group.subject.isOptional else { return [] }
    let evidence = group.population.map { "\(state) in \(group.count.grouped) of \($0.grouped)" } ?? state
    let hasDefault = state == "absent" && !line.initializer.isEmpty
    let advice =
      isReadByHand
      ? "Read it with decodeIfPresent, into an optional"
      : hasDefault
        ? "A default does not excuse a key: leave it out of CodingKeys, or make it optional" : "Make it optional"
    let swift = "\(line.modifiers)\(line.keyword) \(name): \(type)?" + read("decodeIfPresent", type: type)
    return [Fix(title: "\(advice); it is \(evidence)", swift: swift)]
  }

  private func codingKey(_ key: String, _ title: String) -> [Fix] {
    // `@Observable` moves a property to one with an underscore, which is then the one that is decoded.
    let own = group.subject.key == "_" + name ? "_" + name : name
    let line = "case \(own) = \(key.swiftLiteral)"
    guard let keys = group.declaration?.holder?.impliedKeys?.map(\.swiftIdentifier) else {
      return [Fix(title: title, swift: line)]
    }
    let cases = keys.map { "  " + ($0 == own ? line : "case \($0)") }
    return [
      Fix(title: title, swift: (["enum CodingKeys: String, CodingKey {"] + cases + ["}"]).joined(separator: "\n"))
    ]
  }

  /// A method of the container that reads the value as it is or else by `fallback`. A synthesized initializer
  /// reaches it through a wrapper.
  private func tolerant(_ label: String, title: String, fallback: String) -> [Fix] {
    guard let line else { return [] }
    let (helper, result) = (label + wrapperSuffix, type + optionalMark)
    let absent = isOptional ? "\n    guard contains(key), try !decodeNil(forKey: key) else { return nil }" : ""
    let method = """
        func decode\(helper)(forKey key: Key) throws -> \(result) {\(absent)
          if let value = try? decode(\(type).self, forKey: key) { return value }
          \(fallback)
        }
      """
    let byHand = """
      \(line.modifiers)\(line.keyword) \(name): \(result)\(line.initializer)\(read("decode\(helper)"))

      extension KeyedDecodingContainer {
      \(method)
      }
      """
    let wrapped = """
      @\(helper) \(line.modifiers)var \(name): \(result)\(line.initializer)

      \(wrapper(named: helper, isExported: line.isExported))
      extension KeyedDecodingContainer {
        func decode(_: \(helper).Type, forKey key: Key) throws -> \(helper) {
          try .init(wrappedValue: decode\(helper)(forKey: key))
        }
      \(method)
      }
      """
    return [Fix(title: title, swift: isReadByHand ? byHand : wrapped)]
  }

  /// It has the conformances that the type around it gets by synthesis.
  private func wrapper(named helper: String, isExported: Bool) -> String {
    let (result, access) = (type + optionalMark, isExported ? "public " : "")
    let conformances = group.declaration?.holder?.conformances ?? (isPrimitive ? ["Encodable", "Hashable"] : [])
    let members = [
      "var wrappedValue: \(result)",
      isExported ? "init(wrappedValue: \(result)) { self.wrappedValue = wrappedValue }" : nil,
      conformances.contains("Encodable")
        ? "func encode(to encoder: any Encoder) throws {\n    var container = encoder.singleValueContainer()\n"
          + "    try container.encode(wrappedValue)\n  }" : nil,
    ]
    let head = "@propertyWrapper \(access)struct \(helper): \((["Decodable"] + conformances).joined(separator: ", ")) {"
    return ([head] + members.compactMap { $0.map { "  \(access)\($0)" } } + ["}"]).joined(separator: "\n")
  }

  private func lenient(_ conversion: String, from source: String) -> [Fix] {
    tolerant(
      source == "a string" ? "Quoted" : "Numeric",
      title: "Decode it through a \(isReadByHand ? "method" : "wrapper") that also takes \(source)",
      fallback: "return try \(conversion) ?? decode(\(type).self, forKey: key)")
  }

  private var embedded: [Fix] {
    tolerant(
      "Embedded", title: "Decode the string a second time",
      fallback: "return try JSONDecoder().decode(\(type).self, from: Data(decode(String.self, forKey: key).utf8))")
  }

  private var emptyArray: [Fix] {
    var optional = self
    optional.makesOptional = true
    return optional.tolerant(
      "EmptyAsNil", title: "Read [] as nil",
      fallback: "if (try? nestedUnkeyedContainer(forKey: key))?.isAtEnd == true { return nil }\n"
        + "    return try decode(\(type).self, forKey: key)")
  }

  private var wrapperSuffix: String {
    (isOptional ? "Optional" : "") + shortType.filter { $0.isLetter || $0.isNumber }
  }

  private var fallbackCase: Fix {
    Fix(
      title: "Add the missing case, or one for every value you do not know",
      swift: """
        case unrecognized

        extension \(type) {
          init(from decoder: any Decoder) throws {
            self = Self(rawValue: try decoder.singleValueContainer().decode(RawValue.self)) ?? .unrecognized
          }
        }
        """)
  }
}
