import CodascopeBasics
import DecodingDiagnostics
import SwiftSources
import Workspace

/// A version of the sources, with what it makes of the given samples.
struct Attempt {
  var draft: Draft
  var steps: [Step] = []
  /// Those that the user must set, as the decoder could not be patched.
  var advisedStrategies: Strategies?
  var evaluations: [Evaluation] = []
}

/// Compiles a draft, and decodes the samples with it.
final class Verifier {
  private let samples: [Sample]
  /// The project's other fixtures, which must stay as they are.
  private let otherChecks: [FileCheck]
  private let read: (FileCheck) throws -> [Input]
  private let service: any ModelService
  private(set) var baseline: [Evaluation]
  /// Documents of the same model that decode, against which a sample may show a rename.
  private var references: [FileReport] = []
  /// By their place in `otherChecks`.
  private var others: [Int: [(sample: Sample, baseline: Evaluation)]] = [:]

  init(
    samples: [Sample], otherChecks: [FileCheck], read: @escaping (FileCheck) throws -> [Input],
    using service: any ModelService
  ) throws {
    self.samples = samples
    self.otherChecks = otherChecks
    self.read = read
    self.service = service
    baseline = try samples.map { try Evaluation($0, isBaseline: true, using: service) }
  }

  func compareSamples(with others: [FileReport]) {
    references = Array(
      (others + baseline.map(\.report)).filter { $0.model == samples[0].choices.model && $0.table.verdict == .decodes }
        .prefix(8))
    for index in baseline.indices { baseline[index].addDrift(since: references, at: samples[0].choices.pointer) }
  }

  /// The unchanged reports of the project's fixtures that may hold these types.
  func otherReports(holding types: [String], map: SourceMap) throws -> [FileReport] {
    try affected(types: types, includingDecoder: false, map: map).map(\.baseline.report)
  }

  private func affected(types: [String], includingDecoder: Bool, map: SourceMap) throws -> [(
    sample: Sample, baseline: Evaluation
  )] {
    guard !otherChecks.isEmpty else { return [] }
    let names = map.namesOfTypes(reaching: types)
    let numbers = otherChecks.indices.filter { number in
      let choices = otherChecks[number].choices
      let words = choices.model?.swiftNames ?? []
      return words.contains(where: names.contains) || includingDecoder && choices.decoder != nil
    }
    let new = numbers.filter { others[$0] == nil }
    try preload(new.map { otherChecks[$0].choices })
    for number in new {
      let check = otherChecks[number]
      let samples = try read(check).map {
        Sample(try $0.read(), named: $0.name, choices: check.choices, expectsFailure: check.expectsFailure)
      }
      others[number] = try samples.map { ($0, try Evaluation($0, isBaseline: true, using: service)) }
    }
    return numbers.flatMap { others[$0] ?? [] }
  }

  private func preload(_ all: [Choices]) throws {
    guard let first = all.first else { return }
    try service.preload(all.filter { $0.sources == first.sources && $0.setup == first.setup })
  }

  /// Fills in its evaluations, or throws why it is no good.
  func verify(_ attempt: inout Attempt) throws {
    let others = try affected(
      types: attempt.steps.compactMap(\.type), includingDecoder: attempt.steps.contains { $0.type == nil },
      map: attempt.draft.map)
    let edited = (samples + others.map(\.sample)).enumerated().map { [attempt] number, original in
      var sample = original
      sample.choices.sources.editedFiles = attempt.draft.editedFiles
      if number < samples.count, let strategies = attempt.advisedStrategies { sample.choices.strategies = strategies }
      return sample
    }
    try preload(edited.map(\.choices))
    let evaluations = try edited.map { try Evaluation($0, isBaseline: false, using: service) }
    let mended = Set(attempt.steps.compactMap(\.origin?.fault).filter { !$0.isError }.map(\.identity))
    let changesStrategy = attempt.advisedStrategies != nil || attempt.steps.contains { $0.type == nil }
    for (sample, (before, after)) in zip(edited, zip(baseline + others.map(\.baseline), evaluations)) {
      let hasSilentFault = before.table.groups.contains {
        mended.contains(Fault.Identity($0)) || changesStrategy && $0.kind.severity == .warning
      }
      if let reason = after.regression(
        from: before, mendsSilentFaults: hasSilentFault, followsRename: mended.contains { $0.kind == .drift })
      {
        throw UserFacingError(reason)
      }
      if sample.expectsFailure, after.table.verdict == .decodes {
        throw UserFacingError("\(sample.name) is expected to fail, and would decode")
      }
    }
    try requireCompiling(attempt.draft, with: edited[0].choices)
    attempt.evaluations = Array(evaluations.prefix(samples.count))
    for index in samples.indices {
      attempt.evaluations[index].addDrift(since: references, at: samples[0].choices.pointer)
    }
  }

  /// Errors elsewhere are those of code that cannot be built here, or that a change of type was announced for.
  private func requireCompiling(_ draft: Draft, with choices: Choices) throws {
    let added = Dictionary(
      uniqueKeysWithValues: Patch(draft).files.map { ($0.path, Set($0.lines.filter { $0.mark == "+" }.map(\.number))) })
    guard !added.isEmpty,
      let error = try service.compilerErrors(choices).first(where: { added[$0.file]?.contains($0.line) == true })
    else { return }
    throw UserFacingError("the change does not compile: \(error.message)")
  }
}
