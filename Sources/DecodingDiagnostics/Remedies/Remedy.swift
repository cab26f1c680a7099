/// A change to a model that may mend one group of findings. The library spells it as a snippet; the tool also makes it
/// in the sources, and decodes with the result.
package enum Remedy: Hashable, Sendable {
  /// The key as `CodingKeys` must spell it, which is after any key strategy.
  case renameKey(to: String)
  /// Where the property's own key is absent, these keys lead to its value from the same object.
  case alsoRead(path: [String])
  case makeOptional
  /// For an absent key, the initial value that the property is declared with.
  case useInitialValue
  case readThrough(Adapter)
  case retype(to: String)
  /// The property becomes an array of its type.
  case makeList
  case addCases([RawValue])
  /// Other spellings of cases that exist, by the raw value that each means.
  case acceptSpellings([String: String])
  case addCatchAllCase
  case addStringRawType
  case makeKeyRepresentable(type: String)
  case skipElement

  package enum RawValue: Hashable, Sendable {
    case text(String)
    case number(Int)
  }

  /// Whether its snippet, as it stands, can take the place of code in the model.
  func hasSnippet(for group: FindingGroup) -> Bool {
    if changesEnum || self == .skipElement { return true }
    guard group.subject.key != nil else { return false }
    guard let declaration = group.declaration else { return true }
    switch self {
    case .makeOptional, .retype, .makeList:
      // A key that only steers the initializer has no declaration, and a wrapper may not take another type.
      let readType = group.subject.expectedTypeName?.prefix { $0 != "<" } ?? ""
      return declaration.property != nil && declaration.attributes?.contains(String(readType)) != true
    default: return true
    }
  }

  /// Whether it changes an enum, rather than the type that holds one.
  package var changesEnum: Bool {
    switch self {
    case .addCases, .acceptSpellings, .addCatchAllCase, .addStringRawType: true
    default: false
    }
  }
}
