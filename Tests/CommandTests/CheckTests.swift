import Foundation
import Support
import Testing

@Suite(.serialized) struct CheckTests {
  private static let user: String = "struct User: Decodable {\n  let id: Int\n  let nickname: String?\n}\n"

  @Test func theTextReportReadsLikeACompiler() throws {
    let scratch = try Scratch(["a.json": "[{\"id\": 1},\n {\"id\": null}]", "M.swift": Self.user])
    let result = try scratch.run("a.json", "--source", "M.swift", "--model", "[User]")
    #expect(result.status == 1)
    #expect(
      result.output == """
        a.json:2:9: error: User.id wants Int but found null [valueNotFound]
            2 |  {"id": null}]
              |         ^~~~ [1].id
          your app throws this one
          null is a value, not an absent key, and only an optional takes it; a default value does not
          declared at M.swift:2: let id: Int
          fix: Make it optional; it is null in 1 of 2
              let id: Int?
          lesson: codascope learn null-or-absent
        a.json: 1 error

        """)
  }

  @Test(arguments: [
    (["check", "none.json"], "cannot read none.json: no such file or directory"),
    (["check", "a.json", "--modle", "X"], "unknown option --modle; did you mean --model?"),
    (
      ["check", "a.json", "--keys", "snake_case"], "unknown key strategy snake_case; did you mean convertFromSnakeCase?"
    ),
    (["check", "a.json", "--dates=iso8061"], "unknown date strategy iso8061; did you mean iso8601?"),
    (["check", "a.json", "--at", "/dta"], "the document has nothing at /dta; did you mean /data?"),
    (["check", "a.json", "--model"], "--model needs a value: TYPE"),
    (
      ["infer", "a.json", "--name", "String"],
      "the models cannot call a type String, as Swift needs that name; choose another --name"
    ),
    (["chekc", "a.json"], "there is no file or command chekc; did you mean check?"),
    (["check", "deep.json"], "cannot read deep.json: it is nested deeper than the limit of 10,000 levels"),
    (["check", "huge.json"], "cannot read huge.json: it is larger than the limit of 2 GB"),
  ])
  func whatCannotRunGetsOneLine(arguments: [String], message: String) throws {
    let scratch = try Scratch(["a.json": #"{"data": 1}"#, "deep.json": String(repeating: "[", count: 10_001)])
    let result = try scratch.shell(
      "dd if=/dev/null of=huge.json bs=1 seek=2147483649 2>/dev/null; codascope \"$@\"", arguments)
    #expect([result.output, result.errors, "\(result.status)"] == ["", "codascope: \(message)\n", "2"])
  }

  @Test func aModelThatCannotBeBuiltSaysWhy() throws {
    let scratch = try Scratch([
      "a.json": "{}", "M.swift": Self.user, "Bad.swift": "struct Bad: Decodable {\n  let id: Int = \"\"\n}",
    ])
    #expect(try scratch.run("check", "a.json", "--source", "M.swift", "--model", "Usr").errors.contains("User"))
    let broken = try scratch.run("check", "a.json", "--source", "Bad.swift", "--model", "Bad")
    #expect(broken.status == 2 && broken.errors.contains("Bad.swift:2"))
    let bare = try scratch.shell(
      "PATH=$PRODUCTS; codascope check a.json && CODASCOPE_CACHE=$PWD/c codascope check a.json --source M.swift --model User"
    )
    #expect(bare.output == "a.json: valid JSON\n" && bare.errors.contains("swiftc") && bare.status == 2)
  }

  @Test func strictAndAllowDecideTheStatusOfWarnings() throws {
    let scratch = try Scratch(["a.json": "[1,]"])
    let statuses = try [[], ["--strict"], ["--strict", "--allow", "nonStandard"]].map {
      try scratch.shell("codascope check a.json \"$@\"", $0).status
    }
    #expect(statuses == [0, 1, 0])
  }

  @Test func manyFilesEndWithASummary() throws {
    let scratch = try Scratch([
      "f/a.json": #"{"id": 1}"#, "f/g/b.jsonl": "{\"id\": 1}\n{\n{\"id\": \"x\"}\n", "f/.hidden.json": "",
      "f/folder.json/notes.txt": "",
      "M.swift": Self.user,
    ])
    let result = try scratch.run("check", "f", "--source", "M.swift", "--model", "User")
    #expect(result.status == 1 && result.output.hasSuffix("2 files: 1 passed, 1 failed (2 errors, 0 warnings)\n"))
    let findings = try scratch.check(["f/g/b.jsonl", "--source", "M.swift", "--model", "User"]).files[0].findings
    #expect(findings.map { "\($0.record ?? 0) \($0.kind) \($0.pointer)" } == ["2 syntax ", "3 typeMismatch /id"])
  }

  @Test func filesAsPeopleSaveThemReadLikeCleanOnes() throws {
    let scratch = try Scratch(["M.swift": Self.user])
    let body = "{\"data\":\r\n {\"id\": \"é\"}}"
    let saved = [
      Data(("\u{FEFF}" + body).utf8), try #require(body.data(using: .utf16)),
      Data(("HTTP/2 200\r\nage: 1\r\n\r\n" + body).utf8),
    ]
    for data in saved {
      try data.write(to: URL(fileURLWithPath: scratch.folder + "/a.json"))
      #expect(try scratch.check(model: "User", "--at", "/data").brief == ["typeMismatch /data/id"])
    }
    #expect(
      try scratch.shell("codascope check <(echo '[1]') -", input: "2").output.hasPrefix("2 files: 2 passed"))
  }

  @Test func anEncodingThatJSONDecoderRefusesIsNamed() throws {
    let result = try Scratch().shell(#"printf '\377\376\0\0001\0\0\0' | codascope check"#)
    #expect(result.output.contains("error: JSONDecoder refuses little-endian UTF-32 with a byte order mark"))
  }

  @Test func aSavedReportGroupsRepeatsAsTheRunDid() throws {
    let scratch = try Scratch([
      "a.json": "HTTP/2 200\n\n" + #"[{"id": "1", "x": 0}, {"id": "2", "x": 0}, {"id": null}]"#, "M.swift": Self.user,
    ])
    let live = try scratch.shell(
      "check() { codascope check a.json --source M.swift --model [User] $@; }; check --format json > saved; check")
    let saved = try scratch.run("check", "a.json", "--report", "saved")
    let headings = { (text: String) in text.split(separator: "\n").filter { $0.hasPrefix("a.json") } }
    #expect(headings(saved.output).prefix(3) == headings(live.output).prefix(3))
    #expect(headings(saved.output).count == 5 && saved.output.contains("the same in 2 places"))
  }

  @Test func oddPathsStayText() throws {
    let name = "-a \"b\" 'c' $(d)\n\u{1B}"
    let scratch = try Scratch(["\(name).json": "{}", "\(name)/\(name).swift": Self.user])
    let result = try scratch.run("check", "--source", name, "--model", "User", "--", "\(name).json")
    #expect(
      result.status == 1 && result.output.hasPrefix(#"-a "b" 'c' $(d)\n\u001b.json:1:1: error"#)
        && !result.output.contains("\u{1B}"))
  }

  @Test func findingsFromElsewhereArePlaced() throws {
    let scratch = try Scratch(["a.json": #"[{"user_id": "1"}]"#])
    let error =
      "DecodingError.typeMismatch: expected value of type Int. Path: [0].userId. Debug description: Expected to decode Int."
    #expect(try scratch.shell("codascope check a.json --error \"$1\" --format json > saved", [error]).status == 1)
    #expect(try scratch.check(["a.json", "--report", "saved"]).brief == ["typeMismatch /0/user_id"])
  }

  @Test func suggestRanksModelsInsideAnEnvelope() throws {
    let scratch = try Scratch([
      "a.json": #"{"data": [{"song_id": 1, "title": "a"}]}"#,
      "M.swift": Self.user + "struct Song: Decodable { let songId: Int; let title: String }",
    ])
    let result = try scratch.run("suggest", "a.json", "--source", "M.swift")
    #expect(
      result.status == 0
        && result.output.hasPrefix(
          "1.  0 errors, 0 warnings  --model '[Song]' --keys convertFromSnakeCase --at /data\n")
    )
    #expect(try scratch.run("models", "--source", "M.swift").output == "User  M.swift:1\nSong  M.swift:5\n")
  }

  @Test func suggestNamesALikelyModelThatDoesNotBuild() throws {
    let scratch = try Scratch([
      "a.json": #"{"id": 1, "price": 2}"#,
      "M.swift": Self.user + "struct Offer: Decodable { let id: Int; let price: Strng }",
    ])
    let result = try scratch.run("suggest", "a.json", "--source", "M.swift")
    #expect(result.errors.hasPrefix("codascope: Offer has keys like") && result.output.contains("--model User"))
  }

  @Test func caveatsOfTheBuildArePrintedOnce() throws {
    let scratch = try Scratch(["f/a.json": "{}", "f/b.json": "{}", "M.swift": "struct M: Decodable {}"])
    let output = try scratch.run("check", "f", "--replace", "M.swift", "--model", "M").output
    #expect(output.components(separatedBy: "[caveat]").count == 2)
  }

  @Test(arguments: [
    ("1-feed", 8, 1), ("2-weather", 11, 2), ("3-checkout", 0, 4), ("4-library", 0, 0),
    SystemFoundation.acceptsFractionalSeconds ? ("5-transit", 5, 1) : ("5-transit", 6, 0),
  ])
  func eachSampleShowsWhatItSaysAndCanBeInferred(name: String, errors: Int, warnings: Int) throws {
    struct Manifest: Decodable {
      let model: String
      let options: [String]?
    }
    let scratch = try Scratch()
    let folder = "\(Scratch.project)/Samples/Responses/\(name)"
    let manifest = try JSONDecoder().decode(
      Manifest.self, from: Data(contentsOf: URL(fileURLWithPath: folder + "/sample.json")))
    let findings = try scratch.check(
      [folder + "/response.json", "--source", folder, "--model", manifest.model] + (manifest.options ?? [])
    ).files[0].findings
    #expect(["error", "warning"].map { severity in findings.count { $0.severity == severity } } == [errors, warnings])
    #expect(
      try scratch.shell("cp \"$1\" a.json && codascope infer a.json --name Top > M.swift", [folder + "/response.json"])
        .status == 0)
    #expect(try scratch.check(model: "Top").brief == [])
  }

  @Test func helpCompletionsAndManualNameEveryOption() throws {
    let scratch = try Scratch()
    for command in ["--help", "completions bash", "completions zsh", "completions fish", "manual"] {
      let output = try scratch.shell("codascope \(command)").output
      #expect(["configuration", "json5", "strict", "suggest"].allSatisfy(output.contains), "\(command)")
    }
    let script =
      "eval \"$(codascope completions bash)\"; COMP_WORDS=(codascope --keys convertFromS); COMP_CWORD=2; _codascope; echo $COMPREPLY"
    #expect(try scratch.shell(script).output == "convertFromSnakeCase\n")
  }
}
