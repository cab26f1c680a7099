/// Makes Swift names from JSON keys, no two alike.
package struct Identifiers: Sendable {
  /// Names that a property cannot have even in backticks, or that its `CodingKeys` needs for itself.
  package static let ofProperties: Identifiers = Identifiers(taken: [
    "self", "init", "rawValue", "stringValue", "intValue", "hashValue",
  ])

  private var taken: Set<String>
  private var lastNumbers: [String: Int] = [:]

  package init(taken: Set<String>) { self.taken = taken }

  /// The first of the names that is free, or else the last with a number.
  package mutating func claim(_ names: String...) -> String {
    if let free = names.first(where: { taken.insert($0).inserted }) { return free }
    let stem = names.last ?? ""
    while true {
      lastNumbers[stem, default: 1] += 1
      let name = stem + String(lastNumbers[stem, default: 1])
      if taken.insert(name).inserted { return name }
    }
  }

  /// `avatarUrl` for `avatar_url`, `urlPath` for `URLPath`, `_2fa` for `2fa`.
  package static func propertyName(for key: String) -> String {
    let words = words(in: key)
    guard let first = words.first else { return "value" }
    let capitals = first.prefix(while: \.isUppercase).count
    let lowered = capitals > 1 && first.dropFirst(capitals).first?.isLowercase == true ? capitals - 1 : capitals
    let name =
      first.prefix(lowered).lowercased() + first.dropFirst(lowered) + words.dropFirst().map(capitalized).joined()
    return name.first?.isNumber == true ? "_" + name : name
  }

  package static func typeName(for key: String) -> String {
    let name = words(in: key).map(capitalized).joined()
    return name.first?.isUppercase == true ? name : "Value" + name
  }

  /// What one of a collection is called.
  package static func singular(of name: String) -> String {
    if name.hasSuffix("ies"), name.count > 4 { return name.dropLast(3) + "y" }
    if ["sses", "uses", "xes", "ches", "shes"].contains(where: name.hasSuffix) { return String(name.dropLast(2)) }
    let isPlural = name.count > 2 && name.hasSuffix("s") && !["ss", "us", "is"].contains(where: name.hasSuffix)
    if isPlural { return String(name.dropLast()) }
    return name.hasSuffix("Element") ? name : name + "Element"
  }

  private static func words(in key: String) -> [String] {
    let scalars = key.unicodeScalars.prefix(80)
    let words = scalars.split { !isLetter($0) && !("0"..."9").contains($0) }.map {
      String(String.UnicodeScalarView($0))
    }
    return words.count > 1 && !key.contains(where: \.isLowercase) ? words.map { $0.lowercased() } : words
  }

  private static func isLetter(_ scalar: Unicode.Scalar) -> Bool {
    [.uppercaseLetter, .lowercaseLetter, .otherLetter].contains(scalar.properties.generalCategory)
  }

  private static func capitalized(_ word: String) -> String { word.prefix(1).uppercased() + word.dropFirst() }
}
