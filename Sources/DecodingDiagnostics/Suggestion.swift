/// Settings that were tried on a document, and what they left.
public struct Suggestion: Codable, Equatable, Sendable {
  /// The model's name.
  public package(set) var model: String
  /// How many errors are left.
  public package(set) var errors: Int
  /// How many warnings are left.
  public package(set) var warnings: Int
  /// Set if the document fits another suggestion just as well, and says how.
  public let doubt: String?
  package let strategies: Strategies
  package let pointer: String
  /// How much of the document reached the model unharmed.
  package let merit: Int

  /// The strategies that differ from the decoder's own, as command-line options.
  public var options: [String] { strategies.options + (pointer.isEmpty ? [] : ["--at", pointer]) }
  /// Swift that builds a `JSONDecoder` with these strategies.
  public var swift: String { DecoderSource(strategies: strategies, base: nil).text }
}
