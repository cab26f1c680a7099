import DecodingDiagnostics
import Foundation
import JSONDocument
import Platform
import Support
import Terminal
import Testing
import Workspace

@testable import Explorer

extension App {
  /// Shows a text with no terminal, and with a model's findings if one is given.
  convenience init(_ json: String, model: (any Decodable.Type)? = nil, rows: Int = 14, columns: Int = 60) throws {
    setenv("LC_ALL", "C.UTF-8", 1)
    try self.init(choices: Choices())
    let document = Document(Data(json.utf8))
    (files, pages, size) = (["a.json"], [Page(name: "a.json", path: nil, document: document)], (rows, columns))
    var request = model.map { DiagnosisRequest(document, model: Model($0), settings: Settings(JSONDecoder())) }
    request?.keepsReadings = true
    let report = FileReport(
      file: "a.json", model: model.map { Model($0).name }, document: document,
      table: request?.run().table ?? FindingTable(document))
    page.show(FindingIndex(report), replacingDocument: false)
  }

  func type(_ keys: String) {
    for character in keys {
      send(.key(["\n": .enter, "\u{1B}": .escape, "\u{12}": .control("r")][character] ?? .character(character)))
    }
  }

  func send(_ event: Event) {
    handle(event)
    while continueSearch() {}
    _ = render()
  }

  var pointer: String { page.document.pointer(of: page.cursor.node) + (page.cursor.ghost == nil ? "" : " ghost") }
  var screen: [String] { render().map { String($0.text.reversed().drop { $0 == " " }.reversed()) } }
}

private struct Track: Decodable {
  let id: Int
  let title: String
}

@Suite(.serialized) struct ExplorerTests {
  static let json: String = """
    {"a": [1, {"b": "Needle", "c": []}, 3],
     "d": {"e": "h\\u00e9llo \\/ needle", "f": "{\\"g\\": [7]}"},
     "a b": null}
    """

  static let moves: [(String, String)] = [
    ("jjj", "/a/1"), ("3jk", "/a/0"), ("G", "/a b"), ("Gk", "/d/f"), ("Gg", ""), ("jJ", "/d"), ("j2JK", "/d"),
    ("jhj", "/d"), ("jhlj", "/a/0"),
    ("4jH", "/a/1"), ("4jhhh", "/a"), ("4jE", "/a"), ("Ejj", "/d"), ("Eejj", "/a/0"), ("z24j", "/a/2"),
    ("j Gkkkk", "/a"), ("jfG", "/a/2"),
    ("jf\u{1B}G", "/a b"), ("2G", "/d"), (":3\n", "/a b"), (":/a/1/c\n", "/a/1/c"), (":a[-1]\n", "/a/2"),
    (":.[\"a b\"]\n", "/a b"),
    ("E/needle\n", "/a/1/b"), ("/needle\nn", "/d/e"), ("/Needle\nn", "/a/1/b"), ("/needle\nN", "/d/e"),
    ("/HÉLLO\n", ""), ("/héllo / n\n", "/d/e"),
    ("j/needle\u{1B}", "/a"), ("/\u{12}^\\d$\nn", "/a/2"), ("/needle\n&jj", "/d/e"), ("/needle\n&Gkk", "/a/1/b"),
    ("/:\n", "/d/f"), ("GkxG", "/g/0"),
    ("Gkx\u{1B}", "/d/f"),
  ]

  @Test(arguments: moves) func keysLeadTo(keys: String, pointer: String) throws {
    let app = try App(Self.json)
    app.type(keys)
    #expect(app.pointer == pointer)
  }

  @Test(arguments: [
    ("yy", "{\n  \"b\": \"Needle\",\n  \"c\": []\n}"), ("yv", #"{"b":"Needle","c":[]}"#), ("jys", "Needle"),
    ("jyk", "b"), ("jyp", "a[1].b"), ("Gyq", #".["a b"]"#), ("yr", "/a/1"),
  ])
  func copies(keys: String, text: String) throws {
    let app = try App(Self.json)
    app.type("3j" + keys)
    guard case .copy(let copied, _) = try #require(app.effects.last) else { throw CancellationError() }
    #expect(copied == text)
  }

  @Test(arguments: ["ab?c", "^a.c$", "ab*c", "xb{0,2}c", "é+\\d", "a\\.c", "c|z", "[ab]c", "(ab)?c", "\\x61c", "a/c"])
  func aPatternFindsWhatTryingEveryValueFinds(pattern: String) throws {
    let values = ["ac", "abc", "ABBC", "a.c", "xc", "É1", "z", "a/c", "c"]
    let document = Document(try JSONEncoder().encode(values))
    var search = try #require(Search(pattern, isRegex: true))
    while !search.isDone(in: document) { search.advance(in: document) }
    let wanted = values.filter { $0.range(of: pattern, options: [.regularExpression, .caseInsensitive]) != nil }
    #expect(search.matches.map(document.string) == wanted && !wanted.isEmpty)
  }

  @Test func findingsAreDrawnInPlace() throws {
    let app = try App(
      #"[{"id": 1, "title": "a"}, {"id": "2", "titel": "b"}, {"id": null, "title": "c"}]"#, model: [Track].self,
      rows: 16, columns: 72)
    app.type("E]")
    #expect(
      Array(app.screen.prefix(11)) == [
        " a.json   [Track]                                              3 errors",
        " ┃▾ [ 3 ]                              [Track]                      3 ✗",
        "    ▸ 0: (2) { id: 1, title: \"a\" }     Track",
        " ┃  ▾ 1: {                             Track                        2 ✗",
        "▌✗      ‹title›                        String",
        "        ╰─ keyNotFound: Track needs the key \"title\"",
        "           the object has \"titel\"",
        " ✗      id: \"2\"                        Int",
        "        ╰─ typeMismatch: Track.id wants Int but found the string \"2\"",
        "           your app throws this one",
        "        titel: \"b\"                     unread",
      ])
    #expect(app.screen[11] == "    ▸ 2: (2) { id: null, title: \"c\" }  Track                        1 ✗")
    app.type("]]")
    #expect(app.pointer == "/2/id")
    app.type("]")
    #expect(app.pointer == "/1 ghost")
  }

  @Test func aBrokenTextShowsItsTreeAndACaret() throws {
    #expect(
      Array(try App("{\"a\": 1,\n \"b\": None}").screen[2...5]) == [
        "▌✗    a: 1", "      ╰─ syntax: None is Python; JSON spells it null", "          \"b\": None}",
        "               ^",
      ])
  }

  @Test func aNewVersionKeepsTheCursorAndFolds() throws {
    let app = try App(Self.json)
    app.type("j jj")
    let document = Document(Data(#"{"new": 0, "a": [1], "d": {"z": 1, "e": 2}}"#.utf8))
    app.page.show(
      FindingIndex(FileReport(file: "", model: nil, document: document, table: FindingTable(document))),
      replacingDocument: true)
    #expect(app.pointer == "/d/e")
    #expect(app.page.tree.foldExceptions.map(document.pointer) == ["/a"])
  }

  @Test func textCannotSteerTheTerminalOrBreakAColumn() throws {
    _ = try App("0")
    #expect(Line("a\u{1B}[2J\u{9B}\u{202E}\n").text == #"a\u001b[2J\u009b\u202e\n"#)
    #expect(["東京", "e\u{301}", "🙂", "👩‍👧"].map { Line($0).width } == [4, 1, 2, 4])
    #expect(Line("東京都").fitted(to: 4).text == "東… ")
  }

  @Test(arguments: 0..<40) func randomKeysAndSizesKeepTheScreenSound(seed: Int) throws {
    var random = Seeded(seed)
    let text = "[" + (0..<6).map { _ in random.json(malformed: true) }.joined(separator: ",") + "]"
    let app = try App(
      seed % 5 == 0 ? String(decoding: random.mutated(text), as: UTF8.self) : text,
      model: seed % 2 == 0 ? [Track].self : nil)
    // Left out: keys that would compile, run a program or write a lesson's files.
    let keys = KeyBinding.actions.filter { ![.pickModel, .files, .lesson, .filterThroughJQ].contains($0.value) }.keys
      .sorted { "\($0)" < "\($1)" }
    for _ in 0..<200 {
      if random.chance(5) { app.size = (random.number(5...40), random.number(20...130)) }
      if random.chance(5) {
        app.send(random.chance(50) ? .click(row: random.number(0...30), column: 3) : .wheel(random.pick([3, -3])))
      }
      for key in random.chance(10) ? [.character(random.pick(["a", "2", "é"]))] : random.pick(keys) {
        app.send(.key(key))
      }
      let lines = app.render()
      #expect(lines.count == app.size.rows && lines.allSatisfy { $0.width <= app.size.columns })
      if app.panel == nil, !app.page.isEmpty { #expect(app.drawnRows.values.contains(app.page.cursor), "seed \(seed)") }
    }
  }

  @Test func theKeyReferenceListsEveryKey() throws {
    let page = URL(fileURLWithPath: #filePath).appendingPathComponent("../../../docs/keys.md").standardized
    let rows = try String(contentsOf: page, encoding: .utf8).components(separatedBy: "## In panels")[0].split(
      separator: "\n"
    ).filter { $0.hasPrefix("| `") }
    let wanted = KeyBinding.all.map {
      "| \($0.label.split(separator: " ").map { "`\($0 == "|" ? "\\|" : $0)`" }.joined(separator: " ")) | \($0.help) |"
    }
    #expect(rows.map(String.init) == wanted)
  }
}
