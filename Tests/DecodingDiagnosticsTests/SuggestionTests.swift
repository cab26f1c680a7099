import DecodingDiagnostics
import Foundation
import Testing

@Suite struct SuggestionTests {
  private func suggest<Value: Decodable>(_ type: Value.Type, _ json: String) -> [Suggestion] {
    decoder().suggestions(for: type, from: Data(json.utf8), recovery: .exhaustive, now: now)
  }

  static let dates: [(String, [String])] = [
    ("1741600800", ["secondsSince1970"]), ("1741600800000", ["millisecondsSince1970"]), ("763293600", []),
    (#""2025-03-10T10:00:00+01:00""#, ["iso8601"]),
    (#""2025-03-10T10:00:00.250Z""#, ["formatted:yyyy-MM-dd'T'HH:mm:ss.SSSXXXXX"]),
    (#""2025-03-10 10:00:00""#, ["formatted:yyyy-MM-dd HH:mm:ss"]), (#""20250310""#, ["formatted:yyyyMMdd"]),
    (#""Mon, 10 Mar 2025 10:00:00 GMT""#, ["formatted:EEE, d MMM yyyy HH:mm:ss zzz"]),
    (#""Mon Mar 10 10:00:00 +0000 2025""#, ["formatted:EEE MMM d HH:mm:ss Z yyyy"]),
    (#""March 10, 2025 at 3:04 PM""#, ["formatted:MMMM d, yyyy 'at' h:mm a"]),
    (#""03/04/2025", "25/04/2025""#, ["formatted:dd/MM/yyyy"]),
    (#""2025-03-10", "2025-03-10T10:00:00Z", 1741600800"#, ["formatted:yyyy-MM-dd", "iso8601", "secondsSince1970"]),
  ]

  @Test(arguments: dates) func datesAreWorkedOutFromTheValues(values: String, rules: [String]) throws {
    let best = try #require(suggest([Date].self, "[\(values)]").first)
    #expect(best.options == rules.flatMap { ["--dates", $0] })
    #expect(best.errors == 0)
  }

  @Test func aMonthInAnotherLanguageBringsItsLocale() {
    #expect(
      suggest([Date].self, #"["3 juillet 2025 10:00"]"#).first?.options == [
        "--dates", "formatted:d MMMM yyyy HH:mm", "--locale", "fr_FR",
      ])
    #expect(suggest([Date].self, #"["3 apples 2025"]"#).map(\.options) == [[]])
  }

  @Test func anUndecidableOrderShowsBoth() {
    let both = suggest([Date].self, #"["03/04/2025"]"#).filter { $0.doubt != nil }
    #expect(both.map(\.options) == [["--dates", "formatted:MM/dd/yyyy"], ["--dates", "formatted:dd/MM/yyyy"]])
  }

  @Test func aSettingThatLeavesKeysNilLoses() {
    struct User: Decodable {
      let firstName: String?
      let loginCount: Int?
    }
    #expect(
      suggest(User.self, #"{"first_name": "A", "login_count": "3"}"#).first?.options == [
        "--keys", "convertFromSnakeCase",
      ])
    #expect(suggest(User.self, #"{"first-name": "A"}"#).first?.options == ["--keys", "convertFromKebabCase"])
    #expect(suggest(User.self, #"{"FirstName": "A"}"#).first?.options == ["--keys", "convertFromPascalCase"])
    #expect(suggest(User.self, #"{"firstName": "A", "other_key": 1}"#).first?.options == [])
  }

  @Test func dataFloatsAndSyntaxAreFoundTogether() {
    struct Reading: Decodable {
      let token: Data
      let level: Double
    }
    #expect(
      suggest(Reading.self, #"{token: "-_8", level: "-inf"}"#).first?.options == [
        "--data", "base64URL", "--floats", "convertFromString:inf,-inf,NaN", "--json5",
      ])
  }

  @Test func aStrategyFixSaysHowMuchItResolves() throws {
    struct Row: Decodable { let rowId: Int }
    let errors = decoder().diagnoseWithFixes([Row].self, from: Data(#"[{"row_id": 1}, {"row_id": 2}, {}]"#.utf8)).errors
    let fix = try #require(errors.first?.fixes.first)
    #expect(fix.options == ["--keys", "convertFromSnakeCase"] && fix.resolves == 2)
    #expect(errors.last?.fixes.map(\.title) == ["Make it optional; it is absent in 1 of 3"])
  }

  @Test(arguments: [
    ("yyyy-MM-dd hh:mmZ", "hh"), ("yyyy-MM-DD", "DD"), ("yyyy-mm-dd", "mm"), ("YYYY-MM-dd", "YYYY"),
    ("yyyy-MM-dd'T'HH:mm'Z'", "A quoted"),
  ])
  func theClassicMistakesAreExplained(pattern: String, start: String) {
    #expect(DatePattern(pattern).mistakes.map { $0.wording.hasPrefix(start) } == [true])
    #expect(DatePattern("yyyy-MM-dd'T'HH:mm:ss.SSSXXXXX").mistakes.isEmpty)
  }
}
