import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument
import Workspace

/// A document, and how the app decodes it.
package struct Sample: Sendable {
  package let name: String
  let document: Document
  var choices: Choices
  let expectsFailure: Bool

  package init(_ document: Document, named name: String, choices: Choices, expectsFailure: Bool = false) {
    self.name = name
    self.document = document
    self.choices = choices
    self.expectsFailure = expectsFailure
  }
}

/// What one version of the sources makes of a sample.
struct Evaluation {
  private(set) var report: FileReport
  /// One line for each leaf of the decoded value; nil if there is none.
  private let values: Set<String>?

  /// - Parameters:
  ///   - sample: What to decode.
  ///   - isBaseline: Whether later ones are compared with it. Values that differ between two runs are then left out.
  ///   - service: Runs the model.
  init(_ sample: Sample, isBaseline: Bool, using service: any ModelService) throws {
    report = try service.report(sample.document, named: sample.name, sample.choices, keepsReadings: true)
    let list = { try service.values(sample.document, sample.choices).map { Set($0.map(Self.normalized)) } }
    let first = report.table.verdict == .decodes ? try list() : nil
    // Dates are listed to the millisecond, and one that the model takes from the clock must differ between the runs.
    if isBaseline, first != nil { Thread.sleep(forTimeInterval: 0.001) }
    values = isBaseline ? try first?.intersection(list() ?? []) : first
  }

  /// Adds the renames and moves that documents of the same model show.
  mutating func addDrift(since references: [FileReport], at pointer: String) {
    for reference in references where reference.document !== report.document {
      let known = table.groups.filter { $0.kind == .drift }.map { [$0.subject.owner, $0.subject.key] }
      report.addDrift(since: reference, at: pointer) {
        $0.isCertain && !known.contains([$0.use.owner, $0.use.codingKey])
      }
    }
  }

  var table: FindingTable { report.table }

  /// The same for a value whose type has become optional or floating-point.
  private static func normalized(_ line: String) -> String {
    let plain = line.hasSuffix("?") ? line.dropLast() : line[...]
    return String(plain.hasSuffix(".0") ? plain.dropLast(2) : plain)
  }

  /// How this is worse than the baseline; nil if it is not.
  ///
  /// - Parameters:
  ///   - baseline: That of the unchanged sources.
  ///   - mendsSilentFaults: Whether a value that was misread without an error may have changed.
  ///   - followsRename: Whether a property that was nil may have found its value under a new key.
  func regression(from baseline: Evaluation, mendsSilentFaults: Bool, followsRename: Bool) -> String? {
    let document = report.document
    if table.verdict == .undecided, baseline.table.verdict != .undecided {
      return "\(report.file) could not be decoded here with it"
    }
    if baseline.table.verdict == .decodes, table.verdict != .decodes { return "\(report.file) would no longer decode" }
    if table.count(of: .nothingRead) > baseline.table.count(of: .nothingRead) {
      return "an object of \(report.file) would decode with no values"
    }
    let faulty = Set(
      baseline.table.occurrences.filter { baseline.table.group(of: $0).kind.severity != .note }.compactMap(\.node))
    for node in (0..<document.nodeCount).lazy.map(Node.init)
    where baseline.table.readings.wasRead(node) && !document.kind(of: node).isContainer && !faulty.contains(node) {
      let date = baseline.table.readings.date(at: node)
      let keepsDate = date == nil || [nil, date].contains(table.readings.date(at: node))
      if !table.readings.wasRead(node) || !keepsDate {
        return "\(document.pointer(of: node)) in \(report.file) would lose its value"
      }
    }
    let lost = baseline.values?.subtracting(values ?? []).filter { !followsRename || !$0.hasSuffix(" = nil") }
    guard !mendsSilentFaults, let changed = lost?.min() else { return nil }
    return "\(changed.prefix { $0 != " " }) in \(report.file) would change"
  }
}
