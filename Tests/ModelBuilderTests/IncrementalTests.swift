import Foundation
import Platform
import Support
import SwiftSources
import Testing

@testable import ModelBuilder

/// A slice that is large enough to be compiled in parts reuses the object files of its last version.
@Suite(.enabled(if: Threads.processorCount > 1)) struct IncrementalTests {
  private static let padding: String = String(repeating: "x", count: 21_000)
  private static let json: String = #"{"inner": {"number": 1, "name": "a"}, "last": 2}"#

  private func files(inner: String, overload: String = "") -> [String: String] {
    [
      "Outer.swift": "struct Outer: Decodable { let inner: Inner; let last: Int }",
      "Inner.swift": "struct Inner: Decodable { \(inner); let first = First.padding.count }",
      "First.swift": "enum First { static let padding = Second.padding + \"\(Self.padding)\" }",
      "Second.swift": "enum Second { static let padding = \"\(Self.padding)\" }\n\(overload)",
    ]
  }

  @Test func eachEditGivesWhatACleanBuildWould() throws {
    let overload = """
      extension KeyedDecodingContainer {
        func decode(_ type: Inner.Type, forKey key: Key) throws -> Inner { Inner(number: 7, name: "overload") }
      }
      """
    let wider = "let number: Double; let name: String"
    let versions = [
      (files(inner: "let number: Int"), "number: 1"),
      (files(inner: wider), #"number: 1.0, name: "a""#),
      (files(inner: wider, overload: overload), #"number: 7.0, name: "overload""#),
      (files(inner: "let name: String"), #"name: "a""#),
    ]
    let project = try Project([:])
    for (files, expected) in versions {
      for (name, text) in files { try project.write(text, to: name) }
      #expect(try project.load("Outer").decode(Self.json) == "Outer(inner: Inner(\(expected), first: 42000), last: 2)")
    }
    #expect(Files.names(in: project.cachePath).count { $0.hasPrefix("products-") && !$0.contains("digest") } == 1)
  }
}
