import Foundation

/// Settings that were tried on a document, and what they left.
public struct Suggestion: Sendable {
  /// The model's name.
  public let model: String
  /// How many errors are left.
  public let errors: Int
  /// How many warnings are left.
  public let warnings: Int
  /// Set if the document fits another suggestion just as well, and says how.
  public let doubt: String?
  package let strategies: Strategies
  package let pointer: String
  /// How much of the document reached the model unharmed.
  package let merit: Int
  /// Whether the decode stopped at code that cannot be had, so that the counts say nothing.
  package let isUndecided: Bool
  /// Those of the decoder that the strategies were tried on.
  var baseSettings: Settings?

  /// The strategies that differ from the decoder's own, as command-line options.
  public var options: [String] { strategies.options + (pointer.isEmpty ? [] : ["--at", pointer]) }
  /// Swift that builds a `JSONDecoder` with these strategies.
  public var swift: String { DecoderSource(strategies: strategies, base: nil).text }

  /// A new decoder with these strategies, and otherwise the settings of the one that was diagnosed.
  public func makeDecoder() -> JSONDecoder {
    (baseSettings ?? Settings(JSONDecoder())).overridden(by: strategies).makeDecoder()
  }
}

extension Suggestion: Codable, Equatable {
  private enum CodingKeys: CodingKey { case model, errors, warnings, doubt, strategies, pointer, merit, isUndecided }

  /// Whether the same settings had the same result.
  public static func == (left: Suggestion, right: Suggestion) -> Bool {
    let isSameChoice = left.model == right.model && left.strategies == right.strategies && left.pointer == right.pointer
    return isSameChoice && left.errors == right.errors && left.warnings == right.warnings && left.doubt == right.doubt
  }
}
