/// The likely cause of a finding. Findings group by it, and hints, fixes and lessons follow from it.
package enum LikelyCause: Hashable, Codable, Sendable {
  case unknown
  // A value of the wrong kind.
  case numberInQuotes, boolInQuotes, numberForBool, nonFiniteFloat
  case bareNumberForString(isInteger: Bool)
  case arrayForObject(holdsObjects: Bool)
  case emptyArrayForObject
  case objectForArray(key: String?)
  case jsonInString, errorEnvelope
  /// An entry of a GraphQL response's `errors` is about this value.
  case graphQLError(message: String)
  case enumWantsObject, dictionaryKey
  case dictionaryWantsArray(keyType: String, valueType: String, keyHasRawValue: Bool)
  // The right kind with the wrong content.
  case fraction, outOfRange, malformedToken, unknownCase, date, data, ownError
  /// The pattern is right, but the text's words are in another language than the locale's.
  case dateLocale(fitting: String, used: String)
  case noTimeZone
  case missingUserInfo
  /// A loop whose failed read does not advance.
  case elementNeverConsumed
  // No value.
  case null, absent, shortArray, missingSuper
  /// The file's key differs only in style, and no key strategy is set.
  case keyStyle(fileKey: String)
  /// The strategy turns the file's key into `converted`, which differs from the property only in case.
  case acronym(fileKey: String, converted: String)
  /// The coding key is spelled as in the file, but the strategy has converted the file's.
  case convertedAway(converted: String)
  case misspelled(fileKey: String)
  case nested(under: String)
  /// An older document shows that these keys now lead to the value, from the same object.
  case relocated(to: [String])
  // Text that JSON5 or JSON Lines allows.
  case json5, severalValues
  /// The app's own decode does more than its settings show.
  case overriddenDecode
  /// A caveat about how the model was built, which holds for every document.
  case build

  /// Whether another date strategy or locale may cure it.
  package var concernsDates: Bool {
    switch self {
    case .date, .dateLocale: true
    default: false
    }
  }

  /// The property of `JSONDecoder` whose setting may cure it.
  package var decoderSetting: String? {
    switch self {
    case .date, .dateLocale: "dateDecodingStrategy"
    case .keyStyle: "keyDecodingStrategy"
    case .data: "dataDecodingStrategy"
    case .nonFiniteFloat: "nonConformingFloatDecodingStrategy"
    default: nil
    }
  }

  /// Whether another key strategy may cure it.
  var concernsKeyStrategy: Bool {
    switch self {
    case .keyStyle, .acronym, .convertedAway, .dictionaryKey, .enumWantsObject: true
    default: false
    }
  }
}
