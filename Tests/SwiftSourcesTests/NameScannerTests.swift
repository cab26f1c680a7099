import Foundation
import Platform
import Support
import Testing

@testable import SwiftSources

/// The scanner decides which files are parsed, so it must never miss what the parser would find.
struct NameScannerTests {
  private static let declarations: [String] = [
    "struct Plain: Codable { let id: Int }",
    "public final class Holder<Value: Codable>: Base, Sendable where Value: Equatable { class func make() {} }",
    "@MainActor private enum `default` { case `struct`, actor }",
    "fileprivate protocol Old: class, Named { associatedtype Item: Decodable }",
    "actor Store {}", "private let successes = 200...",
    "private macro tag() = #externalMacro(module: \"A\", type: \"B\")", "func load(import file: Int) {}",
    "enum actor {}", "func actor(extension: String, protocol x: Int, private: Bool) {}",
    "private(set) var counter = 0", "private let first = 1, second = { 2 }(), third: Int = 3",
    "let (left, right) = (1, 2)", "public typealias Table<Value> = [String: Value]", "typealias Maybe = Outer\n.Inner?",
    "extension Outer.Inner: Decodable where Item == Int { struct Deep {} }",
    "private extension [Int] { func sum() {} }",
    "extension Int? {}", "extension [String: Int]: Named {}", "extension /* comment */\nSwift.String {}",
    "func ==<Value>(left: Value, right: Value) -> Bool { true }", "private func < (left: A, right: A) -> Bool { true }",
    "infix operator <*>: Chaining", "precedencegroup Chaining {}", "func größe() {}", "let price$ = 1",
    "import Networking", "@_exported import Core", "import struct Foundation.Date", "private import Hidden",
    "#if DEBUG\nimport Debugging\nstruct Probe {}\n#else\nimport UIKit\n#endif",
    "#if canImport(Foundation) // {\n#if os(tvOS)\nimport TVUIKit\n#endif\nimport Present\n#endif",
    "// struct Commented {", "/* { /* nested */ \" */", "/// }\r\n",
    #"let quoted = "} \" \("{" + inner("}")) struct""#, ###"let raw = ##"\( "# { \##(value("}"))"##"###,
    "let lines = \"\"\"\n  { \" \\\"\"\" \\(a) }}\n  \"\"\"", ##"let one = #"""#"##, "let empty = \"\"",
    "let opening = /[{]\"/", "let closing = #/[}]/#", "let half = 1 / 2 + width/2", "func shrink() { size /= 2 }",
    "let path = \\Outer.extension", "let selector = #selector(Outer.class)", "decoder.dateDecodingStrategy = .iso8601",
  ]

  /// What the parser finds and the scanner does not; nil if the scanner leaves the text to the parser.
  private static func missedNames(in text: [UInt8]) -> [String]? {
    let file = SourceFile(path: "A.swift", module: "", role: .givenFile, text: text)
    guard !file.needsOutlineForNames else { return nil }
    let scanned = file.names
    let parsed = DeclaredNames(Threads.map([file]) { $0.outline }[0])
    var missed = parsed.sharedNames.filter { !scanned.sharedNames.contains($0) }
    missed += parsed.privateNames.filter { !(scanned.sharedNames + scanned.privateNames).contains($0) }
    missed += parsed.functions.filter { !scanned.functions.contains($0) }
    for header in parsed.headers {
      let isFound = scanned.headers.contains { candidate in
        candidate.kind == header.kind && header.names.allSatisfy(candidate.names.contains)
          && header.inherited.allSatisfy { $0 == "AnyObject" || candidate.inherited.contains($0) }
      }
      if !isFound { missed += header.names }
    }
    return file.imports == file.outline.imports ? missed : missed + ["the imports"]
  }

  @Test func missesNothingInAnyMixOfDeclarations() {
    var scannedCount = 0
    for seed in 0..<600 {
      var random = Seeded(seed)
      let text = (0..<random.number(1...5)).map { _ in random.pick(Self.declarations) }.joined(separator: "\n")
      guard let missed = Self.missedNames(in: Array(text.utf8)) else { continue }
      scannedCount += 1
      #expect(missed == [], "\(text)")
    }
    #expect(scannedCount > 300)
  }

  @Test func missesNothingInTheSamples() throws {
    let root =
      ProcessInfo.processInfo.environment["CODASCOPE_SWIFT_FOLDER"] ?? Files.ancestors(of: #filePath)[2] + "/Samples"
    let paths = try FileManager.default.subpathsOfDirectory(atPath: root).filter { $0.hasSuffix(".swift") }
    var scannedCount = 0
    for path in paths {
      guard let text = try? Files.contents(of: "\(root)/\(path)"), let missed = Self.missedNames(in: Array(text)) else {
        continue
      }
      scannedCount += 1
      #expect(missed == [], "\(path)")
    }
    #expect(scannedCount * 10 > paths.count * 9)
  }

  @Test(arguments: ["struct Open {", "}", "let text = \"open", "/* open", "let pattern = /a/", "let é = 1"])
  func leavesDoubtfulTextToTheParser(text: String) {
    #expect(NameScanner.names(in: Array(text.utf8)) == nil)
  }

  @Test func findsEachKeyword() {
    for keyword in DeclarationKeyword.allCases {
      #expect(DeclarationKeyword(Array(keyword.rawValue.utf8)[...]) == keyword)
    }
  }
}
