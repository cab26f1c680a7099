import Testing

@Suite struct ShapeTests {
  private static let files: [String: String] = [
    "M.swift": """
    enum State: String, Decodable { case on }
    struct Film: Decodable { let id: Int; let name: String?; let state: State?; let poster: String? }
    """,
    "old.json": #"[{"id": 1, "name": "Tides", "state": "on", "x": 1}, {"id": 2, "name": "Fog", "x": 2}]"#,
    "new.json": #"[{"id": 1, "title": "Tides", "state": "on", "x": 1}, {"id": 2, "title": "Fog", "x": 2}]"#,
    "bad.json": #"[{"id": "1", "name": "Tides", "state": "off"}, {"id": 2, "name": "Fog"}]"#,
  ]
  private static let model: String = "--source M.swift --model '[Film]'"

  @Test func theShapePointsOutWhatTheModelMisses() throws {
    let output = try Scratch(Self.files).shell("codascope shape old.json bad.json \(Self.model)").output
    for words in [
      "number 3, string 1", #"no case for "off""#, "unread", "Never gets a value: Film.poster",
      "always has a value: Film.name",
    ] {
      #expect(output.contains(words), "\(output)")
    }
  }

  @Test func harmComesFirstAndDecidesTheStatus() throws {
    let result = try Scratch(Self.files).shell("codascope diff old.json bad.json \(Self.model)")
    #expect(result.status == 1)
    #expect(
      result.output == """
        [].id has changed from number to string in 1 of 2: Film.id throws
        [].state has new values: "off": Film.state throws
        [].x is gone
        3 changes, 2 of them harmful to [Film]

        """)
  }

  @Test(arguments: [(#"{"a": 1, "title": "x"}"#, false), (#"{"a": 1, "colour": "y"}"#, true)])
  func aRenameThatOnlyThePlaceSuggestsIsMarked(json: String, isGuess: Bool) throws {
    let scratch = try Scratch(["old.json": #"{"a": 1, "name": "x"}"#, "new.json": json])
    let output = try scratch.run("diff", "old.json", "new.json", "--format", "json").output
    #expect(output.contains("renamed") && output.contains(#""isGuess": true"#) == isGuess, "\(output)")
  }

  @Test func anEscapedStringIsTheSameValue() throws {
    let shape = try Scratch(["a.json": #"["caf\u00e9", "café", "a\/b"]"#]).run("shape", "a.json").output
    #expect(shape.contains(#"  "café", "a/b"\#n"#), "\(shape)")
  }

  @Test func aRefreshedFixtureCannotHideALossAndFixUsesTheRename() throws {
    let scratch = try Scratch(Self.files)
    try scratch.write(
      #"{"version": 1, "source": "M.swift", "checks": [{"files": "old.json", "model": "[Film]"}]}"#,
      to: ".codascope.json")
    _ = try scratch.shell(
      "git init -q . && git add old.json && git -c user.name=a -c user.email=a@example.com commit -qm a && cp new.json old.json"
    )
    #expect(try scratch.run("test").status == 0)
    let since = try scratch.run("test", "--since", "HEAD")
    #expect(
      since.status == 1 && since.output.contains("[].name is renamed to [].title, so Film.name loses its value"),
      "\(since)")
    #expect(try scratch.run("test", "--since", "nowhere").status == 2)
    #expect(
      try scratch.shell("codascope fix old.json \(Self.model) --since HEAD").output.contains(#"case name = "title""#))
    let moved = try scratch.shell(
      "git checkout -q old.json; git mv old.json moved.json; cp moved.json added.json; echo >> added.json; "
        + "sed -i.bak 's/old.json/*ed.json/' .codascope.json; codascope test --since HEAD")
    #expect(moved.errors == "added.json is not in that revision, so it was not compared.\n", "\(moved)")
  }

  @Test func aRenameMayGiveAnotherFixtureItsValueBack() throws {
    let scratch = try Scratch(Self.files)
    try scratch.write(
      #"{"version": 1, "source": "M.swift", "checks": [{"files": ["old.json", "new.json"], "model": "[Film]"}]}"#,
      to: ".codascope.json")
    let result = try scratch.shell(
      "git init -q . && git add old.json && git -c user.name=a -c user.email=a@example.com commit -qm a && cp new.json old.json"
        + " && codascope fix old.json \(Self.model) --since HEAD")
    #expect(result.output.contains(#"case name = "title""#), "\(result)")
  }

  @Test func theExplorerGoesFromARareKindToItsValuesAndComparesFiles() throws {
    let tmux = try Tmux(Scratch(Self.files))
    try tmux.enter("codascope old.json bad.json")
    try tmux.expect("Files")
    try tmux.press("Escape")
    try tmux.type("v")
    try tmux.expect("Shape of 2 documents", "in 1 of 4")
    try tmux.enter("id: string")
    try tmux.expect("bad.json", "1 of 1 value")
    try tmux.enter("=")
    try tmux.expect("From old.json to bad.json", "[].x is gone")
  }
}
