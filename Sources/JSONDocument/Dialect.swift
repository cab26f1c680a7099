/// Which texts count as a document.
public struct Dialect: Hashable, Sendable, Codable {
  public var allowsJSON5: Bool = false
  /// One record a line. The root is then an array of the records that the text does not spell.
  public var isLines: Bool = false
  /// The outer braces are optional, as under `JSONDecoder.assumesTopLevelDictionary`.
  public var assumesTopLevelDictionary: Bool = false
  /// Skips the header blocks that `curl -i` prints above a body.
  public var skipsHTTPHeaders: Bool = false

  public init() {}
}

/// A reason not to read a document at all.
public enum Limit: Error, Sendable, CustomStringConvertible {
  case size, depth

  public static let maximumSize: Int = 1 << 31
  public static let maximumDepth: Int = 10_000
  /// The deepest nesting that `JSONDecoder` accepts.
  public static let decodingDepth: Int = 512

  public var description: String {
    switch self {
    case .size: "it is larger than the limit of 2 GB"
    case .depth: "it is nested deeper than the limit of 10,000 levels"
    }
  }
}
