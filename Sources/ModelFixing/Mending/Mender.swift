import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument
import SwiftSources
import Workspace

/// Finds the patch that mends the most, and keeps only changes that it has seen to work.
///
/// Each round tries the first remedy of every fault at once, which is usually one compile. If that fails, it tries them
/// one at a time. Mending one error can bring the next to light, so the rounds go on until nothing changes.
package final class Mender {
  /// What to mend.
  package enum Scope: Sendable {
    case all
    /// One cause, by the remedy at this place among those that work.
    case one(Fault.Identity, alternative: Int)
  }

  private struct Rejection: Hashable {
    let fault: Fault.Identity
    let remedy: Remedy
  }

  private static let mostRounds: Int = 8

  private let samples: [Sample]
  private let service: any ModelService
  private let verifier: Verifier
  private let map: SourceMap
  private var rejections: [Rejection: String] = [:]
  /// The reports of the project's other fixtures for the types at fault.
  private var otherReports: [FileReport] = []

  /// - Parameters:
  ///   - samples: The documents to mend the model for. They have the same choices.
  ///   - earlier: Older versions of them, which may show that a key was renamed.
  ///   - otherChecks: The project's other fixtures.
  ///   - read: Gives the documents of one of those.
  ///   - service: Compiles and runs the model.
  package init(
    samples: [Sample], earlier: [Input] = [], otherChecks: [FileCheck], read: @escaping (FileCheck) throws -> [Input],
    using service: any ModelService
  ) throws {
    self.samples = samples
    self.service = service
    map = try service.index(samples[0].choices.sources).map
    verifier = try Verifier(samples: samples, otherChecks: otherChecks, read: read, using: service)
    if let undecided = verifier.baseline.first(where: { $0.table.verdict == .undecided }) {
      throw UserFacingError(
        "\(undecided.report.file) is undecided, so no patch can be proven; codascope check says what is missing")
    }
    let typeNames = samples[0].choices.model?.swiftNames ?? []
    let owners = verifier.baseline.flatMap(\.table.groups).filter { $0.kind == .keyNotFound || $0.kind == .nearMissKey }
      .compactMap(\.subject.owner)
    let older = try earlier.map {
      try service.report($0.read(), named: $0.name, samples[0].choices, keepsReadings: true)
    }
    otherReports = try verifier.otherReports(holding: owners + typeNames, map: map)
    verifier.compareSamples(with: older + otherReports)
  }

  /// - Parameters:
  ///   - scope: What to mend.
  ///   - contents: Gives a source file as it is on disk.
  package func repair(_ scope: Scope, contents: (String) -> Data?) throws -> Repair {
    var attempt = Attempt(draft: Draft(map), evaluations: verifier.baseline)
    var left: [Fault]
    switch scope {
    case .all:
      attempt = try mendAll(from: attempt)
      left = faults(of: attempt)
    case .one(let identity, let alternative):
      let own = faults(of: attempt).filter { $0.identity == identity }
      attempt = try own.first.flatMap { try mend($0, from: attempt, skipping: alternative) } ?? attempt
      left = faults(of: attempt).filter { $0.identity == identity }
    }
    var seen: Set<Fault.Identity> = []
    left = left.filter { seen.insert($0.identity).inserted }
    return Repair(
      patch: Patch(attempt.draft, contents: contents), steps: attempt.steps,
      advisedStrategies: attempt.advisedStrategies, unmended: left,
      before: Repair.Counts(verifier.baseline), after: Repair.Counts(attempt.evaluations))
  }

  private func mendAll(from unchanged: Attempt) throws -> Attempt {
    let start = try withStrategies(from: unchanged) ?? unchanged
    while true {
      var attempt = start
      for _ in 0..<Self.mostRounds {
        guard let next = try round(from: attempt) else { break }
        attempt = next
      }
      // A step that only turned one error into another is no cure, and the rest must be proven without it.
      let futile = attempt.steps.compactMap(\.origin).filter { !hasArrived($0.fault, by: $0.remedy, in: attempt) }
      guard !futile.isEmpty else { return attempt }
      for (fault, remedy) in futile {
        rejections[Rejection(fault: fault.identity, remedy: remedy)] =
          "the value does not decode in that other form either"
      }
    }
  }

  /// Nil if nothing more can be mended.
  private func round(from attempt: Attempt) throws -> Attempt? {
    let open = faults(of: attempt).filter { !$0.remedies.isEmpty }.sorted {
      $0.remedies[0].order < $1.remedies[0].order
    }
    var together = attempt
    for fault in open { apply(fault.remedies, for: fault, to: &together) }
    let added = together.steps.dropFirst(attempt.steps.count).compactMap(\.origin)
    guard !added.isEmpty else { return nil }
    if added.count > 1, try objection(to: &together, mending: added.map(\.fault)) == nil { return together }
    var current = attempt
    for fault in added.map(\.fault) { current = try mend(fault, from: current, skipping: 0) ?? current }
    return current.steps.count > attempt.steps.count ? current : nil
  }

  /// By the first remedy that works, after `skipping` others that do. Nil if there is none.
  private func mend(_ fault: Fault, from attempt: Attempt, skipping: Int) throws -> Attempt? {
    var working: [Attempt] = []
    for remedy in fault.remedies where working.count <= skipping {
      var trial = attempt
      guard apply([remedy], for: fault, to: &trial) else { continue }
      if let reason = try objection(to: &trial, mending: [fault]) {
        rejections[Rejection(fault: fault.identity, remedy: remedy)] = reason
      } else {
        working.append(trial)
      }
    }
    return working.isEmpty ? nil : working[skipping % working.count]
  }

  /// Makes the first that can be made in the sources. False if that changes nothing.
  @discardableResult
  private func apply(_ remedies: [Remedy], for fault: Fault, to attempt: inout Attempt) -> Bool {
    for remedy in remedies where rejections[Rejection(fault: fault.identity, remedy: remedy)] == nil {
      if attempt.steps.contains(where: { $0.origin?.fault.identity == fault.identity && $0.origin?.remedy == remedy }) {
        return false
      }
      var draft = attempt.draft
      do {
        guard let step = try draft.apply(remedy, for: fault) else { return false }
        attempt.draft = draft
        attempt.steps.append(step)
        return true
      } catch {
        rejections[Rejection(fault: fault.identity, remedy: remedy)] = error.description
      }
    }
    return false
  }

  /// Nil if the attempt harms nothing, and each of these faults has become less.
  private func objection(to attempt: inout Attempt, mending faults: [Fault]) throws -> String? {
    do { try verifier.verify(&attempt) } catch let refusal as UserFacingError {
      return String(refusal.description.prefix { $0 != "\n" })
    }
    let isLeft = faults.contains { [attempt] fault in
      attempt.evaluations[fault.sample].table.groups.filter { Fault.Identity($0) == fault.identity }.reduce(0) {
        $0 + $1.count
      } >= fault.group.count
    }
    return isLeft ? "the change that its cause suggests does not cure it" : nil
  }

  /// Whether the values that a remedy was for now reach the model.
  private func hasArrived(_ fault: Fault, by remedy: Remedy, in attempt: Attempt) -> Bool {
    let report = attempt.evaluations[fault.sample].report
    let table = report.table
    switch remedy {
    case .readThrough, .makeList, .retype:
      let faulty = Set(table.occurrences.filter { table.group(of: $0).kind.severity == .error }.compactMap(\.node))
      return fault.nodes.contains { table.readings.wasRead($0) && !faulty.contains($0) }
    case .renameKey(let key):
      return !table.groups.contains {
        $0.kind.severity == .error && $0.subject.owner == fault.group.subject.owner && $0.subject.key == key
      }
    default: return true
    }
  }

  private func faults(of attempt: Attempt) -> [Fault] {
    let check = HonestyCheck(reports: attempt.evaluations.map(\.report) + otherReports)
    return attempt.evaluations.enumerated().flatMap { Fault.all(in: $1.report, sample: $0) }.map { found in
      var fault = check.applied(to: found)
      let reasons = fault.remedies.map { rejections[Rejection(fault: fault.identity, remedy: $0)] }
      fault.obstacle = fault.obstacle ?? zip(fault.remedies, reasons).first { $0 != .useInitialValue && $1 != nil }?.1
      fault.remedies = zip(fault.remedies, reasons).filter { $1 == nil }.map(\.0)
      return fault
    }
  }

  /// A strategy is the better cure where it mends several causes, or one that no change to the model does. Nil if none is.
  private func withStrategies(from attempt: Attempt) throws -> Attempt? {
    let all = faults(of: attempt)
    guard let number = all.first?.sample else { return nil }
    let choices = samples[number].choices
    let report = attempt.evaluations[number].report
    let fixes = try service.suggester(for: report.document, choices).fixes(for: report.table)
    var added = Strategies()
    for fix in fixes.sorted(by: { $0.key < $1.key }).flatMap(\.value).withoutRepeats where fix.doubt == nil {
      let identities = fixes.filter { $0.value.contains(fix) }.map { Fault.Identity(report.table.groups[$0.key]) }
      let cured = all.filter { $0.sample == number && identities.contains($0.identity) }
      let hasNoRemedy = cured.contains { $0.remedies.isEmpty }
      if cured.count > 1 || hasNoRemedy, let strategies = fix.strategies { added = added.overridden(by: strategies) }
    }
    guard !added.options.isEmpty else { return nil }
    var trial = attempt
    if let decoder = choices.decoder, choices.strategies.options.isEmpty,
      let edits = DecoderEditor.edits(setting: added, inDecoder: decoder, of: trial.draft)
    {
      trial.draft.apply(edits)
      trial.steps.append(
        Step(
          subject: decoder, title: "Set \(added.options.shellWords)", consequences: [.sharedDecoder(decoder)],
          type: nil, origin: nil))
    } else if choices.decoder == nil {
      trial.advisedStrategies = choices.strategies.overridden(by: added)
    } else {
      return nil
    }
    return try objection(to: &trial, mending: []) == nil ? trial : nil
  }
}
