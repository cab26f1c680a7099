import DecodingDiagnostics
import JSONDocument
import ModelRunner
import SwiftSources
import ToolDiagnostics

/// Everything the user has chosen that decides what a document's findings are.
package struct Choices: Sendable {
  package var sources: SourceOptions = SourceOptions()
  package var model: String?
  package var decoder: String?
  package var configuration: String?
  package var setup: String?
  package var strategies: Strategies = Strategies()
  package var pointer: String = ""
  package var isLines: Bool = false
  package var limits: ModelLimits = ModelLimits()
  /// Finds only the first error of each element, which is several times quicker when many fail.
  package var isFirstLook: Bool = false
  package var allowed: Set<Finding.Kind> = []
  /// Findings from elsewhere, shown when there is no model.
  package var printedError: CaughtError?
  package var savedReport: SavedReport?

  package init() {}

  package var withoutModel: Choices {
    var choices = self
    choices.model = nil
    return choices
  }

  /// The options that were given, but have nothing to apply to.
  package var unusedOptions: [String] {
    guard strategies.datePatterns.isEmpty else { return [] }
    return [strategies.locale.map { _ in "--locale" }, strategies.timeZone.map { _ in "--time-zone" }].compactMap(
      \.self)
  }

  package func dialect(for path: String) -> Dialect {
    var dialect = Dialect()
    dialect.allowsJSON5 = strategies.allowsJSON5
    dialect.isLines = isLines || [".jsonl", ".ndjson"].contains(where: path.lowercased().hasSuffix)
    dialect.skipsHTTPHeaders = true
    return dialect
  }

  /// Takes over a suggestion's model, strategies and subtree.
  package mutating func adopt(_ suggestion: Suggestion) {
    (model, strategies, pointer) = (suggestion.model, suggestion.strategies, suggestion.pointer)
  }

  /// Whether a suggestion is just what is chosen already.
  package func matches(_ suggestion: Suggestion) -> Bool {
    model == suggestion.model && strategies == suggestion.strategies && pointer == suggestion.pointer
  }
}
