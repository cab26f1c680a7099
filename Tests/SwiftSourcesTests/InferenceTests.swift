import CodascopeBasics
import Foundation
import JSONDocument
import SwiftParser
import SwiftSources
import Testing

struct InferenceTests {
  private func inferred(_ json: String, isLines: Bool = false) -> String {
    var dialect = Dialect()
    dialect.isLines = isLines
    let swift = ModelInference.swift(for: Document(Data(json.utf8), dialect: dialect), at: .root, rootName: "Root")
    return String(swift.dropFirst("import Foundation\n\n".count).dropLast())
  }

  @Test func mergesElementsAndNamesAnyKey() {
    let json = """
      {"entries": [{"id": 1, "price": 1, "class": "a", "2fa": true, "a\\"b": 0, "a_b": 0},
                   {"id": 2, "price": 1.5, "class": null, "a\\"b": 0, "a_b": 0, "id": "ignored"}],
       "users": {"1001": {"name": "a"}, "1002": {"name": "b"}}, "owner": {"name": "c"}}
      """
    #expect(
      inferred(json) == """
        struct Root: Codable {
          let entries: [Entry]
          let users: [String: User]
          let owner: User
        }

        struct Entry: Codable {
          let id: Int
          let price: Double
          let `class`: String?
          let _2fa: Bool?
          let aB: Int
          let aB2: Int

          enum CodingKeys: String, CodingKey {
            case id
            case price
            case `class`
            case _2fa = "2fa"
            case aB = "a\\"b"
            case aB2 = "a_b"
          }
        }

        struct User: Codable {
          let name: String
        }
        """)
  }

  @Test(arguments: [
    ("1", "Int"), ("[[1, null]]", "[[Int?]]"), ("[18446744073709551615]", "[UInt64]"),
    ("[9007199254740993, 0.5]", "[Decimal]"), ("[]", "[JSONValue]"), ("[1e999]", "[Unread]"),
    ("[1, \"a\"]", "[RootElement]"),
  ])
  func aliasesOtherRoots(json: String, type: String) {
    #expect(inferred(json).prefix { $0 != "\n" } == "typealias Root = \(type)")
  }

  @Test func rootOfLinesIsOneRecord() {
    #expect(
      inferred("{\"a\": 1}\nnot json\n{\"a\": 2, \"b\": true}\n", isLines: true)
        == "struct Root: Codable {\n  let a: Int\n  let b: Bool?\n}")
  }

  @Test func wideAndDeepDocumentsStaySmall() {
    let wide = "{" + (0..<50_000).map { "\"key\($0 % 7)x\($0)\": 1" }.joined(separator: ",") + "}"
    #expect(inferred(wide) == "typealias Root = [String: Int]")
    #expect(inferred(String(repeating: "[", count: 9000) + String(repeating: "]", count: 9000)).utf8.count < 2000)
  }

  @Test(arguments: [
    "continue", "true", "nil", "if", "try", "throws", "super", "Self", "Any", "Type", "_", "inout", "guard", "default",
    "subscript", "async", "some", "open", "2fa", "a b",
  ])
  func anyKeyMakesAPropertyName(key: String) {
    #expect(key.swiftIdentifier.isValidSwiftIdentifier(for: .variableName))
  }
}
