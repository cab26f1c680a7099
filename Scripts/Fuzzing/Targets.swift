import Captures
import DecodingDiagnostics
import Foundation
import JSONDocument
import ToolDiagnostics

/// Reads everything, in every way that the value's kind allows.
private struct Greedy: Decodable {
  struct Record: Decodable {
    enum Kind: String, Decodable { case a, b }

    let id: Int
    let userName: String?
    let kind: Kind
    let date: Date?
    let items: [Record]?
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.singleValueContainer()
    let types: [any Decodable.Type] = [
      Record.self, [Greedy].self, [String: Greedy].self, UUID.self, Date.self, Data.self, Int8.self, UInt64.self,
      Float.self, Decimal.self,
      Double.self, String.self,
    ]
    _ = types.first { (try? container.decode($0)) != nil }
  }
}

private let sample: Document = Document(Data(#"{"a": [1, {"b_c": null, "d/e": "2025-01-02"}], "": []}"#.utf8))

private func exercise(_ data: Data, json5: Bool) {
  var dialect = Dialect()
  dialect.allowsJSON5 = json5
  dialect.readsCaptures = true
  dialect.isLines = data.count % 5 == 0
  dialect.assumesTopLevelDictionary = data.count % 7 == 0
  let document = Document(data, dialect: dialect)
  for node in (0..<min(document.nodeCount, 40)).map(Node.init) {
    _ = (
      document.json(of: node, indented: true), document.pointer(of: node), document.excerpt(of: node, from: 1, limit: 5)
    )
  }
  let decoder = JSONDecoder()
  decoder.keyDecodingStrategy = .convertFromSnakeCase
  decoder.dateDecodingStrategy = .iso8601
  show(DiagnosisRequest(document, model: Model(Greedy.self), settings: Settings(decoder)).run().table, in: document)
}

/// A stream must read the same in pieces as at once, and again from its own text, which is what the worker gets.
private func readRecords(_ data: Data) {
  var dialect = Dialect()
  dialect.readsCaptures = true
  dialect.isLines = data.count % 2 == 0
  dialect.acceptsSeveralValues = true
  let whole = Document(data, dialect: dialect)
  let pieces = Document(dialect: dialect, expectedSize: 1)
  for byte in data where !pieces.isComplete {
    _ = pieces.read(upTo: 1) { buffer in
      buffer[0] = byte
      return 1
    }
  }
  pieces.finish()
  let ranges = [whole, pieces, whole.reread(as: whole.dialect)].map { document in
    (0..<document.nodeCount).dropFirst().map { document.range(of: Node($0)) }
  }
  precondition(!whole.dialect.isLines || data.contains(0) || ranges[0] == ranges[1] && ranges[0] == ranges[2])
  show(FindingTable(whole), in: whole)
}

private func show(_ table: FindingTable, in document: Document) {
  let report = FileReport(file: "", model: nil, document: document, table: table)
  var json = JSONReport { _ in }
  json.add(report)
  _ = TextReport(report).text
}

@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  let data = Data(bytes: start, count: count)
  let text = String(decoding: data, as: UTF8.self)
  switch getenv("TARGET").map({ String(cString: $0) }) {
  case "json5": exercise(data, json5: true)
  case "error":
    if let table = try? CaughtError(parsing: text).table(in: sample, at: "") { show(table, in: sample) }
  case "records": readRecords(data)
  case "wrappers":
    let document = Unwrapper.withoutCaptureWrappers(Document(data))
    var table = FindingTable(document)
    SyntaxAdvice(for: document, at: "").add(to: &table)
    show(table, in: document)
  case "archive":
    guard let archive = HTTPArchive(Document(data)) else { break }
    for exchange in archive.exchanges + archive.exchanges(matching: RequestPattern(String(text.suffix(12)))) {
      precondition(!exchange.path.contains("?"))
      _ = try? archive.body(of: exchange, as: Dialect())
    }
  case "pointer":
    precondition(sample.node(atPointer: text).map { sample.node(atPointer: sample.pointer(of: $0)) == $0 } ?? true)
  case "report":
    if let saved = try? SavedReport(Document(data)).table(for: "", in: sample) { show(saved.table, in: sample) }
  default: exercise(data, json5: false)
  }
  return 0
}
