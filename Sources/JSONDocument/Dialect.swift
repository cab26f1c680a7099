/// Which texts count as a document.
package struct Dialect: Hashable, Sendable, Codable {
  package var allowsJSON5: Bool = false
  /// One record a line. The root is then an array of the records that the text does not spell.
  package var isLines: Bool = false
  /// The outer braces are optional, as under `JSONDecoder.assumesTopLevelDictionary`.
  package var assumesTopLevelDictionary: Bool = false
  /// Skips the header blocks that `curl -i` prints above a body.
  package var skipsHTTPHeaders: Bool = false

  package init() {}
}
