import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument
import Support
import Testing
import ToolDiagnostics

private struct Item: Decodable {
  let itemId: Int
  let seenAt: Date?
}

private struct Feed: Decodable { let items: [Item] }

@Suite struct ReportTests {
  private let json: String =
    "{\"items\": [\n  {\"item_id\": \"4\\u001b\"},\n  {\"item_id\": 5, \"x\": 0},\n  {\"item_id\": \"y\"}\n]}"
  private let snake: DiagnosingDecoder = decoder(keys: .convertFromSnakeCase, dates: .iso8601)

  @Test func theTextReportGroupsOneCause() {
    #expect(
      diagnose(Feed.self, json, snake).description == #"""
        response:2:15: error: Item.itemId wants Int but found the string "4\u001b" [typeMismatch]
            2 |   {"item_id": "4\u001b"},
              |               ^~~~~~~~~ items[0].itemId
          your app throws this one
          the same in 2 of 3 items
        response:3:23: note: Item never reads "x" [unreadKey]
        response: 2 errors
        """#)
  }

  @Test func linesInABrokenEncodingHaveNoRootToDecode() {
    var dialect = Dialect()
    dialect.isLines = true
    let document = Document(Data([0x7B, 0, 0, 0, 0xFF, 0xFF, 0xFF, 0xFF]), dialect: dialect)
    #expect(
      DiagnosisRequest(document, model: Model(Feed.self), settings: Settings(JSONDecoder())).run().table.groups.map(
        \.kind)
        == [.syntax])
  }

  @Test func aSavedReportOpensOverItsDocument() throws {
    let diagnosis = diagnose(Feed.self, json, snake)
    let document = Document(Data(json.utf8))
    let (table, model) = try SavedReport(Document(diagnosis.savedReport())).table(for: "any.json", in: document)
    #expect(model == "Feed")
    #expect(table.occurrences.map { document.pointer(of: $0.node ?? .root) } == diagnosis.findings.map(\.pointer))
    #expect(table.occurrences.map { table.message(of: $0, in: document) } == diagnosis.findings.map(\.message))
  }

  /// Users keep reports, so this text must open for ever.
  @Test func aKindFromALaterVersionStillOpens() throws {
    let saved = """
      {"version": 1, "files": [{"file": "feed.json", "decodes": true, "findings": [
        {"severity": "warning", "kind": "oddColour", "pointer": "/items/1", "codingPath": "items[1]", "line": 3,
         "column": 3, "message": "It is mauve", "fixes": []}]}]}
      """
    let table = try SavedReport(Document(Data(saved.utf8))).table(for: "", in: Document(Data(json.utf8))).table
    #expect(table.groups.map(\.kind.rawValue) == ["oddColour"])
    #expect(table.count(of: .warning) == 1)
  }

  @Test func versionOneStillOpens() throws {
    let saved = """
      {"version": 1, "files": [{"file": "feed.json", "model": "Feed", "decodes": false, "findings": [
        {"severity": "error", "kind": "keyNotFound", "key": "postedAt", "pointer": "/items/1", "codingPath": "items[1]", "line": 3,
         "column": 3, "message": "Item needs it", "hint": "a hint", "declaration": {"file": "M.swift", "line": 9, "text": "let a: Int"},
         "fixes": [{"title": "Convert", "options": ["--keys", "convertFromSnakeCase"], "resolves": 12}, {"title": "Edit", "swift": "let a: Int?"}]}]}]}
      """
    let group = try #require(
      try SavedReport(Document(Data(saved.utf8))).table(for: "", in: Document(Data(json.utf8))).table.groups.first)
    #expect(
      [group.key, group.hint, group.declaration?.text, group.fixes[1].swift] == [
        "postedAt", "a hint", "let a: Int", "let a: Int?",
      ])
    #expect(group.fixes[0].resolves == 12)
    let refusal = #expect(throws: UserFacingError.self) { try SavedReport(Document(Data(#"{"version": 2}"#.utf8))) }
    #expect(refusal?.description == "its format is version 2, and this Codascope reads version 1")
  }

  static let printed: [(String, String)] = [
    (
      "DecodingError.typeMismatch: expected value of type Int. Path: items[2].itemId. Debug description: Expected to decode Int.",
      "/items/2/item_id"
    ),
    (
      "DecodingError.keyNotFound: Key 'a' not found in keyed decoding container. Path: items[1]. Debug description: No value.",
      "/items/1"
    ),
    ("DecodingError.keyNotFound: Key 'a' not found in keyed decoding container. Debug description: No value.", ""),
    (
      #"12:01 app[7] typeMismatch(Swift.Int, Swift.DecodingError.Context(codingPath: [CodingKeys(stringValue: "items", intValue: nil), "#
        + #"_JSONKey(stringValue: "Index 0", intValue: 0), CodingKeys(stringValue: "itemId", intValue: nil)], debugDescription: "No.", underlyingError: nil))"#,
      "/items/0/item_id"
    ),
    (
      #"keyNotFound(CodingKeys(stringValue: "b", intValue: nil), Swift.DecodingError.Context(codingPath: [CodingKeys(stringValue: "items", "#
        + #"intValue: nil), _CodingKey(stringValue: "Index 2", intValue: 2)], debugDescription: "", underlyingError: nil))"#,
      "/items/2"
    ),
  ]

  @Test(arguments: printed) func aCaughtErrorFindsItsPlace(text: String, pointer: String) throws {
    let document = Document(Data(json.utf8))
    #expect(
      try CaughtError(parsing: text).table(in: document, at: "").occurrences.map {
        document.pointer(of: $0.node ?? .root)
      } == [pointer])
  }

  @Test(arguments: [
    "The data couldn’t be read because it is missing.",
    "DecodingError.typeMismatch: x. Path: items[9].id. Debug description: y",
    "DecodingError.dataCorrupted: Data was corrupted. Debug description: The given data was not valid JSON.",
  ])
  func textWithNoUsablePathSaysSo(text: String) {
    let refusal = #expect(throws: UserFacingError.self) {
      try CaughtError(parsing: text).table(in: Document(Data(json.utf8)), at: "")
    }
    #expect(refusal?.description.contains("path") == true)
  }

  @Test func aCaughtErrorIsPlacedEvenWhereItsPathIsShort() throws {
    let real = JSONDecoder()
    let data = Data(#"{"items": [{"item_id": 1, "seen_at": "2025-01-02"}]}"#.utf8)
    real.keyDecodingStrategy = .convertFromSnakeCase
    real.dateDecodingStrategy = .iso8601
    let error = try #require(throws: DecodingError.self) { try real.decode(Feed.self, from: data) }
    #expect(DiagnosingDecoder(real).place(error, in: data)?.pointer == "/items/0/seen_at")
    #expect(DiagnosingDecoder(real).diagnose(Feed.self, from: data).errors.map(\.pointer) == ["/items/0/seen_at"])
  }

  @Test func aTraceShowsASwallowedErrorAndTheIndexStayingPut() {
    struct Mixed: Decodable {
      init(from decoder: any Decoder) throws {
        var container = try decoder.unkeyedContainer()
        if (try? container.decode(Int.self)) == nil { _ = try container.decode(String.self) }
      }
    }
    let steps = decoder().trace([String: Mixed].self, from: Data(#"{"a": ["x"]}"#.utf8)).suffix(4)
    #expect(
      steps.map(\.call) == [
        "unkeyedContainer()", "decode(Int.self) at index 0", "the error is swallowed by try? or catch",
        "decode(String.self) at index 0",
      ])
    #expect(
      steps.map(\.outcome) == [
        .returned(nil),
        .threw("typeMismatch: Expected to decode Int but found a string instead. (currentIndex stays 0)"), .caught,
        .returned("\"x\""),
      ])
    #expect(steps.map(\.codingPath) == ["a", "a[0]", "a[0]", "a[0]"])
  }
}
