import CodascopeBasics
import DecodingDiagnostics
import JSONDocument
import Terminal
import Workspace

// Strategies at one key.
extension App {
  func applyBestSuggestion() {
    guard choices.model != nil || !choices.sources.paths.isEmpty else { return say("Press m to pick a model first.") }
    request {
      try $0.suggestions($1, $2)
    } then: { [unowned self] suggestions, unbuilt in
      if let model = unbuilt.first, suggestions.first?.errors != 0 {
        return warn("\(model) has keys like these but does not build; pick it with m to see why.")
      }
      guard let best = suggestions.first, !choices.matches(best) else {
        if !page.document.faults.isEmpty { return say("No strategy mends this text; it is not JSON.") }
        return say(
          suggestions.first?.errors == 0
            ? "These settings are already the best." : "No strategy does better; i shows how to mend the model.")
      }
      guard let doubt = best.doubt, suggestions.count(where: { $0.doubt != nil && $0.merit == best.merit }) > 1 else {
        return adopt(best)
      }
      let items = suggestions.filter { $0.doubt != nil }.map { suggestion in
        Picker.Item(suggestion.options.shellWords, detail: Theme.counts(of: suggestion)) {
          [unowned self] in adopt(suggestion)
        }
      }
      panel = Picker(title: "Choose: \(doubt)", items: items)
    }
  }

  private func adopt(_ suggestion: Suggestion) {
    let model = choices.model == nil ? ["--model", suggestion.model] : []
    change { $0.adopt(suggestion) }
    say("Applied \((model + suggestion.options).shellWords)   u undoes")
  }

  func cycleStrategy(ofDates: Bool) {
    func next<Value: Equatable>(after value: Value, in values: [Value]) -> Value {
      values[((values.firstIndex(of: value) ?? -1) + 1) % values.count]
    }
    // With the app's own decoder, leaving a strategy unset is a choice too.
    let hasOwn = choices.decoder != nil
    if ofDates {
      let typed = (history + [choices]).compactMap(\.strategies.dates).last {
        $0.count > 1 || !DateRule.builtIns.contains($0[0])
      }
      let all: [[DateRule]?] = (hasOwn ? [nil] : []) + DateRule.builtIns.map { [$0] } + (typed.map { [$0] } ?? [])
      change { $0.strategies.dates = next(after: $0.strategies.dates ?? (hasOwn ? nil : [.deferredToDate]), in: all) }
    } else {
      let all: [KeyRule?] = (hasOwn ? [nil] : []) + KeyRule.allCases
      change { $0.strategies.keys = next(after: $0.strategies.keys ?? (hasOwn ? nil : .useDefaultKeys), in: all) }
    }
    if choices.model == nil { say("Strategies apply to a model; press m to pick one.") }
  }
}
