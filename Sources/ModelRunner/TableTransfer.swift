import DecodingDiagnostics
import JSONDocument
import Platform

/// A table of findings less its large arrays, which follow it as raw bytes.
struct TableHead: Codable {
  private let verdict: Verdict
  private let groups: [FindingGroup]
  private let details: [FindingTable.Detail]
  private let typeNames: [String]
  private let codingNames: [String: String]
  private let pathStart: Int
  private let coverage: Int
  private let convertsKeys: Bool
  private let dateRules: [DateRule]?

  init(_ table: FindingTable) {
    verdict = table.verdict
    groups = table.groups
    details = table.details
    typeNames = table.readings.typeNames
    codingNames = table.readings.codingNames
    pathStart = table.pathStart
    coverage = table.evidence.coverage
    convertsKeys = table.evidence.convertsKeys
    dateRules = table.evidence.dateRules
  }

  static func sendArrays(of table: FindingTable, to channel: Descriptor) throws {
    try channel.send(table.occurrences)
    try channel.send(table.readings.flags)
    try channel.send(table.readings.dates)
    try channel.send(table.readings.dictionaries)
    try channel.send(table.evidence.dates)
    try channel.send(table.evidence.data)
    try channel.send(table.evidence.nonFiniteFloats)
  }

  func table(withArraysFrom channel: Descriptor) throws -> FindingTable {
    var table = FindingTable()
    table.verdict = verdict
    table.groups = groups
    table.details = details
    table.readings.typeNames = typeNames
    table.readings.codingNames = codingNames
    table.pathStart = pathStart
    table.evidence.coverage = coverage
    table.evidence.convertsKeys = convertsKeys
    table.evidence.dateRules = dateRules
    table.occurrences = try channel.receive(Occurrence.self)
    table.readings.flags = try channel.receive(ReadFlags.self)
    table.readings.dates = try channel.receive(Readings.Instant.self)
    table.readings.dictionaries = try channel.receive(Int32.self)
    table.evidence.dates = try channel.receive(Node.self)
    table.evidence.data = try channel.receive(Node.self)
    table.evidence.nonFiniteFloats = try channel.receive(Node.self)
    return table
  }
}
