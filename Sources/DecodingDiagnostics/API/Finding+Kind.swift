extension Finding {
  /// What was found. Later versions add kinds, so a `switch` over one needs a `default`.
  public struct Kind: RawRepresentable, Hashable, CaseIterable, CustomStringConvertible, Sendable {
    /// Its name, as reports spell it.
    public let rawValue: String
    /// The severity of every finding of this kind.
    public let severity: Severity

    /// Nil for a name that this version does not know.
    public init?(rawValue: String) {
      guard let known = Self.allCases.first(where: { $0.rawValue == rawValue }) else { return nil }
      self = known
    }

    package init(_ name: String, _ severity: Severity) {
      rawValue = name
      self.severity = severity
    }

    /// The errors, the warnings and then the notes.
    public static let allCases: [Kind] = errors + Warnings.kinds + notes

    /// Its name.
    public var description: String { rawValue }
  }
}

extension Finding.Kind: Codable {}

// The first four are the cases of `DecodingError`. The warnings are in Warnings.swift.
extension Finding.Kind {
  /// The value is the wrong kind of JSON.
  public static let typeMismatch: Finding.Kind = Finding.Kind("typeMismatch", .error)
  /// A required value is null, or past the end of its array.
  public static let valueNotFound: Finding.Kind = Finding.Kind("valueNotFound", .error)
  /// A required key is absent.
  public static let keyNotFound: Finding.Kind = Finding.Kind("keyNotFound", .error)
  /// The value is of the right kind, but its type refuses it.
  public static let dataCorrupted: Finding.Kind = Finding.Kind("dataCorrupted", .error)
  /// The text is not JSON that `JSONDecoder` accepts.
  public static let syntax: Finding.Kind = Finding.Kind("syntax", .error)
  /// The model threw an error that is not a `DecodingError`.
  public static let thrown: Finding.Kind = Finding.Kind("thrown", .error)
  /// The model trapped. Only the command-line tool outlives this.
  public static let crash: Finding.Kind = Finding.Kind("crash", .error)
  /// The model would never finish.
  public static let hang: Finding.Kind = Finding.Kind("hang", .error)

  /// The model never reads this key.
  public static let unreadKey: Finding.Kind = Finding.Kind("unreadKey", .note)
  /// An error kept the rest of this value from being judged.
  public static let unchecked: Finding.Kind = Finding.Kind("unchecked", .note)
  /// Something that may differ from the app.
  public static let caveat: Finding.Kind = Finding.Kind("caveat", .note)

  private static let errors: [Finding.Kind] = [
    typeMismatch, valueNotFound, keyNotFound, dataCorrupted, syntax, thrown, crash, hang,
  ]
  private static let notes: [Finding.Kind] = [unreadKey, unchecked, caveat]
}
