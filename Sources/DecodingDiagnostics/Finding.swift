/// One thing that is wrong, doubtful or worth knowing at one place in a document.
public struct Finding: Equatable, Sendable {
  /// How much a finding matters.
  public enum Severity: String, Codable, CaseIterable, Sendable {
    /// The document does not decode.
    case error
    /// It decodes, but probably not as intended.
    case warning
    /// Worth knowing.
    case note
  }

  /// What was found. The first four are the cases of `DecodingError`.
  public enum Kind: String, Codable, CaseIterable, Sendable {
    /// The value is the wrong kind of JSON.
    case typeMismatch
    /// A required value is null, or past the end of its array.
    case valueNotFound
    /// A required key is absent.
    case keyNotFound
    /// The value is of the right kind, but its type refuses it.
    case dataCorrupted
    /// The text is not JSON that `JSONDecoder` accepts.
    case syntax
    /// The model threw an error that is not a `DecodingError`.
    case thrown
    /// The model trapped. Only the command-line tool outlives this.
    case crash
    /// The model would never finish.
    case hang
    /// `try?` or `catch` hid an error, and the value was lost.
    case swallowed
    /// An optional property is absent while an unread key is almost its name.
    case nearMissKey
    /// A number was read as a date in the wrong unit or epoch.
    case implausibleDate
    /// A time of day has no zone.
    case zonelessDate
    /// A floating-point type cannot hold this integer.
    case precisionLoss
    /// A later duplicate, which is ignored.
    case duplicateKey
    /// Not RFC 8259, though `JSONDecoder` lets it pass.
    case nonStandard
    /// It decodes here but not on older Apple systems.
    case olderSystems
    /// The model never reads this key.
    case unreadKey
    /// An error kept the rest of this value from being judged.
    case unchecked
    /// Something that may differ from the app.
    case caveat

    /// The severity of every finding of this kind.
    public var severity: Severity {
      switch self {
      case .typeMismatch, .valueNotFound, .keyNotFound, .dataCorrupted, .syntax, .thrown, .crash, .hang: .error
      case .unreadKey, .unchecked, .caveat: .note
      default: .warning
      }
    }
  }

  /// What was found.
  public let kind: Kind
  /// The coding key that is missing, for ``Kind/keyNotFound``.
  public let key: String?
  /// The RFC 6901 pointer of the value, with keys as the document spells them.
  public let pointer: String
  /// The path with keys as the model spells them, such as `items[1].postedAt`.
  public let codingPath: String
  /// Counted from 1.
  public let line: Int
  /// Counted from 1, in Unicode scalars.
  public let column: Int
  /// What was expected and what was found. It may quote the document.
  public let message: String
  /// The likely cause, if one is known.
  public let hint: String?
  /// For a note, which is listed once: how many places it stands for.
  public let count: Int?
  /// Empty unless they were asked for.
  public let fixes: [Fix]

  /// How much it matters, which follows from its kind.
  public var severity: Severity { kind.severity }
}
