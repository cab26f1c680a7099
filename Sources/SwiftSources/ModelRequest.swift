/// What to take from the sources. Each string is Swift as the user typed it.
package struct ModelRequest: Hashable, Sendable {
  /// Type expressions, such as `[String: Page<Song>]`.
  package var models: [String]
  /// An expression that gives a `JSONDecoder`.
  package var decoder: String?
  /// An expression that gives the first model's `DecodingConfiguration`.
  package var configuration: String?
  /// Statements to run first, as the app's launch would.
  package var setup: String?

  package init(models: [String], decoder: String? = nil, configuration: String? = nil, setup: String? = nil) {
    self.models = models
    self.decoder = decoder
    self.configuration = configuration
    self.setup = setup
  }
}
