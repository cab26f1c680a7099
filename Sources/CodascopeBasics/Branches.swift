/// For each key that an initializer reads, what decides whether and how it does so.
package struct Branches: Codable, Equatable, Sendable {
  /// Stands for any read whose key the source does not show.
  package static let otherRead: String = "\u{1}other"
  /// Stands for `userInfo` and globals.
  package static let state: String = "\u{1}state"

  /// Stands for an error that the initializer itself throws, on weighing several values together.
  package static let refusal: String = "\u{1}refusal"

  /// The keys whose values decide. A key that is always read has none.
  package var deciders: [String: Set<String>] = [:]

  package init() {}

  /// Whether the value under `earlier` may decide the read of `key`. Nil is a read with no key.
  package func read(of key: String?, dependsOn earlier: String?) -> Bool {
    deciders[known(key)]?.contains(earlier == Self.state ? Self.state : known(earlier)) == true
  }

  package func refusalDepends(on earlier: String?) -> Bool { deciders[Self.refusal]?.contains(known(earlier)) == true }

  private func known(_ key: String?) -> String { key.flatMap { deciders[$0] == nil ? nil : $0 } ?? Self.otherRead }
}
