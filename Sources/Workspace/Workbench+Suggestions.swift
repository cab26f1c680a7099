import CodascopeBasics
import DecodingDiagnostics
import JSONDocument
import ModelRunner
import SwiftSources

extension Workbench {
  /// Settings that were tried, the best first. With no model chosen, the sources' models are ranked too, and
  /// those that looked likely but do not build are named.
  package func suggestions(_ document: Document, _ choices: Choices) throws -> (best: [Suggestion], unbuilt: [String]) {
    if let model = choices.model {
      let run = try prepare(document, choices)
      return (try run.suggestions(under: run.setup).map { $0.named(model) }, [])
    }
    guard !choices.sources.paths.isEmpty else {
      throw Complaint("there is nothing to suggest without a model: give --source, --model or both")
    }
    let candidates = try ModelCandidate.likeliest(
      in: document, among: index(choices.sources).models, under: choices.pointer)
    guard !candidates.isEmpty else {
      throw Complaint("no model in the sources has keys like this document's; codascope infer can write one")
    }
    let models = Set(candidates.map(\.model)).sorted()
    var (suggestions, unbuilt) = ([Suggestion](), [String]())
    do {
      suggestions = try attempt(candidates, models: models, document, choices)
    } catch  where models.count > 1 && !(error is CancellationError) {
      // One model that cannot be built must not rule out the others.
      for model in models {
        let own = try? attempt(candidates.filter { $0.model == model }, models: [model], document, choices)
        if let own { suggestions += own } else { unbuilt.append(model) }
      }
      if suggestions.isEmpty { throw error }
    }
    let ranked = suggestions.enumerated().sorted {
      (-$0.element.merit, $0.element.errors, $0.offset) < (-$1.element.merit, $1.element.errors, $1.offset)
    }
    return (ranked.prefix(8).map(\.element), unbuilt)
  }

  private func attempt(_ candidates: [ModelCandidate], models: [String], _ document: Document, _ choices: Choices)
    throws
    -> [Suggestion]
  {
    let run = try prepare(document, choices, models: models)
    return try candidates.flatMap { candidate in
      var setup = run.setup
      (setup.model, setup.isArray, setup.pointer) = (
        models.firstIndex(of: candidate.model) ?? 0, candidate.isArray, candidate.pointer
      )
      let all = try run.suggestions(under: setup)
      return all.prefix(all.first?.doubt == nil ? 1 : 2).map { $0.named(candidate.expression) }
    }
  }
}

extension Workbench.Run {
  /// A search runs the model many times in one process, so one that keeps state is counted again, from a fresh start.
  fileprivate func suggestions(under setup: Setup) throws -> [Suggestion] {
    let found = try runner.suggestions(document, setup)
    guard !setup.hints.statefulTypes.isEmpty else { return found }
    return try found.map { suggestion in
      var (suggestion, setup, dialect) = (suggestion, setup, document.dialect)
      setup.strategies = suggestion.strategies
      dialect.allowsJSON5 = dialect.allowsJSON5 || suggestion.strategies.allowsJSON5
      let verdict = try runner.diagnose(document.reread(as: dialect), setup, keepsReadings: false)
      (suggestion.errors, suggestion.warnings) = (verdict.count(of: .error), verdict.count(of: .warning))
      return suggestion
    }
  }
}

extension Suggestion {
  /// Under the name that the user would type.
  fileprivate func named(_ name: String) -> Suggestion {
    var copy = self
    copy.model = name
    return copy
  }
}
