import CodascopeBasics
import Foundation
import JSONDocument
import Support
import Testing

func document(_ text: String, _ change: (inout Dialect) -> Void = { _ in }) -> Document {
  var dialect = Dialect()
  change(&dialect)
  return Document(Data(text.utf8), dialect: dialect)
}

@Suite struct DocumentTests {
  @Test func keepsOrderDuplicatesAndSpelling() {
    let parsed = document(#"{"z": 1.50, "a": [1e3, "\u00e9"], "z": -0}"#)
    #expect(parsed.json(of: .root, indented: false) == #"{"z":1.50,"a":[1e3,"\u00e9"],"z":-0}"#)
    #expect(parsed.duplicateMembers() == [Node(5)])
    #expect(parsed.string(at: Node(4)) == "é")
    #expect(parsed.json(of: Node(2), indented: true) == "[\n  1e3,\n  \"\\u00e9\"\n]")
  }

  @Test func duplicatesAreEqualAsSwiftStrings() {
    #expect(
      document("{\"é\":1, \"e\u{301}\":2, \"a\":3, \"\\u0061\":4, \"A\":5}").duplicateMembers() == [Node(2), Node(4)])
  }

  @Test func pointersEscapeAndResolve() throws {
    let parsed = document(#"{"a/b": {"~": [0, {"": 7}]}}"#)
    let node = try #require(parsed.node(atPointer: "/a~1b/~0/1/"))
    #expect(parsed.excerpt(of: node, limit: 9).text == "7")
    #expect(parsed.pointer(of: node) == "/a~1b/~0/1/")
    #expect(parsed.node(atPointer: "/a~1b/~0/01") == nil)
  }

  @Test func columnsCountScalarsAfterAByteOrderMark() {
    let parsed = document("\u{FEFF}[\"é🙂\", 1,\r\n 2]")
    var lines = LineMap(parsed)
    let places = [2, 3].map { lines.location(at: parsed.start(of: Node($0))) }
    #expect(places.map(\.line) == [1, 2])
    #expect(places.map(\.column) == [8, 2])
  }

  @Test(arguments: 0..<60) func structureAgreesWithAWalk(seed: Int) {
    var random = Seeded(seed)
    let parsed = document("[" + (0..<40).map { _ in random.json() }.joined(separator: ",") + "]")
    var lines = LineMap(parsed)
    func walk(_ node: Node, depth: Int) {
      #expect(parsed.depth(of: node) == depth)
      #expect(parsed.node(at: parsed.start(of: node)) == node)
      #expect(
        lines.location(at: parsed.start(of: node)).line == 1
          + parsed.text[0..<parsed.start(of: node)].count { $0 == .newline })
      #expect(Array(parsed.children(of: node)).count == parsed.childCount(of: node))
      for (ordinal, child) in parsed.children(of: node).enumerated() {
        #expect(parsed.position(of: child).map { [$0.parent.index, $0.ordinal] } == [node.index, ordinal])
        #expect(parsed.child(of: node, at: ordinal) == child)
        walk(child, depth: depth + 1)
      }
    }
    #expect(parsed.faults.isEmpty)
    walk(.root, depth: 0)
  }

  @Test(arguments: 0..<600) func arrivingInPiecesMakesNoDifference(seed: Int) {
    var random = Seeded(seed)
    var dialect = Dialect()
    dialect.allowsJSON5 = seed % 3 == 0
    dialect.isLines = seed % 5 == 0
    let text = random.json(malformed: true, json5: dialect.allowsJSON5)
    let bytes = seed % 2 == 0 ? Array(text.utf8) : random.mutated(text)
    let whole = Document(Data(bytes), dialect: dialect)
    let pieces = Document(dialect: dialect, expectedSize: 0)
    var rest = bytes[...]
    while !rest.isEmpty {
      rest = rest.dropFirst(pieces.read(upTo: random.number(1...7)) { rest.prefix($0.count).copyBytes(to: $0) })
    }
    pieces.finish()
    func summary(_ parsed: Document) -> [String] {
      (0..<parsed.nodeCount).map { "\(parsed.pointer(of: Node($0))) \(parsed.range(of: Node($0)))" }
        + parsed.faults.map { "\($0.offset) \($0.cause)" } + parsed.irregularities.map { "\($0.offset)" }
    }
    #expect(summary(pieces) == summary(whole))
  }

  @Test func longValuesAndManyContainersKeepTheirPlaces() {
    let long = String(repeating: "x", count: 200_000)
    let parsed = document("[" + String(repeating: "[[1]],", count: 50_000) + "{\"k\":\"\(long)\"}]")
    #expect(parsed.node(atPointer: "/50000/k").map(parsed.string) == long)
    #expect(parsed.pointer(of: Node(149_997)) == "/49998/0/0")
  }

  @Test func oneBadLineSpoilsNoOther() {
    let parsed = document("{\"a\":1}\r\n\n{\"a\":[2,\n[3]") { $0.isLines = true }
    #expect(parsed.children(of: .root).map(parsed.kind) == [.object, .invalid, .array])
    #expect(parsed.faults.map(\.cause) == [.truncated(.value)])
    #expect(parsed.pointer(of: Node(parsed.nodeCount - 1)) == "/0")
  }

  @Test(arguments: [String.Encoding.utf16, .utf16BigEndian, .utf16LittleEndian, .utf32BigEndian, .utf32LittleEndian])
  func wideEncodingsReadLikeUTF8(encoding: String.Encoding) throws {
    #expect(Document(try #require(#"["é🙂"]"#.data(using: encoding))).json(of: .root, indented: false) == #"["é🙂"]"#)
  }

  @Test func headerBlocksAreSkipped() {
    let parsed = document("HTTP/1.1 100 Continue\r\n\r\nHTTP/2 200\r\nvary: *\r\n\r\n[1]") {
      $0.readsCaptures = true
    }
    #expect(parsed.json(of: .root, indented: false) == "[1]")
  }

  @Test func nestingHasTwoLimits() {
    func nested(_ depth: Int) -> Document {
      document(String(repeating: "[", count: depth) + String(repeating: "]", count: depth))
    }
    #expect(nested(512).faults.isEmpty)
    #expect(nested(513).faults.map(\.cause) == [.tooDeepToDecode])
    #expect(nested(10_000).nodeCount == 10_000)
    #expect(nested(10_001).refusal == .depth)
    #expect(Document(dialect: Dialect(), expectedSize: Limit.maximumSize + 1).refusal == .size)
  }

  static let faults: [(String, Int, SyntaxFault.Cause)] = [
    ("", 0, .empty), (" \n", 0, .empty), ("<html>", 0, .markup), ("```json\n{}\n```", 0, .codeFence),
    ("[1, 2", 5, .truncated(.commaOrBracket)),
    ("{\"a\": \"b", 6, .truncated(.closingQuote)), ("[tr", 1, .truncated(.value)), ("[\"a,\n 1]", 1, .unclosedString),
    ("[1, // x\n2]", 4, .comment), ("['a']", 1, .singleQuotes), ("{“a”: 1}", 1, .curlyQuotes),
    ("{a: 1}", 1, .bareKey("a")),
    ("[True]", 1, .pythonLiteral("True")), ("[None]", 1, .pythonLiteral("None")), ("[NaN]", 1, .nonFiniteNumber("NaN")),
    ("[-Infinity]", 2, .nonFiniteNumber("Infinity")), ("{}\n{}", 3, .severalValues), ("[1 2]", 3, .missingComma),
    ("{\"a\" 1}", 5, .unexpected("1", .colon)), ("[1,,]", 3, .unexpected(",", .value)),
    ("[1}", 2, .unexpected("}", .commaOrBracket)),
  ]

  @Test(arguments: faults) func aFaultHasAPlaceAndACause(text: String, offset: Int, cause: SyntaxFault.Cause) {
    #expect(document(text).faults.map(\.cause) == [cause])
    #expect(document(text).faults.map(\.offset) == [offset])
  }

  @Test func binaryInputIsNamed() {
    #expect(Document(Data([0x1F, 0x8B, 8, 0, 0])).faults.map(\.cause) == [.gzip])
    #expect(Document(Data([0x89, 0x50, 0x4E, 0x47])).faults.map(\.cause) == [.notUTF8])
  }

  @Test func aBrokenTextKeepsTheTreeBeforeItsFault() {
    #expect(document(#"{"a": [1, {"b": 2, "c": tru"#).json(of: .root, indented: false) == #"{"a":[1,{"b":2}]}"#)
  }

  @Test func theNearestWordIsOffered() {
    #expect("--modle".nearest(among: ["--model", "--source"]) == "--model")
    #expect("snake".nearest(among: ["useDefaultKeys", "convertFromSnakeCase"]) == "convertFromSnakeCase")
    #expect("zebra".nearest(among: ["text", "json"]) == nil)
  }
}
