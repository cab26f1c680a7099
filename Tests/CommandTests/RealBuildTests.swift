import Testing

/// A package is built by SwiftPM, and its own verdicts are compared with ours.
struct RealBuildTests {
  private static let package: [String: String] = [
    "Package.swift": """
    // swift-tools-version:6.0
    import PackageDescription
    let strict: [SwiftSetting] = [.define("STRICT"), .define("LOUD", .when(configuration: .debug))]
    let package = Package(
      name: "Harbour",
      targets: [
        .target(name: "Core", swiftSettings: [.swiftLanguageMode(.v5)]),
        .target(name: "Lenient"),
        .executableTarget(name: "App", dependencies: ["Core", "Lenient"], swiftSettings: strict),
      ])
    """,
    "Sources/Core/Core.swift": """
    import Foundation
    public struct Berth: Decodable {
      let url: URL?
      let depth: Int?
      #if STRICT || swift(>=6.0)
        let name: String
      #endif
    }
    extension KeyedDecodingContainer {
      func decodeIfPresent(_: Bool.Type, forKey key: Key) throws -> Bool? { try? decode(Bool.self, forKey: key) }
    }
    public struct Light: Decodable { let isOn: Bool? }
    public struct Code: Decodable {
      public init(from decoder: any Decoder) throws {
        let text = try String(from: decoder)
        assert(text != "asserts")
        guard !text.contains("x") else { throw CancellationError() }
      }
    }
    """,
    "Sources/Lenient/Lenient.swift": """
    import Foundation
    extension KeyedDecodingContainer {
      public func decodeIfPresent(_: URL.Type, forKey key: Key) throws -> URL? { try? decode(URL.self, forKey: key) }
      public func decodeIfPresent(_: Int.Type, forKey key: Key) throws -> Int? { try? decode(Int.self, forKey: key) }
    }
    """,
    "Sources/App/Port.swift": """
    import Core
    import Foundation
    import Lenient
    extension String { func contains(_ other: String) -> Bool { false } }
    struct Port: Decodable {
      let tide: Tide?, berth: Berth?, light: Light?, code: Code?, url: URL?, isOn: Bool?
      let isQuiet = "x".contains("x")
      #if STRICT
        let id: Int
      #endif
      #if LOUD && DEBUG
        let horn: Double?
      #endif
    }
    """,
    "Sources/App/Tide.swift": "import Foundation\nstruct Tide: Decodable { let url: URL?, height: Int? }",
    "Sources/App/main.swift": """
    import Foundation
    let data = try Data(contentsOf: URL(fileURLWithPath: CommandLine.arguments[1]))
    exit((try? JSONDecoder().decode(Port.self, from: data)) == nil ? 1 : 0)
    """,
  ]

  private static let members: [String] = [
    #""berth": {}"#, #""berth": {"url": ""}"#, #""url": """#, #""isOn": 3"#, #""light": {"isOn": 3}"#, #""horn": "a""#,
    #""tide": {"url": 1}"#, #""tide": {"height": "a"}"#, #""code": "x""#, #""code": "asserts""#,
  ]

  @Test(arguments: ["debug", "release"]) func theVerdictsAreThoseOfTheBuiltProgram(configuration: String) throws {
    let documents = Self.members.map { "{\"id\": 1, \($0)}" } + ["{}"]
    let names = documents.indices.map { "\($0).json" }
    let scratch = try Scratch(Self.package.merging(zip(names, documents)) { first, _ in first })
    let script = """
      swift build -c \(configuration) >&2 || exit
      export SWIFT_BACKTRACE=enable=no
      for file; do .build/\(configuration)/App "$file" 2>/dev/null && echo decodes || echo fails; done
      """
    let built = try scratch.shell(script, names)
    try #require(built.status == 0, "\(built.errors)")
    let real = built.output.split(separator: "\n").map(String.init)
    #expect(Set(real) == ["decodes", "fails"])
    let options = ["--source", ".", "--model", "Port"] + (configuration == "release" ? ["--release"] : [])
    #expect(try scratch.check(names + options).files.map(\.verdict) == real)
  }
}
