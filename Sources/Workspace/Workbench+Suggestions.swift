import CodascopeBasics
import DecodingDiagnostics
import JSONDocument
import ModelRunner
import SwiftSources

extension Workbench {
  /// A model worth trying on one part of a document.
  private struct Candidate {
    let model: String
    let pointer: String
    let isArray: Bool
    let likeness: Double

    var expression: String { isArray ? "[\(model)]" : model }
  }

  /// Settings that were tried, the best first. With no model chosen, the sources' models are ranked too.
  package func suggestions(_ document: Document, _ choices: Choices) throws -> [Suggestion] {
    if let model = choices.model {
      let run = try prepare(document, choices)
      return try run.runner.suggestions(run.document, run.setup).map { $0.named(model) }
    }
    guard !choices.sources.paths.isEmpty else {
      throw Complaint("there is nothing to suggest without a model: give --source, --model or both")
    }
    let candidates = try Self.candidates(in: document, among: index(choices.sources).models, under: choices.pointer)
    guard !candidates.isEmpty else {
      throw Complaint("no model in the sources has keys like this document's; codascope infer can write one")
    }
    let models = Set(candidates.map(\.model)).sorted()
    var suggestions: [Suggestion] = []
    do {
      suggestions = try attempt(candidates, models: models, document, choices)
    } catch  where models.count > 1 && !(error is CancellationError) {
      // One model that cannot be built must not rule out the others.
      suggestions = models.flatMap { model in
        (try? attempt(candidates.filter { $0.model == model }, models: [model], document, choices)) ?? []
      }
      if suggestions.isEmpty { throw error }
    }
    let ranked = suggestions.enumerated().sorted {
      (-$0.element.merit, $0.element.errors, $0.offset) < (-$1.element.merit, $1.element.errors, $1.offset)
    }
    return ranked.prefix(8).map(\.element)
  }

  private func attempt(_ candidates: [Candidate], models: [String], _ document: Document, _ choices: Choices) throws
    -> [Suggestion]
  {
    let run = try prepare(document, choices, models: models)
    return try candidates.flatMap { candidate in
      var setup = run.setup
      (setup.model, setup.isArray, setup.pointer) = (
        models.firstIndex(of: candidate.model) ?? 0, candidate.isArray, candidate.pointer
      )
      let all = try run.runner.suggestions(run.document, setup)
      return all.prefix(all.first?.doubt == nil ? 1 : 2).map { $0.named(candidate.expression) }
    }
  }

  /// Compiling is the slow part, so only models whose keys overlap the document's are tried.
  private static func candidates(in original: Document, among models: [ModelDeclaration], under pointer: String)
    -> [Candidate]
  {
    var lenient = original.dialect
    lenient.allowsJSON5 = true
    let document = original.faults.isEmpty ? original : original.reread(as: lenient)
    guard document.nodeCount > (document.dialect.isLines ? 1 : 0),
      let top = document.node(atPointer: pointer, from: document.dialect.isLines ? Node.root.next : .root)
    else { return [] }
    func envelopeMembers(of node: Node) -> [Node] {
      document.kind(of: node) == .object
        ? document.children(of: node).prefix(24).filter { document.childCount(of: $0) > 0 } : []
    }
    let parts = [top] + envelopeMembers(of: top) + envelopeMembers(of: top).flatMap(envelopeMembers)
    let usable = models.filter { $0.genericParameters.isEmpty && !$0.needsConfiguration }.map {
      ($0.name, Set($0.keys.map(\.looseSpelling)))
    }
    let total = Double(document.end(of: top).index - top.index)
    var candidates: [Candidate] = []
    for part in parts {
      let isArray = document.kind(of: part) == .array
      let objects = isArray ? Array(document.children(of: part).prefix(20)) : [part]
      let keys = Set(
        objects.flatMap { document.children(of: $0).prefix(400).compactMap { document.key(of: $0)?.looseSpelling } })
      let share = Double(document.end(of: part).index - part.index) / total
      for (name, own) in usable where !own.isDisjoint(with: keys) {
        let likeness = Double(own.intersection(keys).count) / Double(own.union(keys).count) * share.squareRoot()
        candidates.append(
          Candidate(model: name, pointer: document.pointer(of: part), isArray: isArray, likeness: likeness))
      }
    }
    let best = candidates.map(\.likeness).max() ?? 0
    return Array(candidates.filter { $0.likeness * 3 >= best }.sorted { $0.likeness > $1.likeness }.prefix(8))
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
