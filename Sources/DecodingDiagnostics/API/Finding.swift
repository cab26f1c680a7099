/// One thing that is wrong, doubtful or worth knowing at one place in a document.
public struct Finding: Sendable {
  /// How much a finding matters.
  public enum Severity: String, Codable, CaseIterable, Sendable {
    /// The document does not decode.
    case error
    /// It decodes, but probably not as intended.
    case warning
    /// Worth knowing.
    case note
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
  /// Whether this is the one error that `decode` throws.
  public let isThrown: Bool
  /// The pointer of an earlier error, if a stand-in for that value led here. Should the model branch on that value,
  /// this finding may go away when it is mended.
  public let follows: String?
  /// What the decoder or the model threw here, for an error or a swallowed one.
  public let underlyingError: (any Error)?
  var repetition: Int = 0

  /// How much it matters, which follows from its kind.
  public var severity: Severity { kind.severity }
  /// The underlying error, if it is a `DecodingError`.
  public var decodingError: DecodingError? { underlyingError as? DecodingError }
}

extension Finding: Identifiable {
  /// The same in every run, and for any layout of the same document.
  public struct ID: Hashable, Sendable {
    fileprivate let kind: Kind
    fileprivate let pointer: String
    fileprivate let key: String?
    /// Counts findings that are alike in all else, such as a key that stands three times in one object.
    fileprivate let repetition: Int
  }

  /// Tells it from the other findings of its diagnosis.
  public var id: ID { ID(kind: kind, pointer: pointer, key: key, repetition: repetition) }
}

extension Finding: Equatable {
  /// Errors cannot be compared, so `underlyingError` is left out.
  public static func == (left: Finding, right: Finding) -> Bool {
    let isSamePlace =
      left.id == right.id && left.codingPath == right.codingPath && left.line == right.line
      && left.column == right.column
    let isSameText = left.message == right.message && left.hint == right.hint && left.fixes == right.fixes
    return isSamePlace && isSameText && left.count == right.count && left.isThrown == right.isThrown
      && left.follows == right.follows
  }
}
