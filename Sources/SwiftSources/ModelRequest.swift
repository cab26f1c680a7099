import CodascopeBasics

/// What to take from the sources. Each string is Swift as the user typed it.
package struct ModelRequest: Hashable, Sendable {
  /// Type expressions, such as `[String: Page<Song>]`.
  package var models: [String]
  /// Expressions that give a `JSONDecoder`, or the names of functions that build one to decode with.
  package var decoders: [String]
  /// An expression that gives the first model's `DecodingConfiguration`.
  package var configuration: String?
  /// Statements to run first, as the app's launch would.
  package var setup: String?

  package init(models: [String], decoders: [String] = [], configuration: String? = nil, setup: String? = nil) {
    self.models = models
    self.decoders = decoders
    self.configuration = configuration
    self.setup = setup
  }

  /// Whether it names anything but the types of Swift and Foundation.
  package var needsSources: Bool {
    let names = models.flatMap(\.swiftNames)
    return !names.allSatisfy { SystemNames.decodableTypes.contains($0) || $0 == "Swift" || $0 == "Foundation" }
  }

  /// Whether several runs share the library, each with its own model and decoder.
  package var isShared: Bool { models.count > 1 || decoders.count > 1 }

  /// Whether its library can also serve another request.
  package func covers(_ other: ModelRequest) -> Bool {
    guard isShared else { return self == other }
    return other.models.allSatisfy(models.contains) && other.decoders.allSatisfy(decoders.contains)
      && configuration == other.configuration && setup == other.setup
  }
}

/// A decode in a shared library has reached a global that some code sets up. Only a library of its own can tell whether
/// that code is run for it.
package struct NeedsOwnLibrary: Error {}
