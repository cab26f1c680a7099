/// What the source of a type's `init(from:)`, and of the helpers that it calls, shows about its reads.
///
/// For `kind = try c.decode(…, forKey: .kind); if kind == "a" { size = try c.decode(…, forKey: .size) }`, `deciders`
/// is `[.key("kind"): [], .key("size"): [.key("kind")]]`.
package struct InitializerSummary: Codable, Equatable, Sendable {
  /// Where a value in the initializer comes from.
  package enum Input: Hashable, Codable, Sendable {
    case key(String)
    /// Any read whose key the source does not show.
    case unnamedRead
    /// A call with no key, of this helper or of this type's `init(from:)`, until its reads are joined to the caller's.
    case call(String)
    /// `userInfo` and globals.
    case sharedState
  }

  package struct Traits: OptionSet, Codable, Sendable {
    /// Written by hand. A synthesized initializer reads every key once, whatever the values are.
    package static let isHandWritten: Traits = Traits(rawValue: 1 << 0)
    /// It has a `try?`, a `catch` or a `Result`.
    package static let mayCatch: Traits = Traits(rawValue: 1 << 1)
    /// A helper that is given one key chooses what to read beneath that key.
    package static let branchesWithinKey: Traits = Traits(rawValue: 1 << 2)
    /// It hands its decoder or a container to code whose source was not found.
    package static let hasUnfollowedReads: Traits = Traits(rawValue: 1 << 3)

    /// The project overloads a container's `decode`, so even a synthesized initializer may run its code.
    package static let mayCallOverloads: Traits = Traits(rawValue: 1 << 4)

    package let rawValue: Int

    package init(rawValue: Int) { self.rawValue = rawValue }
  }

  /// For each read, the inputs that decide whether and how it is made. A read that is always made has none.
  package var deciders: [Input: Set<Input>] = [:]
  /// The inputs that decide whether the initializer throws an error of its own.
  package var checked: Set<Input> = []
  /// Those of them that are checked against another input, not alone.
  package var checkedTogether: Set<Input> = []
  package var traits: Traits = []
  /// Texts that it compares values with. They make good stand-ins.
  package var literals: [String] = []

  package init() {}

  /// With each input replaced by those that `transform` gives for it.
  package func mappingInputs(_ transform: (Input) -> [Input]) -> InitializerSummary {
    var mapped = self
    mapped.deciders = [:]
    for (read, inputs) in deciders {
      for read in transform(read) { mapped.deciders[read, default: []].formUnion(inputs.flatMap(transform)) }
    }
    mapped.checked = Set(checked.flatMap(transform))
    mapped.checkedTogether = Set(checkedTogether.flatMap(transform))
    return mapped
  }

  /// Adds what another piece of the same initializer does.
  package mutating func formUnion(_ other: InitializerSummary) {
    deciders.merge(other.deciders) { $0.union($1) }
    checked.formUnion(other.checked)
    checkedTogether.formUnion(other.checkedTogether)
    traits.formUnion(other.traits)
    literals += other.literals.filter { !literals.contains($0) }
  }
}
