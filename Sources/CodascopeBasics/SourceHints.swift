/// What the sources show about types that running them cannot. Each type goes by its qualified name.
package struct SourceHints: Codable, Equatable, Sendable {
  /// Those whose decoding may read or change a global.
  package var statefulTypes: Set<String> = []
  /// The texts and integers that a hand-written initializer may compare a value with.
  package var literals: [String: [String]] = [:]

  package init() {}
}
