import Foundation
import JSONDocument
import Support
import SwiftSources
import Testing

/// Writes JSON with awkward keys, numbers and mixtures, the same for the same seed.
private struct AwkwardJSON {
  private static let keys: [String] = [
    "id", "ID", "self", "Self", "init", "class", "Type", "type", "protocol", "", " ", "_", "1", "2fa", "1001", "a-b",
    "a_b",
    "aB", #"a\"b"#, #"\\(x)"#, #"line\n"#, #"\u0000"#, "é", #"e\u0301"#, "名前", "😀", "`", "$ref", "string", "data",
    "root",
    "CodingKeys", "stringValue", "rawValue", "hashValue", "description", "encode", "hash", "items", "any", "true",
    "nil",
    "jsonValue", "swift", "ß", "ǅ", "ª", "decoder", "container", "super", "some", "async", "int", "optional",
  ]
  private static let scalars: [String] = [
    "null", "true", "false", "0", "-0", "7", "1.0", "-2.5e3", "9007199254740993", "18446744073709551615",
    "123456789012345678901234567890", "1e999", "1e-999", "5e-324", #""text""#, #""\n\u00e9""#, #""\ud800""#, "[]", "{}",
  ]

  var random: Seeded

  mutating func value(depth: Int) -> String {
    let count = random.number(1...5)
    switch random.number(depth == 0 ? 0...0 : depth > 2 ? 1...3 : 0...3) {
    case 0: return random.pick(Self.scalars)
    case 1: return "[" + (0..<count).map { _ in value(depth: depth - 1) }.joined(separator: ",") + "]"
    default:
      let members = (0..<count).map { _ in "\"\(random.pick(Self.keys))\":" + value(depth: depth - 1) }
      return "{" + members.joined(separator: ",") + "}"
    }
  }
}

struct InferredModelTests {
  @Test func inferredModelsDecodeTheirDocument() throws {
    var random = AwkwardJSON(random: Seeded(1))
    let deep = String(repeating: #"{"a":["#, count: 60) + "1,null" + String(repeating: "]}", count: 60)
    let samples = (0..<30).map { _ in random.value(depth: 3) } + [deep]
    let json = "{" + zip(samples, 0...).map { "\"sample\($1)\": \($0)" }.joined(separator: ",") + "}"
    let swift = ModelInference.swift(for: Document(Data(json.utf8)), at: .root, rootName: "Root")
    let models = try Project(["Root.swift": swift]).load("Root")
    #expect(try models.decode(json).hasPrefix("Root(sample0: "))
    #expect(models.caveats == [])
  }
}
