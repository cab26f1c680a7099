import Foundation
import Support
import Testing

/// `fix`, judged by the real compiler and the real `JSONDecoder`.
@Suite struct FixTests {
  /// A property, a sound value for it, and the same member as a server has changed it.
  private struct Damage {
    let declaration: String
    let sound: String
    let damaged: String
    /// How Swift prints the value that the damaged member means.
    let meaning: String

    var name: String { String(declaration.dropFirst(4).prefix { $0 != ":" }) }
    var type: String {
      String(declaration.drop { $0 != ":" }.dropFirst(2).prefix { $0 != "=" }).trimmingCharacters(in: .whitespaces)
    }

    init(_ declaration: String, _ sound: String, _ damaged: String, _ meaning: String) {
      self.declaration = declaration
      self.sound = sound
      self.damaged = damaged
      self.meaning = meaning
    }
  }

  private static let damages: [Damage] = [
    Damage("let count: Int", "1", #""count": "41""#, "41"),
    Damage("let ratio: Double?", "1.5", #""ratio": "0.25""#, "0.25"),
    Damage("var price: Decimal", "1", #""price": "19.99""#, "19.99"),
    Damage("let code: String", #""a""#, #""code": 7"#, "7"),
    Damage("let flag: Bool", "false", #""flag": 1"#, "true"),
    Damage("let done: Bool?", "false", #""done": "true""#, "true"),
    Damage("let ids: [Int]", "[1]", #""ids": ["2", 3]"#, "[2, 3]"),
    Damage("let totals: [String: Int]", #"{"a": 1}"#, #""totals": []"#, "[:]"),
    Damage("let tags: [String]", #"["a"]"#, #""tags": "solo""#, #"["solo"]"#),
    Damage("let owner: String", #""a""#, #""owner": ["only"]"#, "only"),
    Damage("let avatar: URL?", #""https://example.com""#, #""avatar": """#, "nil"),
    Damage("let note: String", #""a""#, #""note": null"#, "nil"),
    Damage("var level: Int = 3", "1", #""zzz": 0"#, "3"),
    Damage("let heading: String", #""a""#, #""haeding": "b""#, "b"),
    Damage("let userID: Int?", "1", #""user_id": 9"#, "9"),
    Damage("let city: String", #""a""#, #""address": {"city": "Oslo"}"#, "Oslo"),
    Damage("let mood: Mood", #""calm""#, #""mood": "a \"b\" \\(c)""#, "aBC"),
    Damage("let seen: Date", "0", #""seen": "2025-03-14 10:00:00 +0000""#, "2025-03-14 10:00:00 +0000"),
    Damage("let part: Int", "1", #""part": 1.5"#, "1.5"),
    Damage("let inner: Inner", #"{"x": 1}"#, #""inner": "{\"x\": 2}""#, "Inner(x: 2)"),
  ]

  private func model(with damages: [Damage], random: inout Seeded) -> (source: String, name: String) {
    let access = random.pick(["", "public "])
    let kind = random.pick(["struct", "struct", "final class", "class"])
    let isNested = random.chance(30)
    var members =
      ["/// Kept.", "\(access)let first: Int", "\(access)let second: Int"] + damages.map { access + $0.declaration }
    if random.chance(35) {
      members += ["enum CodingKeys: CodingKey { case first, second, \(damages.map(\.name).joined(separator: ", ")) }"]
      members += [
        "\(access)\(kind == "class" ? "required " : "")init(from source: Decoder) throws {",
        "  let c = try source.container(keyedBy: CodingKeys.self)",
      ]
      members += ([("first", "Int"), ("second", "Int")] + damages.map { ($0.name, $0.type) }).map { name, type in
        "  self.\(name) = try c.decode\(type.hasSuffix("?") ? "IfPresent" : "")(\(type.filter { $0 != "?" }).self, forKey: .\(name))"
      }
      members += ["}"]
    }
    var lines = ["\(access)\(kind) M: \(random.pick(["Codable", "Decodable"])) {"] + members.map { "  " + $0 } + ["}"]
    if isNested { lines = ["\(access)enum API {"] + lines.map { "  " + $0 } + ["}"] }
    let others = [
      "import Foundation", "\(access)enum Mood: String, Codable { case calm }",
      "\(access)struct Inner: Codable { let x: Int }",
    ]
    return ((others + lines + [""]).joined(separator: random.pick(["\n", "\r\n"])), isNested ? "API.M" : "M")
  }

  @Test(arguments: 0..<8) func damagedDocumentsAreMendedToTheIntendedValues(seed: Int) throws {
    var random = Seeded(seed)
    // Two seeds in a row cover half of the damages each.
    var order = Seeded(seed / 2)
    let damages = Array(Self.damages.shuffled(using: &order).dropFirst(seed % 2 * 10).prefix(10))
    let (source, name) = model(with: damages, random: &random)
    let object = { (members: [String]) in "{" + ([#""first": 1, "second": 2"#] + members).joined(separator: ", ") + "}"
    }
    let sound = object(damages.map { "\"\($0.name)\": \($0.sound)" })
    let scratch = try Scratch([
      "M.swift": source, "a.json": "[\(object(damages.map(\.damaged)))\(random.chance(50) ? ", " + sound : "")]",
    ])
    let result = try scratch.shell(
      "codascope fix a.json --source M.swift --model \"$1\" > patch && git apply patch", ["[\(name)]"])
    try #require(result.status == 0, "\(result.errors)\n\(source)")
    try scratch.write(
      """
      import Foundation
      func show(_ value: Any?) { print(value.map { "\\($0)" } ?? "nil") }
      let value = try JSONDecoder().decode([\(name)].self, from: Data(contentsOf: URL(fileURLWithPath: "a.json")))[0]
      \(damages.map { "show(value.\($0.name))" }.joined(separator: "\n"))
      """, to: "main.swift")
    let real = try scratch.shell("swiftc -swift-version 6 -warnings-as-errors main.swift M.swift -o real && ./real")
    let patched = try String(contentsOfFile: scratch.folder + "/M.swift", encoding: .utf8)
    #expect(real.output == damages.map { $0.meaning + "\n" }.joined(), "\(real.errors)\n\(patched)")
    #expect(patched.contains("/// Kept.") && !patched.contains("try?"))
    #expect(patched.utf8.count { $0 == 13 } == (source.utf8.contains(13) ? patched.utf8.count { $0 == 10 } : 0))
  }

  private static let user: String = "struct M: Decodable {\n  let id: Int\n  let name: String\n  let email: String\n}\n"

  @Test(arguments: [
    (#"{"error": "expired", "id": 1}"#, "error response"), (#"{"width": 1, "id": 2}"#, "probably something else"),
    (#"{"id": 1, "name": "a", "email_address": "b"}"#, "may have been renamed"),
    (#"{"name": "a", "email": "b", "employer": {"id": 4}}"#, "may belong to something else"),
    (#"{"id": "x1", "name": "a", "email": "b"}"#, "not mended"),
  ])
  func aFaultIsNeverHidden(json: String, reason: String) throws {
    let result = try Scratch(["M.swift": Self.user, "a.json": json]).run(
      "fix", "a.json", "--source", "M.swift", "--model", "M")
    #expect(result.status == 1 && result.output.isEmpty && result.errors.contains(reason), "\(result)")
  }

  @Test(arguments: [
    // The parameter that changes is not the initializer's first.
    (
      "struct M: Decodable { let a: Int; let b: Int; init(a: Int, b: Int) { self.a = a; self.b = b } }",
      #"[{"a": 1, "b": null}]"#, "init(a: Int, b: Int?)"
    ),
    // The author's id is not the post's.
    (
      "struct M: Decodable { let id: Int; let n: Int }",
      #"[{"id": 1, "n": 1, "author": {"id": 4}}, {"n": 2, "author": {"id": 4}}]"#, "let id: Int?"
    ),
    ("struct M: Decodable { let id: Int; let n: Int }", #"[{"n": 2, "author": {"n": 1, "id": 4}}]"#, "let id: Int?"),
    ("struct M: Decodable { let zip: Int }", #"[{"zip": "02134"}]"#, "let zip: String"),
    (
      "enum M: String, Decodable { case cancelled, inProgress }", #"["canceled", "in_progress", "new"]"#,
      #""in_progress": "inProgress""#
    ),
    (
      """
      struct M: Codable {
        let on: Bool
        init(from d: Decoder) throws { on = try d.container(keyedBy: CodingKeys.self).decode(Bool.self, forKey: .on) }
      }
      """, #"[{"on": 1}]"#, "LenientBool.self"
    ),
  ])
  func thePatchKeepsWhatAValueMeans(source: String, json: String, expected: String) throws {
    let result = try Scratch(["M.swift": source, "a.json": json]).run(
      "fix", "a.json", "--source", "M.swift", "--model", "[M]")
    #expect(result.status == 0 && result.output.contains(expected), "\(result)")
  }

  @Test func theProjectsOtherFixturesKeepTheirValues() throws {
    let scratch = try Scratch([
      "M.swift": "struct M: Decodable { let id: Int; let userName: String? }",
      "old.json": #"{"id": 1, "userName": "a"}"#, "new.json": #"{"id": 1, "user_name": "b"}"#,
      ".codascope.json": #"{"version": 1, "strict": true, "checks": [{"files": "*.json", "model": "M"}]}"#,
    ])
    let result = try scratch.shell("codascope fix new.json --model M --write && codascope test")
    #expect(result.status == 0 && result.errors.contains("Also read it from"), "\(result)")
  }

  @Test func aStrategyIsSetWhereTheDecoderIsBuiltOrElseAdvised() throws {
    let source =
      "import Foundation\nstruct M: Decodable { let userName: String; let homePage: String }\nenum API { static let decoder = JSONDecoder() }\n"
    let scratch = try Scratch(["M.swift": source, "a.json": #"{"user_name": "a", "home_page": "b"}"#])
    let options = "a.json --source M.swift --model M"
    let advised = try scratch.shell("sed '$d' M.swift > N.swift; codascope fix a.json --source N.swift --model M")
    #expect(advised.status == 1 && advised.errors.contains("--keys convertFromSnakeCase"))
    #expect(
      try scratch.shell("codascope fix \(options) --write && codascope check \(options) --decoder API.decoder").status
        == 0)
  }

  @Test func writingKeepsLinksPermissionsAndTheByteOrderMark() throws {
    let scratch = try Scratch([
      "real/M.swift": "\u{FEFF}" + Self.user, "a.json": #"{"id": "1", "name": "a", "email": "b"}"#,
    ])
    let script = """
      mkdir src && ln -s ../real/M.swift src/M.swift && chmod 640 real/M.swift && codascope fix a.json --source src --model M --write &&
      test -L src/M.swift && grep -q QuotedValue real/M.swift && ls -l real | grep -c -e -rw-r----- && head -c 3 real/M.swift && ls real
      """
    #expect(try Array(scratch.shell(script).output.utf8) == Array("1\n\u{FEFF}M.swift\n".utf8))
  }

  @Test func aDependencysCheckoutIsNeverChanged() throws {
    let scratch = try Scratch([
      ".build/checkouts/kit/M.swift": Self.user, "a.json": #"{"id": "1", "name": "a", "email": "b"}"#,
    ])
    let result = try scratch.run("fix", "a.json", "--source", ".build/checkouts/kit/M.swift", "--model", "M", "--write")
    #expect(result.status == 1 && result.errors.contains("in a dependency"))
  }

  @Test func theExplorerWritesAPatchOnEnterAndTakesItBack() throws {
    let source =
      "enum Mood: String, Decodable {\n  case calm\n}\nstruct M: Decodable {\n  let mood: Mood\n  let id: Int\n}\n"
    let scratch = try Scratch(["M.swift": source, "a.json": #"{"mood": "wild", "id": "1"}"#])
    let tmux = try Tmux(scratch)
    try tmux.enter("codascope a.json --source M.swift --model M")
    try tmux.expect("2 errors")
    try tmux.type("F")
    try tmux.expect("2 errors → 0", "+  case wild")
    try tmux.press("Tab")
    try tmux.expect("2 errors → 1")
    try tmux.type("n")
    try tmux.expect("case unrecognized")
    try tmux.press("Enter")
    try tmux.expect("1 error", without: "Patch for")
    try tmux.type("u")
    try tmux.expect("2 errors", "taken back")
    #expect(try String(contentsOfFile: scratch.folder + "/M.swift", encoding: .utf8) == source)
  }

  @Test func theSnippetsOfCheckCompileWhereTheySayTheyGo() throws {
    let damages = Self.damages.filter { ["count", "ratio", "ids", "tags", "avatar", "city", "seen"].contains($0.name) }
    let members = damages.map(\.declaration).joined(separator: "\n")
    let scratch = try Scratch([
      "M.swift": "import Foundation\nstruct M: Decodable {\n\(members)\n}",
      "a.json": "{\(damages.map(\.damaged).joined(separator: ", "))}",
    ])
    let snippets = try scratch.check(model: "M").files[0].findings.compactMap {
      $0.fixes.last?.swift?.components(separatedBy: "\n\n")
    }
    let program = """
      import Foundation
      struct M: Decodable {
      \(members)
      enum CodingKeys: CodingKey { case \(damages.map(\.name).joined(separator: ", ")) }
      init(from decoder: any Decoder) throws {
      let container = try decoder.container(keyedBy: CodingKeys.self)
      \(snippets.map { $0[0] }.joined(separator: "\n"))
      }}
      \(Set(snippets.map { $0.dropFirst().joined(separator: "\n") }).joined(separator: "\n"))
      print(try JSONDecoder().decode(M.self, from: Data(contentsOf: URL(fileURLWithPath: "a.json"))).ids)
      """
    try scratch.write(program, to: "main.swift")
    let real = try scratch.shell("swiftc main.swift -o real && ./real")
    #expect(real.output == "[2, 3]\n", "\(real.errors)")
  }

  @Test(arguments: [
    ("struct M: Decodable { var x: Double? }", #"{"x": 9007199254740993}"#, "let x: Int64?"),
    ("import RealmSwift\nclass M: Object, Decodable { @Persisted var x: String }", "{}", nil),
    (
      "struct M: Decodable { init(from decoder: any Decoder) throws { _ = try String(from: decoder); throw Bad() } }\nstruct Bad: Error {}",
      #""text""#, nil
    ),
    (
      """
      struct M: Decodable {
        enum CodingKeys: CodingKey { case type }
        init(from d: Decoder) throws { _ = try d.container(keyedBy: CodingKeys.self).decode(String.self, forKey: .type) }
      }
      """, #"{"type": null}"#, nil
    ),
  ])
  func aSnippetFitsTheDeclarationOrIsLeftOut(source: String, json: String, snippet: String?) throws {
    let findings = try Scratch(["M.swift": source, "a.json": json]).check(model: "M").files[0].findings
    #expect(try #require(findings.first).fixes.last?.swift == snippet)
  }

  @Test func aPlainRunNamesTheProjectsOwnDecoder() throws {
    let source = """
      import Foundation
      struct M: Decodable { let userName: String }
      enum API {
        static var decoder: JSONDecoder {
          let decoder = JSONDecoder()
          decoder.keyDecodingStrategy = .convertFromSnakeCase
          return decoder
        }
      }
      """
    let scratch = try Scratch(["M.swift": source, "a.json": #"{"user_name": "a"}"#])
    let check = "codascope check a.json --source M.swift --model M"
    #expect(try scratch.shell(check).output.contains("pass --decoder API.decoder"))
    #expect(try scratch.shell(check + " --decoder API.decoder").status == 0)
  }
}
