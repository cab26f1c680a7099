import CodascopeBasics
import DecodingDiagnostics
import Foundation
import Testing
import Workspace

@Suite(.serialized) struct GeneratedSwiftTests {
  @Test func theDecoderSourceLeavesTheAppsSharedDecoderAlone() throws {
    let strategies = try Invocation(["--dates", "iso8601"]).choices.strategies
    let program = """
      import Foundation
      enum API { nonisolated(unsafe) static let decoder = JSONDecoder() }
      API.decoder.keyDecodingStrategy = .convertFromSnakeCase
      \(DecoderSource(strategies: strategies, base: "API.decoder").text)
      print(decoder.keyDecodingStrategy, decoder.dateDecodingStrategy, API.decoder.dateDecodingStrategy)
      """
    let result = try Scratch(["main.swift": program]).shell("swiftc main.swift -o real && ./real")
    #expect(result.output == "convertFromSnakeCase iso8601 deferredToDate\n", "\(result.errors)")
  }

  @Test func theDecoderSourceGivesTheRealJSONDecoderTheSameValues() throws {
    struct Row: Decodable {
      let seenAt: [Date]
      let rawBytes: Data
      let level: Double
    }
    let trials = [
      (
        #"{"seen-at": ["it's \"03\" 2025", "2025-03-10T10:00:00Z", 1741600800000], "raw-bytes": "-_8", level: "b"}"#,
        [
          "--keys", "convertFromKebabCase", "--dates", "formatted:'it''s' \"MM\" yyyy", "--dates", "iso8601", "--dates",
          "millisecondsSince1970",
          "--time-zone", "Asia/Tokyo", "--data", "base64URL", "--floats", "convertFromString:a,b,c", "--json5",
        ]
      ),
      (
        #"{"SeenAt": ["10 März 2025"], "RawBytes": [1], "Level": 1}"#,
        [
          "--keys", "convertFromPascalCase", "--dates", "formatted:d MMMM yyyy", "--locale", "de_DE", "--data",
          "deferredToData",
        ]
      ),
      (
        #"{"seen_at": [5], "raw_bytes": "QQ==", "level": 2}"#,
        ["--keys", "convertFromSnakeCase", "--dates", "secondsSince1970", "--floats", "throw"]
      ),
    ]
    var program =
      "import Foundation\nstruct Row: Decodable { let seenAt: [Date]; let rawBytes: Data; let level: Double }\n"
    var wanted = ""
    for (json, options) in trials {
      let choices = try Invocation(options).choices
      var request = DiagnosisRequest(
        .init(Data(json.utf8), dialect: choices.dialect(for: "")), model: Model(Row.self),
        settings: Settings(JSONDecoder()))
      request.strategies = choices.strategies
      wanted += try #require(request.listValues()).map { $0.components(separatedBy: " = ")[1] + "\n" }.joined()
      program += """
        do {
        \(DecoderSource(strategies: choices.strategies, base: nil).text)
        let row = try decoder.decode(Row.self, from: Data(\(json.swiftLiteral).utf8))
        let text = DateFormatter()
        (text.dateFormat, text.timeZone, text.locale) = ("d MMM yyyy HH:mm:ss 'UTC'", .gmt, Locale(identifier: "en_US_POSIX"))
        for date in row.seenAt { print(text.string(from: date).replacingOccurrences(of: ":00 UTC", with: " UTC")) }
        print("bytes \\(Array(row.rawBytes))\\n\\(row.level)")
        }

        """
    }
    let real = try Scratch(["main.swift": program]).shell("swiftc main.swift -o real && ./real")
    #expect(real.output == wanted, "\(real.errors)")
  }
}
