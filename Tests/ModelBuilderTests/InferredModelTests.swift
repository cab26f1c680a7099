import Foundation
import JSONDocument
import Support
import SwiftSources
import Testing

/// Writes JSON with awkward keys, numbers and mixtures, the same for the same seed.
private struct RandomJSON: RandomNumberGenerator {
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

  var state: UInt64

  mutating func next() -> UInt64 {
    state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
    return state ^ state >> 33
  }

  mutating func value(depth: Int) -> String {
    let count = Int.random(in: 1...5, using: &self)
    switch Int.random(in: depth == 0 ? 0...0 : depth > 2 ? 1...3 : 0...3, using: &self) {
    case 0: return pick(from: Self.scalars)
    case 1: return "[" + (0..<count).map { _ in value(depth: depth - 1) }.joined(separator: ",") + "]"
    default:
      return "{"
        + (0..<count).map { _ in "\"\(pick(from: Self.keys))\":" + value(depth: depth - 1) }.joined(separator: ",")
        + "}"
    }
  }

  private mutating func pick(from choices: [String]) -> String {
    choices[Int.random(in: choices.indices, using: &self)]
  }
}

struct InferredModelTests {
  @Test func inferredModelsDecodeTheirDocument() throws {
    let seed = ProcessInfo.processInfo.environment["SEED"].flatMap { UInt64($0) } ?? 1
    var random = RandomJSON(state: seed)
    let deep = String(repeating: #"{"a":["#, count: 60) + "1,null" + String(repeating: "]}", count: 60)
    let samples = (0..<30).map { _ in random.value(depth: 3) } + [deep]
    let json = "{" + zip(samples, 0...).map { "\"sample\($1)\": \($0)" }.joined(separator: ",") + "}"
    let swift = ModelInference.swift(for: Document(Data(json.utf8)), at: .root, rootName: "Root")
    let models = try Project(["Root.swift": swift]).load("Root")
    #expect(try models.decode(json).hasPrefix("Root(sample0: "))
    #expect(models.caveats == [])
  }
}
