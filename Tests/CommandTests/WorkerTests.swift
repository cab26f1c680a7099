import Testing

@Suite(.serialized) struct WorkerTests {
  /// One model that misbehaves in the way its input names.
  private static let model: String = """
    import Foundation
    struct Act: Decodable {
      static func dive(_ depth: Int) -> Int { depth < 0 ? 0 : dive(depth + 1) + 1 }
      init(from decoder: any Decoder) throws {
        switch try String(from: decoder) {
        case "trap": fatalError("no \\u{1B}good")
        case "exit": exit(0)
        case "overflow": _ = Self.dive(0)
        case "spin": while true {}
        case "grow": var all: [[UInt8]] = []; while true { all.append(Array(repeating: 1, count: 1 << 20)) }
        case "killed": kill(getpid(), SIGKILL)
        case "flood": for _ in 0..<2_000 { print(String(repeating: "x", count: 999)); FileHandle.standardError.write(Data(count: 999)) }
        default: break
        }
      }
    }
    """

  @Test(arguments: [
    ("trap", "crash", "M.swift:6: Fatal error: no"), ("exit", "crash", "called exit"),
    ("overflow", "crash", "overflowed its stack"),
    ("spin", "hang", "no progress in 1 s"), ("grow", "crash", "over 200 MB"),
  ])
  func aCrashIsAFindingAndEarlierErrorsSurvive(act: String, kind: String, message: String) throws {
    let scratch = try Scratch(["a.json": "[\"fine\", 1, \"\(act)\"]", "M.swift": Self.model])
    let report = try scratch.check(model: "[Act]", "--time-limit", act == "spin" ? "1" : "30", "--memory-limit", "200")
    #expect(report.brief == ["typeMismatch /1", "\(kind) /2"])
    #expect(report.files[0].findings.last?.message.contains(message) == true)
  }

  @Test func aCrashPointsAtTheValueThatCausedIt() throws {
    let model = """
      struct M: Decodable {
        enum CodingKeys: CodingKey { case count, name }
        init(from decoder: any Decoder) throws {
          let container = try decoder.container(keyedBy: CodingKeys.self)
          let count = try container.decode(Int.self, forKey: .count)
          let name = try container.decode(String.self, forKey: .name)
          _ = String(repeating: name, count: count)
        }
      }
      """
    let scratch = try Scratch(["M.swift": model, "a.json": #"{"count": -1, "name": "ab"}"#])
    #expect(try scratch.check(model: "M").brief == ["crash /count"])
  }

  @Test func aTrapsMessageSurvivesALongStackTrace() throws {
    let scratch = try Scratch(["a.json": "[[[[[[[[\"trap\"]]]]]]]]", "M.swift": Self.model])
    #expect(
      try scratch.check(model: "[[[[[[[[Act]]]]]]]]").files[0].findings.last?.message.contains("M.swift:6: Fatal error")
        == true)
  }

  @Test func aModelThatAlwaysTrapsIsGivenUpOn() throws {
    let scratch = try Scratch([
      "a.json": "[" + String(repeating: "\"trap\",", count: 500) + "\"trap\"]", "M.swift": Self.model,
    ])
    #expect(
      try scratch.check(model: "[Act]").files[0].findings.map(\.kind) == Array(repeating: "crash", count: 10) + [
        "unchecked"
      ])
  }

  @Test func whatAModelPrintsReachesNothing() throws {
    let result = try Scratch(["a.json": "\"flood\"", "M.swift": Self.model]).run(
      "check", "a.json", "--source", "M.swift", "--model", "Act")
    #expect([result.output, result.errors] == ["a.json: decodes as Act\n", ""])
  }

  @Test func aKilledWorkerIsNotBlamedOnTheDocument() throws {
    let result = try Scratch(["a.json": "\"killed\"", "M.swift": Self.model]).run(
      "check", "a.json", "--source", "M.swift", "--model", "Act")
    #expect(
      result.status == 2
        && result.errors == "codascope: the process that runs the model stopped: it was killed by signal 9\n")
  }

  @Test func theAppsOwnDecoderAndConfigurationAreUsed() throws {
    let source = """
      import Foundation
      struct Scaled: DecodableWithConfiguration {
        enum CodingKeys: CodingKey { case rawValue }
        init(from decoder: any Decoder, configuration: Int) throws {
          let value = try decoder.container(keyedBy: CodingKeys.self).decode(Int.self, forKey: .rawValue)
          if value > configuration { throw CocoaError(.coderInvalidValue) }
        }
      }
      func makeDecoder() -> JSONDecoder {
        let decoder = JSONDecoder()
        (decoder.allowsJSON5, decoder.keyDecodingStrategy) = (true, .convertFromSnakeCase)
        return decoder
      }
      """
    let scratch = try Scratch(["a.json": "{raw_value: 7}", "M.swift": source])
    #expect(
      try scratch.check(model: "Scaled", "--decoder", "makeDecoder()", "--configuration", "5").brief == ["thrown "])
    #expect(
      try scratch.check(
        model: "Scaled", "--decoder", "makeDecoder()", "--configuration", "5", "--keys", "useDefaultKeys"
      ).brief == ["keyNotFound "])
  }
}
