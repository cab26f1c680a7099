import JSONDocument

/// A token that cannot be read as asked. As with `JSONDecoder`, a running model does not see this as a
/// `DecodingError`; it becomes one on leaving the decoder.
struct UnreadableToken: Error {
  let node: Node
  let isKey: Bool
  let decodingError: DecodingError
}

extension DecodingError {
  static var invalidJSONText: String { "The given data was not valid JSON." }

  var context: Context? {
    switch self {
    case .typeMismatch(_, let context), .valueNotFound(_, let context), .keyNotFound(_, let context),
      .dataCorrupted(let context):
      context
    @unknown default: nil
    }
  }

  var kind: Finding.Kind {
    switch self {
    case .typeMismatch: .typeMismatch
    case .valueNotFound: .valueNotFound
    case .keyNotFound: .keyNotFound
    default: .dataCorrupted
    }
  }

  var missingKey: (any CodingKey)? {
    if case .keyNotFound(let key, _) = self { key } else { nil }
  }

  /// Whether both say the same of the same place.
  func isEquivalent(to other: DecodingError) -> Bool {
    guard kind == other.kind, let context, let otherContext = other.context else { return false }
    return context.debugDescription == otherContext.debugDescription
      && context.codingPath.elementsEqual(otherContext.codingPath) { $0.stringValue == $1.stringValue }
  }
}

extension Error {
  /// The `DecodingError` that this is or will become.
  var asDecodingError: DecodingError? {
    if type(of: self) == UnreadableToken.self { return (self as? UnreadableToken)?.decodingError }
    return self as? DecodingError
  }

  /// As the caller of `decode` sees it.
  var asThrownByDecoder: any Error { (self as? UnreadableToken)?.decodingError ?? self }

  var findingKind: Finding.Kind { asDecodingError?.kind ?? .thrown }
}

extension Kind {
  /// What `JSONDecoder` says it found.
  var foundationName: String {
    [.null: "null", .number: "number", .string: "a string", .array: "an array", .object: "a dictionary"][self] ?? "bool"
  }
}
