import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument
import ToolDiagnostics
import Workspace

@testable import SwiftSources

/// Decodes the types of Models.swift in this process, so that nothing is compiled.
final class FakeModels: ModelService {
  static let source: String = {
    let file = URL(fileURLWithPath: #filePath).appendingPathComponent("../../Models.swift").standardized
    return (try? String(contentsOf: file, encoding: .utf8)) ?? ""
  }()

  private static let sources: SourceIndex = {
    let file = SourceFile(path: "Models.swift", module: "", role: .givenFile, text: Array(source.utf8))
    return SourceIndex(files: [file], build: Build(SourceOptions(), platform: .host))
  }()

  let isCancelled: @Sendable () -> Bool = { false }

  func index(_ options: SourceOptions) throws -> SourceIndex { Self.sources }
  func compile(_ choices: Choices) throws {}

  private func request(_ document: Document, _ choices: Choices) throws -> DiagnosisRequest {
    let types: [String: any Decodable.Type] = ["Track": Track.self, "[Track]": [Track].self, "Album": Album.self]
    guard let type = types[choices.model ?? ""] else {
      throw UserFacingError("Models.swift:5:11: error: cannot find type", at: .init(file: "Models.swift", line: 5))
    }
    var request = DiagnosisRequest(document, model: Model(type), settings: Settings(JSONDecoder()))
    request.strategies = choices.strategies
    request.keepsReadings = true
    return request
  }

  func report(_ document: Document, named file: String, _ choices: Choices, keepsReadings: Bool) throws -> FileReport {
    guard choices.model != nil else {
      let table = try choices.printedError?.table(in: document, at: "") ?? FindingTable(document)
      return FileReport(file: file, model: nil, document: document, table: table)
    }
    var table = try request(document, choices).run().table
    table.addDeclarations(from: Self.sources.map)
    return FileReport(file: file, model: choices.model, document: document, table: table)
  }

  func finder(_ options: SourceOptions) throws -> ModelFinder { ModelFinder(Self.sources) }
  func compilerErrors(_ choices: Choices) throws -> [CompilerError] { [] }
  func preload(_ all: [Choices]) throws {}
  func table(_ document: Document, _ choices: Choices) throws -> FindingTable {
    try request(document, choices).run().table
  }

  func trace(_ document: Document, _ choices: Choices, window: Range<Int>, near node: Node?) throws -> Trace {
    try request(document, choices).trace(window: window, near: node)
  }

  func inspect(_ node: Node, in document: Document, _ choices: Choices) throws -> Inspection? {
    try request(document, choices).inspect(node)
  }

  func values(_ document: Document, _ choices: Choices) throws -> [String]? {
    try request(document, choices).listValues()
  }
}
