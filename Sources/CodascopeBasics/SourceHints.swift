/// What the sources show about types that running them cannot. Each type goes by its qualified name.
package struct SourceHints: Codable, Equatable, Sendable {
  /// Those whose decoding may read or change a global.
  package var statefulTypes: Set<String> = []
  /// For those whose initializer is written by hand, and chooses what to read.
  package var branches: [String: Branches] = [:]

  package init() {}
}
