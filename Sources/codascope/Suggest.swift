import CodascopeBasics
import DecodingDiagnostics
import JSONDocument
import Workspace

extension Command {
  static func suggest(_ invocation: Invocation) throws -> Status {
    let (_, document) = try invocation.onlyDocument(for: "suggest")
    let (suggestions, unbuilt) = try Console.makeSession().suggestions(document, invocation.choices)
    for model in unbuilt {
      Console.printError("\(model) has keys like this document's but does not build; --model \(model) says why")
    }
    Console.print(
      invocation.isJSON ? json(of: suggestions) : text(of: suggestions, decoder: invocation.choices.decoder))
    if suggestions.first?.isUndecided == true { return .couldNotRun }
    return suggestions.first.map { $0.errors > 0 || invocation.isStrict && $0.warnings > 0 } == false
      ? .clean : .errorsFound
  }

  private static func json(of suggestions: [Suggestion]) -> String {
    let entries = suggestions.map {
      JSONReport.object([
        ("model", $0.model.jsonQuoted), ("options", JSONReport.array(of: $0.options)), ("errors", "\($0.errors)"),
        ("warnings", "\($0.warnings)"), ("doubt", $0.doubt?.jsonQuoted), ("undecided", $0.isUndecided ? "true" : nil),
      ])
    }
    return JSONReport.listing("suggestions", of: entries)
  }

  private static func text(of suggestions: [Suggestion], decoder: String?) -> String {
    guard let best = suggestions.first else { return "" }
    let rows = suggestions.enumerated().map { rank, suggestion in
      [
        "\(rank + 1).",
        suggestion.isUndecided
          ? "undecided; check says why"
          : "\(String(counting: suggestion.errors, "error")), \(String(counting: suggestion.warnings, "warning"))",
        (["--model", suggestion.model] + suggestion.options).shellWords.printable,
      ]
    }
    let doubt = best.doubt.map { "\nThe data cannot decide between the first ones: \($0).\n" } ?? ""
    let swift = DecoderSource(strategies: best.strategies, base: decoder).text.split(separator: "\n").map {
      "  \(String($0).printable)\n"
    }
    let isReordered = zip(suggestions, suggestions.dropFirst()).contains { $0.errors > $1.errors }
    let order = isReordered ? "\nThose that read more of the document come first, even with more errors.\n" : ""
    return Help.columns(rows, indent: "") + order + doubt + "\nThe first, in Swift:\n" + swift.joined()
  }
}
