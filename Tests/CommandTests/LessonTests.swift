import DecodingDiagnostics
import Foundation
import JSONDocument
import Lessons
import Testing
import Workspace

@Suite(.serialized) struct LessonTests {
  private static let lessons: [Example] = Example.all(in: Scratch.project + "/Samples/Lessons", manifest: "lesson.json")

  private func attempt(_ example: Example, model: String, options: [String]?, in scratch: Scratch) throws -> (
    LessonProgress, FindingTable, Choices
  ) {
    try scratch.write(model, to: "Model.swift")
    let choices = try example.choices(options: options, modelPath: scratch.folder + "/Model.swift")
    let session = ModelSession(worker: Scratch.binary)
    let document = try DocumentReader.read(path: example.responsePath, dialect: choices.dialect(for: ""))
    let report = try session.report(document, named: "", choices, keepsReadings: false)
    return (
      try LessonProgress(of: Lesson(example), report: report, choices, using: session), report.table,
      choices
    )
  }

  /// What becomes of the real `JSONDecoder`, as the kind of a finding, or "ok".
  private func realOutcome(_ example: Example, _ choices: Choices, in scratch: Scratch) throws -> String {
    let configuration = choices.configuration.map { ", configuration: \($0)" } ?? ""
    try scratch.write(
      """
      import Foundation
      alarm(2)
      do {
        \(DecoderSource(strategies: choices.strategies, base: choices.decoder).text)
        _ = try decoder.decode(\(choices.model ?? "").self, from: FileHandle.standardInput.readDataToEndOfFile()\(configuration))
        print("ok")
      } catch let error as DecodingError { print(Mirror(reflecting: error).children.first!.label!) } catch { print("thrown") }
      """, to: "main.swift")
    let result = try scratch.shell(
      "swiftc main.swift Model.swift -o real || exit 1; SWIFT_BACKTRACE=enable=no ./real < \"$1\"; exit $?",
      [example.responsePath])
    try #require(result.status != 1, "\(result.errors)")
    return result.status == 0 ? String(result.output.dropLast()) : result.status == 128 + SIGALRM ? "hang" : "crash"
  }

  @Test(arguments: lessons.map(\.name)) func startsUnsolvedAndItsSolutionSolvesIt(name: String) throws {
    let scratch = try Scratch()
    let example = try #require(Self.lessons.first { $0.name == name })
    let (progress, table, choices) = try attempt(
      example, model: String(contentsOfFile: example.modelPath, encoding: .utf8), options: nil, in: scratch)
    #expect(progress == .hasFindings && table.groups.contains { $0.kind == example.manifest.finding })
    let errors = table.groups.filter { $0.kind.severity == .error }.map {
      $0.kind == .syntax ? "dataCorrupted" : $0.kind.rawValue
    }
    #expect((errors.isEmpty ? ["ok"] : errors).contains(try realOutcome(example, choices, in: scratch)))

    let solution = try String(contentsOfFile: Lesson(example).solutionPath ?? example.modelPath, encoding: .utf8)
    let solved = try attempt(example, model: solution, options: example.manifest.solution?.options, in: scratch)
    #expect(solved.0 == .solved)
    #expect(try realOutcome(example, solved.2, in: scratch) == "ok")
  }

  @Test func hidingTheErrorDoesNotSolveIt() throws {
    let scratch = try Scratch([
      "response.json": #"{"id": 1}"#,
      "lesson.json":
        #"{"title": "T", "model": "M", "task": "T", "finding": "keyNotFound", "expect": ["id = 1", "name = nil"]}"#,
    ])
    let example = try Lesson(named: scratch.folder).example
    func progress(_ body: String) throws -> LessonProgress {
      try attempt(example, model: "struct M: Decodable { \(body) }", options: nil, in: scratch).0
    }
    #expect(try progress("let id: Int?; let name: String?") == .wrongValue(expected: "id = 1", found: "id = 1?"))
    let catching = """
      let id: Int; let name: String?
      enum Keys: CodingKey { case id, name }
      init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: Keys.self)
        (id, name) = (try container.decode(Int.self, forKey: .id), try? container.decode(String.self, forKey: .name))
      }
      """
    #expect(try progress(catching) == .catchesErrors)
    #expect(try progress("let id: Int; let name: String?") == .solved)
    #expect(try progress("let id: Int; var name: String? { nil }") == .computedProperty("name"))
  }

  @Test(arguments: [
    (#""solution": {"explanation": "E", "options": ["--keys", "convertFromSnakeCase"]}"#, 0, "its solution solves it"),
    (#""solution": {"explanation": "E", "option": []}"#, 1, "unknown field option; did you mean options?"),
    (#""solution": {"explanation": "E", "options": []}"#, 1, "the solution does not solve the lesson"),
    (#""options": ["--keys", "convertFromSnakeCase"]"#, 1, "is solved before"),
    (#""finding": "typeMismatch""#, 1, "does not start with a finding of the kind typeMismatch"),
  ])
  func anAuthorIsToldWhatIsUnsound(fields: String, status: Int32, text: String) throws {
    let scratch = try Scratch([
      "response.json": #"{"a_b": 1}"#, "Model.swift": "struct M: Decodable { let aB: Int }",
      "lesson.json": #"{"title": "T", "model": "M", "task": "T", "expect": ["aB = 1"], \#(fields)}"#,
    ])
    let result = try scratch.run("learn", "--verify", ".")
    #expect(result.status == status && result.output.contains(text), "\(result.output)")
  }

  @Test(arguments: [
    "codascope_Samples.resources", "codascope_Samples.bundle", "codascope_Samples.bundle/Contents/Resources",
  ])
  func theLessonsAreFoundWhereEachBuildSystemPutsThem(folder: String) throws {
    let scratch = try Scratch(["\(folder)/Lessons/a": ""])
    #expect(Example.builtInFolder(beside: scratch.folder + "/codascope").hasSuffix("/" + folder))
  }

  @Test func everyErrorAndWarningLinksToALesson() throws {
    #expect(
      try Self.lessons.count
        == FileManager.default.contentsOfDirectory(atPath: Scratch.project + "/Samples/Lessons").count)
    let explained = Set(Self.lessons.flatMap { $0.manifest.explains ?? [] })
    // That one is about this machine, not about Codable.
    #expect(Finding.Kind.allCases.filter { $0.severity != .note && !explained.contains($0.rawValue) } == [.notRun])
  }
}
