/// What the sources show about types that running them cannot. Each type goes by its qualified name, without its
/// module or generic arguments.
package struct SourceHints: Codable, Equatable, Sendable {
  /// Those whose decoding may read or change a global.
  package var statefulTypes: Set<String> = []
  /// Whether any of the code may leave something in a global for the next decode to find.
  package var keepsState: Bool = false
  /// For every Decodable type whose source is known.
  package var initializers: [String: InitializerSummary] = [:]

  package init() {}
}
