import DecodingDiagnostics

extension LikelyCause {
  /// What a lesson's `explains` calls it. Lessons are stored, so these names must stay.
  package var topic: String {
    switch self {
    case .numberInQuotes: "numberInQuotes"
    case .boolInQuotes: "boolInQuotes"
    case .numberForBool: "numberForBool"
    case .nonFiniteFloat: "nonFiniteFloat"
    case .bareNumberForString: "bareNumberForString"
    case .arrayForObject: "arrayForObject"
    case .emptyArrayForObject: "emptyArrayForObject"
    case .objectForArray: "objectForArray"
    case .jsonInString: "jsonInString"
    case .errorEnvelope: "errorEnvelope"
    case .enumWantsObject: "enumWantsObject"
    case .dictionaryKey: "dictionaryKey"
    case .dictionaryWantsArray: "dictionaryWantsArray"
    case .fraction: "fraction"
    case .outOfRange: "outOfRange"
    case .malformedToken: "malformedToken"
    case .unknownCase: "unknownCase"
    case .data: "data"
    case .ownError: "ownError"
    case .null: "null"
    case .absent: "absent"
    case .shortArray: "shortArray"
    case .missingSuper: "missingSuper"
    case .keyStyle: "keyStyle"
    case .acronym: "acronym"
    case .convertedAway: "convertedAway"
    case .misspelled: "misspelled"
    case .nested: "nested"
    case .json5: "json5"
    case .date, .dateLocale: "date"
    default: "unknown"
    }
  }
}
