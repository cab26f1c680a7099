import CodascopeBasics

/// The Swift that remedies add to a model, other than adapters. It is indented by two spaces for each level.
package enum RemedyCode {
  package static let keyTypeName: String = "JSONKey"

  /// Reads a key that is not among a type's `CodingKeys`, as a case with no property would stop `encode(to:)` from being
  /// synthesized.
  package static func keyType(named name: String) -> String {
    """
    /// Any key of a JSON object.
    private struct \(name): CodingKey, ExpressibleByStringLiteral {
      let stringValue: String
      var intValue: Int? { nil }

      init(stringLiteral value: String) { stringValue = value }
      init(stringValue: String) { self.stringValue = stringValue }
      init?(intValue: Int) { nil }
    }
    """
  }

  /// Reads the value at the end of a path. A path of several keys takes a line for each.
  ///
  /// - Parameters:
  ///   - path: The keys.
  ///   - call: Such as `decode(Int.self`.
  ///   - decoder: The name of the initializer's parameter.
  ///   - keyType: The name of the type that `keyType(named:)` declares.
  package static func read(along path: [String], call: String, from decoder: String, keyType: String) -> [String] {
    let start = "\(decoder).container(keyedBy: \(keyType).self)"
    let steps = path.dropLast().map { ".nestedContainer(keyedBy: \(keyType).self, forKey: \($0.swiftLiteral))" }
    let end = ".\(call), forKey: \((path.last ?? "").swiftLiteral))"
    return steps.isEmpty ? [start + end] : [start] + steps + [end]
  }

  /// - Parameters:
  ///   - values: Their raw values.
  ///   - taken: The names of the enum's members.
  package static func cases(for values: [Remedy.RawValue], avoiding taken: [String]) -> [String] {
    var names = Identifiers.ofProperties
    for name in taken + ["none", "allCases"] { _ = names.claim(name) }
    return values.map { value in
      switch value {
      case .number(let number):
        return "case \(names.claim(number < 0 ? "minus\(number.magnitude)" : "value\(number)")) = \(number)"
      case .text(let text):
        let name = names.claim(Identifiers.propertyName(for: text))
        return "case \(name.swiftIdentifier)" + (name == text ? "" : " = \(text.swiftLiteral)")
      }
    }
  }

  /// - Parameters:
  ///   - spellings: Other raw values, each with the one that it means.
  ///   - catchAll: The case for a value that is not known; with none, that is an error.
  ///   - access: Such as `public `.
  package static func enumInitializer(spellings: [String: String], catchAll: String?, access: String) -> String {
    let table = spellings.sorted { $0.key < $1.key }.map { "\($0.key.swiftLiteral): \($0.value.swiftLiteral)" }.joined(
      separator: ", ")
    let known = spellings.isEmpty ? "Self(rawValue: value)" : "Self(rawValue: [\(table)][value] ?? value)"
    let strict = """
      guard let known = \(known) else {
        throw DecodingError.dataCorruptedError(in: container, debugDescription: "Cannot initialize \\(Self.self) from \\(value)")
      }
      self = known
      """
    let start = "let container = try decoder.singleValueContainer()\nlet value = try container.decode(RawValue.self)\n"
    let body = start + (catchAll.map { "self = \(known) ?? .\($0)" } ?? strict)
    return (["\(access)init(from decoder: any Decoder) throws {"] + body.indentedLines + ["}"]).joined(separator: "\n")
  }
}
