import CodascopeBasics
import DecodingDiagnostics
import JSONDocument
import Shapes
import SwiftSources

/// The shape of some documents, with what the model makes of it.
package struct ShapeReport: Sendable {
  package let shape: Shape
  /// Those that were read.
  package private(set) var documents: [String] = []
  /// Why each of the others was not.
  package private(set) var skipped: [String] = []
  private let map: SourceMap?

  package init(of inputs: some Sequence<Input>, _ choices: Choices, using service: any ModelService) throws {
    var builder = ShapeBuilder()
    for input in inputs {
      guard !service.isCancelled() else { throw CancellationError() }
      let document: Document
      do { document = try input.read() } catch {
        skipped.append(error.description.contains(input.name) ? error.description : "\(input.name): \(error)")
        continue
      }
      if let fault = document.faults.first {
        skipped.append(
          "\(input.name): \(document.dialect.isLines ? "a record is" : "it is") not JSON: \(fault.cause.wording.message)"
        )
        guard document.dialect.isLines else { continue }
      }
      if !document.dialect.isLines, document.node(atPointer: choices.pointer) == nil {
        skipped.append("\(input.name) has nothing at \(choices.pointer)")
        continue
      }
      let report =
        choices.model == nil ? nil : try service.report(document, named: input.name, choices, keepsReadings: true)
      guard report?.table.verdict != .undecided else {
        throw UserFacingError("\(input.name) is undecided; codascope check says what is missing")
      }
      builder.add(report?.document ?? document, at: choices.pointer, report: report)
      documents.append(input.name)
    }
    shape = builder.finish()
    map = choices.model == nil ? nil : try service.index(choices.sources).map
  }

  /// Such as `Film.minutes`; nil if no property reads those values.
  package func property(for use: ModelUse) -> String? {
    guard let owner = use.owner, let key = use.codingKey, !owner.hasPrefix("[") else { return nil }
    return "\(owner).\(map?.declaration(ofType: owner, key: key)?.property ?? key)"
  }

  /// The property and the type that read a row's values, such as `Film.minutes: Int`; empty if neither is known.
  package func reader(of row: ShapeRow) -> String {
    guard row.variantCount == nil else { return "" }
    return [property(for: row.shape.use), row.shape.use.type].compactMap(\.self).joined(separator: ": ")
  }

  /// What stands out about the model, in the values at one path.
  package func remark(on row: ShapeRow) -> String? {
    let use = row.shape.use
    if row.variantCount != nil { return nil }
    if !use.unknownCases.isEmpty { return "no case for " + use.unknownCases.joined(separator: ", ") }
    if use.isUnread { return "unread" }
    return use.harm.map { $0 == .throws ? "throws" : "loses values" }
  }

  /// The properties that never get a value, and the optional ones that always do.
  package func extremes(in rows: [ShapeRow]) -> (neverSet: [String], alwaysSet: [String]) {
    let objects = rows.filter { $0.variantCount == nil && $0.shape.count(of: .object) > 0 }
    let byType = Dictionary(grouping: objects) { $0.shape.use.type?.filter { $0 != "?" } ?? "" }
    let byKey = Dictionary(grouping: rows.filter { $0.variantCount == nil }) {
      [$0.shape.use.owner, $0.shape.use.codingKey]
    }
    var extremes: (neverSet: [String], alwaysSet: [String]) = ([], [])
    for (type, own) in byType.sorted(by: { $0.key < $1.key }) {
      let total = own.reduce(0) { $0 + $1.shape.count(of: .object) }
      for property in map?.properties(ofType: type) ?? [] {
        let count = property.keys.flatMap { byKey[[type, $0]] ?? [] }.reduce(0) { $0 + $1.shape.use.readCount }
        if count == 0 { extremes.neverSet.append("\(type).\(property.name)") }
        if property.isOptional, property.keys.count == 1, count == total {
          extremes.alwaysSet.append("\(type).\(property.name)")
        }
      }
    }
    return extremes
  }

  /// A sentence for each of the extremes.
  package func remarks(on rows: [ShapeRow]) -> [String] {
    let (neverSet, alwaysSet) = extremes(in: rows)
    return [("Never gets a value", neverSet), ("Optional, but always has a value", alwaysSet)].filter { !$1.isEmpty }
      .map { "\($0): \($1.joined(separator: ", "))" }
  }

  /// Such as "Film.name silently loses its value"; nil if the change does the model no harm.
  package func effect(of change: ShapeChange) -> String? {
    change.harm.map {
      "\(property(for: change.use) ?? "the model") " + ($0 == .throws ? "throws" : "silently loses its value")
    }
  }
}
