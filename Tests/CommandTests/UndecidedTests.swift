import Testing

/// Code that cannot be had here stops only the documents that reach it, and never gives a verdict.
@Suite(.serialized) struct UndecidedTests {
  private static let limits: String = "final class Limits { static let shared = Limits(); var most = 1 }\n"

  private func verdicts(_ source: String, _ documents: [String], _ options: String...) throws -> [String] {
    let names = documents.indices.map { "\($0).json" }
    let scratch = try Scratch(Dictionary(uniqueKeysWithValues: zip(names + ["M.swift"], documents + [source])))
    return try scratch.check(names + ["--source", "M.swift", "--model", "M"] + options).files.map(\.verdict)
  }

  private func model(_ members: String = "", reading body: String) -> String {
    """
    import Tar
    struct M: Decodable {
      \(members)
      init(from decoder: any Decoder) throws {
        let number = try Int(from: decoder)
        \(body)
      }
    }
    """
  }

  @Test(arguments: [
    ("", "if number == 2 { Tar.spread() }"),
    ("", "guard number == 2 else { return }; let pot = Pot(); pot.stir()"),
    ("", "_ = [number].filter { $0 == 2 }.map { _ in Pot.size }"),
    ("func stir(_ pot: Pot? = nil) { Tar.spread() }", "if number == 2 { stir() }"),
    ("func stir(times: Int = Pot.size) {}", "if number == 2 { stir() } else { stir(times: 1) }"),
    ("static let size = Pot().size", "if number == 2 { _ = Self.size }"),
    ("let pot = Pot.shared", "if number == 2 { _ = pot }"),
    ("var pots: [Pot] = []", "if number == 2 { pots = try [Pot](from: Pot.decoder) }"),
    ("var size: Int { get { 1 } set { Pot.size = newValue } }", "if number * size == 2 { size = 0 }"),
    ("", #"if number == 2 { _ = Bundle.module.url(forResource: "a", withExtension: "json")! }"#),
    ("static let name = Bundle.main.bundleIdentifier!", "if number == 2 { _ = Self.name }"),
    ("", "Logger.shared.debug(Pot.describe(number)); if number == 2 { Tar.spread() }"),
  ])
  func onlyADocumentThatReachesItIsUndecided(members: String, body: String) throws {
    #expect(try verdicts(model(members, reading: body), ["1", "2", "null"]) == ["decodes", "undecided", "fails"])
  }

  @Test(arguments: [
    "@Coded struct M: Decodable { let id: Int }",
    "struct M: Decodable { @Lossy var id: Int }",
    "import Tar\nstruct M: Resource {}", "struct M: Decodable, DeclaredElsewhere {}",
    "import Tar\nclass M: Pot { required init(from decoder: any Decoder) throws { try super.init(from: decoder) } }",
    "import Tar\nenum M: String, Decodable, UnknownCaseDecodable { case a }",
    "struct M: Decodable { let id: URL }\n"
      + "extension KeyedDecodingContainer { func decode(_: URL.Type, forKey: Key) -> URL { Lossy.url() } }",
    "import Tar\nstruct M: Decodable { init(from decoder: any Decoder) { _ = try? Pot(from: decoder) } }",
  ])
  func whatMayDoTheDecodingIsNeverLeftOut(source: String) throws {
    #expect(try verdicts(source, [#"{"id": 1}"#]) == ["undecided"])
  }

  @Test(arguments: [
    "import Money\nstruct M: Decodable { let price: Price }",
    "import Money\nstruct M: Decodable { let price: Money.Price<Int> }",
    "import Money\nstruct M: Decodable, Priced { let price: Int }",
    "import Money\nstruct M: Decodable { init(from decoder: any Decoder) throws { _ = cents(1) } }\n"
      + "func cents(_ units: Int) -> Int { Money.round(units) }",
  ])
  func aPrintedReplacementCompiles(source: String) throws {
    let scratch = try Scratch(["M.swift": source, "a.json": #"{"price": 1}"#])
    let finding = try #require(try scratch.check(model: "M").files[0].findings.first { $0.kind == "notRun" })
    #expect(finding.hint?.contains("check out Money (swift package resolve") == true)
    let starter = try #require(finding.fixes.first?.swift)
    try scratch.write(
      starter.split(separator: "\n").map { $0.contains("fatalError") ? "100" : $0 }.joined(separator: "\n"),
      to: "Fix.swift")
    #expect(try scratch.check(model: "M", "--replace", "Fix.swift").files[0].verdict == "decodes")
  }

  @Test func anUndecidedCheckCannotPass() throws {
    let scratch = try Scratch(["M.swift": model(reading: "Tar.spread()"), "a.json": "1"])
    for command in ["check", "suggest"] {
      let result = try scratch.run(command, "a.json", "--source", "M.swift", "--model", "M")
      #expect(result.status == 2 && result.output.contains("undecided"))
    }
    #expect(try scratch.run("check", "a.json", "--allow", "notRun").status == 2)
  }

  @Test func anErrorThatCannotDescribeItselfIsStillTheVerdict() throws {
    let error = "struct Bad: Error, CustomStringConvertible { var description: String { Tar.words } }"
    #expect(try verdicts(model(error, reading: "if number > 0 { throw Bad() }"), ["1"]) == ["fails"])
  }

  @Test(arguments: [
    ("enum Limits { static var most = 1 }\nfunc launch() { Limits.most = 5 }", "Limits.most"),
    (limits + "func launch() { let limits = Limits.shared; limits.most = 5 }", "Limits.shared.most"),
    (
      limits + "func raise(_ limits: Limits) { limits.most = 5 }\nfunc launch() { raise(Limits.shared) }",
      "Limits.shared.most"
    ),
    (
      limits
        + "class App { let limits = Limits.shared; func run() { limits.most = 5 } }\nfunc launch() { App().run() }",
      "Limits.shared.most"
    ),
    (
      "import Foundation\nlet shared = NumberFormatter()\nfunc launch() { shared.prepare() }\n"
        + "extension NumberFormatter { func prepare() { formatWidth = 5 } }", "shared.formatWidth"
    ),
    (
      "import Foundation\nfunc launch() { UserDefaults.standard.register(defaults: [\"most\": 5]) }",
      #"UserDefaults.standard.integer(forKey: "most")"#
    ),
    (
      limits
        + "struct Start { init(_ limits: Limits) { limits.most = 5 } }\nfunc launch() { _ = Start(Limits.shared) }",
      "Limits.shared.most"
    ),
    (
      limits
        + "class App { let limits: Limits = .shared; func run() { limits.most = 5 } }\nfunc launch() { App().run() }",
      "Limits.shared.most"
    ),
    (
      limits
        + "func adjust(_ change: (Limits) -> Void) { change(Limits.shared) }\nfunc launch() { adjust { $0.most = 5 } }",
      "Limits.shared.most"
    ),
    ("var most: Int!\nfunc launch() { most = 5 }", "most"),
    (
      "final class Limits { static let shared = Limits(); var most = 1; func raise() { most = 5 } }\n"
        + "func launch() { Limits.shared.raise() }", "Limits.shared.most"
    ),
  ])
  func stateThatTheLaunchSetsUpIsNotGuessed(state: String, limit: String) throws {
    let source = model(reading: "if number > 1 { if number > \(limit) { throw CancellationError() } }") + "\n" + state
    #expect(try verdicts(source, ["1", "3"]) == ["decodes", "undecided"])
    #expect(try verdicts(source, ["3", "6"], "--setup", "launch()") == ["decodes", "fails"])
  }

  @Test func aLoggerThatStopsTheProgramIsRun() throws {
    let log = "\nenum Log { static func error(_ text: String) { assertionFailure(text) } }"
    let source = model(reading: #"if number == 2 { Log.error("two") }"#) + log
    #expect(try verdicts(source, ["1", "2"]) == ["decodes", "fails"])
    #expect(try verdicts(source, ["2"], "--release") == ["decodes"])
  }

  @Test func aLogThatTheModelReadsBackIsKept() throws {
    let log = "\nfinal class Log { var lines: [String] = []; func warning(_ text: String) { lines.append(text) } }"
    let body =
      #"let log = Log(); if number == 2 { log.warning("two") }; guard log.lines.isEmpty else { throw CancellationError() }"#
    #expect(try verdicts(model(reading: body) + log, ["1", "2"]) == ["decodes", "fails"])
  }

  @Test func aDecoderThatTheLaunchSetsUpIsNotGuessed() throws {
    let source = """
      import Foundation
      struct M: Decodable { let userId: Int }
      enum API { static let decoder = JSONDecoder() }
      func launch() { API.decoder.keyDecodingStrategy = .convertFromSnakeCase }
      """
    let documents = [#"{"user_id": 1}"#]
    #expect(try verdicts(source, documents, "--decoder", "API.decoder") == ["undecided"])
    #expect(try verdicts(source, documents, "--decoder", "API.decoder", "--setup", "launch()") == ["decodes"])
    #expect(try verdicts(source, documents, "--decoder", "API.decoder", "--setup", "") == ["fails"])
  }

  @Test func stateThatNothingElseChangesIsKnown() throws {
    let state = "final class Limits { static let shared = Limits(); var most = 1, other = 0; func set() { other = 1 } }"
    let source = model(reading: "if number > Limits.shared.most { throw CancellationError() }") + "\n" + state
    #expect(try verdicts(source, ["1", "3"]) == ["decodes", "fails"])
  }

  @Test func aFormatterThatADecodeChangesIsFreshForTheNext() throws {
    let body =
      #"guard Self.formatter.isLenient == false else { throw CancellationError() }; Self.formatter.isLenient = number > 0"#
    let source = "import Foundation\n" + model("static let formatter = DateFormatter()", reading: body)
    #expect(try verdicts(source, ["1", "1"]) == ["decodes", "decodes"])
  }

  @Test func codeThatWasPutOffIsCompiledWhenItIsReached() throws {
    let members = """
      struct Copy: Encodable {
        func encode(to encoder: any Encoder) throws { throw CancellationError() }
      }
      """
    let source =
      "import Foundation\n" + model(members, reading: "if number == 2 { _ = try JSONEncoder().encode(Copy()) }")
    #expect(try verdicts(source, ["1", "2", "1"]) == ["decodes", "fails", "decodes"])
  }

  /// It is large enough to be split into files, to be compiled in batches, and to have its comparisons put off.
  @Test func aLargeGeneratedFileBehavesAsASmallOne() throws {
    let fields = (0..<8).map { "let someLongFieldNameOfTheSchema\($0): Swift.Optional<Swift.String>" }
    let types = (0..<160).map { "struct T\($0): Codable, Hashable {\n\(fields.joined(separator: "\n"))\n}" }
    let holder = "struct All: Decodable { " + (0..<160).map { "let t\($0): T\($0)?" }.joined(separator: "; ") + " }"
    let source = """
      import Tar
      struct Code: Decodable { let text: String }
      enum API {
        struct Code: Decodable { let number: Int }
        enum Schemas {
          \(types.joined(separator: "\n"))
          \(holder)
          struct Coded: Decodable { let code: Code }
          struct Late: Decodable { init(from decoder: any Decoder) throws { Tar.spread() } }
        }
      }
      struct Pair: Decodable {
        init(from decoder: any Decoder) throws {
          let both = try [API.Schemas.T150](from: decoder)
          guard both[0] == both[1] else { throw CancellationError() }
        }
      }
      struct M: Decodable { let all: API.Schemas.All?, coded: API.Schemas.Coded?, late: API.Schemas.Late?, pair: Pair? }
      """
    let documents = [
      #"{"all": {"t159": {}}, "coded": {"code": {"number": 1}}}"#, #"{"late": 1}"#, #"{"pair": [{}, {}]}"#,
      #"{"pair": [{}, {"someLongFieldNameOfTheSchema0": "a"}]}"#,
    ]
    #expect(try verdicts(source, documents) == ["decodes", "undecided", "decodes", "fails"])
  }

  @Test func aDefaultInitializerDoesNotReachAModuleThatCannotSeeIt() throws {
    let scratch = try Scratch([
      "Package.swift": """
      // swift-tools-version:6.0
      let package = Package(name: "P", targets: [.target(name: "Core"), .target(name: "App", dependencies: ["Core"])])
      """,
      "Sources/Core/Core.swift": "public enum Size: String, Decodable, CaseIterable { case small }",
      "Sources/App/App.swift": """
      import Core
      extension Decodable where Self: CaseIterable & RawRepresentable, RawValue == String {
        public init(from decoder: any Decoder) throws { self = Self.allCases.first! }
      }
      enum Shade: String, Decodable, CaseIterable { case dark }
      struct M: Decodable { let size: Size?, shade: Shade? }
      """, "0.json": #"{"shade": "new"}"#, "1.json": #"{"size": "new"}"#,
    ])
    let report = try scratch.check(["0.json", "1.json", "--source", ".", "--model", "M"])
    #expect(report.files.map(\.verdict) == ["decodes", "undecided"])
  }

  @Test func whatASubclassHandsToSuperIsDiagnosed() throws {
    let source = """
      import Foundation
      struct M: Decodable { let id: Int, fullName: String }
      final class API: JSONDecoder, @unchecked Sendable {
        struct Envelope<Value: Decodable>: Decodable { let data: Value }
        override func decode<Value: Decodable>(_ type: Value.Type, from data: Data) throws -> Value {
          keyDecodingStrategy = .convertFromSnakeCase
          return try super.decode(Envelope<Value>.self, from: data).data
        }
      }
      """
    let scratch = try Scratch(["M.swift": source, "a.json": #"{"data": {"id": "1", "full_name": 2}}"#])
    #expect(
      try scratch.check(model: "M", "--decoder", "API()").brief == [
        "typeMismatch /data/id", "typeMismatch /data/full_name",
      ])
  }
}
