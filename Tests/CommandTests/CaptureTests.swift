import Foundation
import Testing

/// Responses as people really capture them.
@Suite struct CaptureTests {
  private static let body: String = #"{"id": "x"}"#

  private func check(_ text: String, _ options: String...) throws -> Scratch.Report.File {
    try Scratch(["a.txt": text]).check(["a.txt", "--model", "[String: Int]"] + options).files[0]
  }

  @Test(arguments: [
    "\u{1B}[1;39m{\u{1B}[0m\u{1B}[34m\"id\"\u{1B}[0m: \"x\"}", #"Optional("{\"id\": \"x\"}")"#, #"{\"id\": \"x\"}"#,
    "▿ Optional<String>\n  - some : \"{\\\"id\\\": \\\"it\\'s\\\"}\"\n", #"(String) $R0 = "{\"id\": \"x\"}""#,
    "*   Trying 127.0.0.1:80...\n> GET / HTTP/1.1\r\n> Cookie: secret\r\n> \r\n< HTTP/1.1 200 OK\r\n< \r\n{ [11 bytes data]\n* Connection #0 to host a left intact\n"
      + body,
    "* Connected\n> GET / HTTP/2\n>\n< HTTP/2 200\n<\n" + body + "* Connection #0 to host a left intact\n",
  ])
  func whatACapturingToolAddedIsLeftOutWithANote(text: String) throws {
    let findings = try check(text).findings
    #expect(findings.map(\.kind).sorted() == ["caveat", "typeMismatch"])
  }

  @Test(arguments: [
    ("2026-12-01 10:00:31.123 App[1:2] Response: " + body, "log line"),
    ("Here it is:\n```json\n\(body)\n```\nDone.", "code fence"),
    (#""{\"id\": \"x\"}""#, "holds JSON"), (")]}',\n" + body, ")]}'"), ("cb(\(body));", "JSONP"),
    ("<br />\n<b>Warning</b>:  Undefined array key [0] in <b>a.php</b><br />\n" + body, "PHP warning"),
  ])
  func whatTheServerMayHaveSentIsAnErrorUntilUnwrapped(text: String, cause: String) throws {
    let error = try #require(check(text).findings.first)
    #expect((error.message + (error.hint ?? "")).contains(cause) && error.hint?.contains("--unwrap") == true)
    #expect(try check(text, "--unwrap").findings.filter { $0.severity == "error" }.map(\.pointer) == ["/id"])
  }

  @Test func aCodeFenceIsFoundAfterLongProse() throws {
    let text = String(repeating: "Some words.\n", count: 10_000) + "```json\n\(Self.body)\n```\nDone."
    #expect(try check(text, "--unwrap").findings.filter { $0.severity == "error" }.map(\.pointer) == ["/id"])
  }

  @Test(arguments: [
    "{\n  id = 1;\n}", "# A\n{}", "{'a': None}", #"{"a": {"b": 1}"#, "{\"a\": 1} 12 oops", "{\"a\": 1}{\"a\": 2}",
    "{a: 1}", "A: {\"a\": 1}\nB: {\"a\": 2}",
  ])
  func anyOptionThatIsAdvisedWorks(text: String) throws {
    let error = try #require(check(text).findings.first { $0.severity == "error" })
    let advised = ["--json5", "--lines", "--unwrap"].filter { error.hint?.contains($0) == true }
    let verdict = try Scratch(["a.txt": text]).check(["a.txt", "--model", "[String: Int]"] + advised).files[0].verdict
    #expect((verdict == "decodes") == !advised.isEmpty)
    #expect(error.message.contains("NSDictionary") == text.contains(" = "))
  }

  @Test(arguments: [
    ("[12:00] got: {\"id\": 1}\n[12:01] got: {\"id\": 1, \"na\n", ["--lines"], "string"),
    ("A:\n```json\n[1]\n```\nB:\n```json\n{}\n```\n", [], "more than one Markdown code fence"),
    (#"App[1:2] request {"id": 1} response {"id": 2}"#, [], #"found "response""#),
  ])
  func aFaultInsideAWrapperIsNamedAsItself(text: String, options: [String], cause: String) throws {
    let findings = try Scratch(["a.txt": text]).check(["a.txt", "--unwrap"] + options).files[0].findings
    #expect(findings.filter { $0.severity == "error" }.map { $0.message.contains(cause) } == [true], "\(findings)")
  }

  @Test func aStreamWithNoRecordsDoesNotPass() throws {
    let result = try Scratch(["a.sse": "data: [DONE]\n\n"]).run("check", "a.sse", "--model", "Int")
    #expect(result.status == 2 && result.errors.contains("has no records"), "\(result)")
  }

  @Test func aBrokenEncodingIsNotUnwrapped() throws {
    let result = try Scratch().shell(#"printf '\0\0\0\264{\\"a\\":1}\n' > a.json; codascope check a.json"#)
    #expect(result.status == 1 && result.output.contains("[syntax]"), "\(result)")
  }

  @Test func eventsAndIndentedValuesAreRecordsWithTheirOwnLines() throws {
    let events =
      ": hi\r\n\r\nevent: a\r\ndata: {\"a\":\r\n: between\r\ndata: \"x\"}\r\n\r\ndata: {\"a\":\r\n\r\ndata:{\"a\": 1}\r\n\r\ndata: [DONE]\r\n\r\n"
    let values = "{\n  \"a\": \"x\"\n}\n{\"a\":\n{\n  \"a\": oops,\n  \"b\": 1\n}\n{\"a\": 1}\n"
    let scratch = try Scratch(["events": events, "values": values])
    let places = try scratch.shell(
      "(codascope check events --model '[String: Int]'; codascope check values --lines --model '[String: Int]') | grep error: | cut -d: -f1,2"
    )
    #expect(places.output == "events:6\nevents:8\nvalues:2\nvalues:4\nvalues:6\n")
  }

  @Test func aGraphQLErrorIsGivenAsTheCause() throws {
    let json = #"{"data": {"user": null}, "errors": [{"message": "Forbidden", "path": ["user", "email"]}]}"#
    let report = try Scratch(["a.json": json]).check([
      "a.json", "--model", "[String: [String: String]]", "--at", "/data",
    ])
    #expect(report.files[0].findings[0].hint?.contains("Forbidden") == true)
  }

  private static let archive: String = {
    let responses = [
      ("GET", "/v1/users/1?token=secret", 200, #""text": "{\"id\": 1}""#),
      ("OPTIONS", "/v1/users/2", 204, #""size": 0"#),
      ("GET", "/v1/users/2;session=secret", 200, #""encoding": "base64", "text": "eyJpZCI6ICJ4In0=""#),
      ("GET", "/v1/users/3", 200, #""size": 9"#),
      ("GET", "/v1/users/1/posts", 200, #""text": "[]""#),
    ]
    let entries = responses.map { method, path, status, content in
      #"{"request": {"method": "\#(method)", "url": "https://me:secret@example.com\#(path)", "headers": [{"value": "secret"}]},"#
        + #" "response": {"status": \#(status), "content": {"mimeType": "application/json", \#(content)}}}"#
    }
    return #"{"log": {"version": "1.2", "entries": [\#(entries.joined(separator: ","))]}}"#
  }()

  @Test(arguments: ["text", "json", "github"]) func anArchiveGivesItsBodiesAndNoSecret(format: String) throws {
    let result = try Scratch(["a.har": Self.archive]).run(
      "check", "a.har", "--request", "/v1/users/*", "--model", "[String: Int]", "--format", format)
    let all = result.output + result.errors
    #expect(result.status == 2 && all.contains("GET /v1/users/2") && all.contains("body is missing"))
    #expect(!all.contains("secret") && !all.contains("posts"))
  }

  @Test func otherCommandsTakeBodiesAndAPointerTheArchiveItself() throws {
    let scratch = try Scratch(["a.har": Self.archive])
    #expect(try scratch.run("infer", "a.har", "--request", "GET /v1/users/1").output.contains("let id: Int"))
    #expect(try scratch.run("check", "a.har", "--at", "/log/version", "--model", "String").status == 0)
    #expect(try scratch.run("check", "a.har", "--request", "/v2/*").errors.contains("it has GET /v1/users/*"))
  }

  @Test func theExplorerListsRequestsAndKeepsAModelForEachRoute() throws {
    let tmux = try Tmux(Scratch(["a.har": Self.archive]))
    try tmux.enter("codascope a.har")
    try tmux.expect("200 GET    /v1/users/3", "body is missing")
    try tmux.press("Enter")
    try tmux.expect("id: 1", without: "Requests")
    try tmux.enter("m[String: Int]")
    try tmux.expect("0 errors")
    try tmux.press("Escape")
    try tmux.expect("Requests", "1 error")
    try tmux.enter("GET /2")
    try tmux.expect("wants Int")
  }

  @Test func aStreamIsShownAsItArrives() throws {
    let tmux = try Tmux(Scratch())
    try tmux.enter(#"(printf 'data: {"a": "first"}\n\n'; sleep 60) | codascope"#)
    try tmux.expect("1 record", "reading")
  }

  @Test func aLoggedErrorIsPointedOutAmongAModelsFindings() throws {
    let report = try Scratch(["a.json": #"[{"a": "x"}, {"a": null}]"#]).check([
      "a.json", "--model", "[[String: Int]]", "--error", "Value not found for `1.a` key.",
    ])
    #expect(
      report.files[0].findings.map { $0.hint?.contains("the logged error is this one") == true } == [false, true])
  }
}
