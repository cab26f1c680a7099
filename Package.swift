// swift-tools-version: 6.0
import Foundation
import PackageDescription

/// The toolchain that is running this manifest, even behind a version manager's shim: the one that holds
/// PackageDescription.
let runningToolchain: String = {
  // `Bundle(for:)` crashes on Linux before Swift 6.3, so there the list of loaded files is asked.
  let mappings = (try? FileHandle(forReadingAtPath: "/proc/self/maps")?.readToEnd()) ?? Data()
  let mapping = String(decoding: mappings, as: UTF8.self).split(separator: "\n").first {
    $0.contains("libPackageDescription")
  }
  let library = mapping.map { String($0.drop { $0 != "/" }) } ?? Bundle(for: Package.self).bundlePath
  return library.components(separatedBy: "/lib/swift/")[0]
}()

/// Where the toolchain keeps SwiftSyntax. Only the tool's targets use it, so the library has no unsafe flags.
let hostLibraries: String = {
  // Xcode's own window runs manifests with a PackageDescription that lies outside its toolchain.
  let developerFolder = Context.environment["DEVELOPER_DIR"] ?? "/var/db/xcode_select_link"
  let xcodeToolchains = [developerFolder, "/Applications/Xcode.app/Contents/Developer"].map {
    $0 + "/Toolchains/XcodeDefault.xctoolchain/usr"
  }
  let folders = ([runningToolchain] + xcodeToolchains).map { $0 + "/lib/swift/host" }
  return folders.first { FileManager.default.fileExists(atPath: $0 + "/SwiftSyntax.swiftmodule") } ?? folders[0]
}()

/// For all but the library. On macOS curses.h is part of a module, which only a flag can configure.
let tool: [SwiftSetting] = [.unsafeFlags(["-I", hostLibraries, "-Xcc", "-DNCURSES_WIDECHAR=1"])]

func runtimeSearchPath(_ folder: String) -> [String] { ["-Xlinker", "-rpath", "-Xlinker", folder] }

/// An installed program has its own copies of the toolchain's libraries beside it, which must be found first.
let toolchainLibraries: [LinkerSetting] = [
  .unsafeFlags(runtimeSearchPath("@executable_path"), .when(platforms: [.macOS])),
  .unsafeFlags(runtimeSearchPath("$ORIGIN"), .when(platforms: [.linux])),
  .unsafeFlags(["-L", hostLibraries] + runtimeSearchPath(hostLibraries)),
]

let package: Package = Package(
  name: "codascope",
  platforms: [.macOS(.v12), .iOS(.v15), .tvOS(.v15)],
  products: [
    .executable(name: "codascope", targets: ["codascope"]),
    .library(name: "DecodingDiagnostics", targets: ["DecodingDiagnostics"]),
    .library(name: "DecodingDiagnosticsTesting", targets: ["DecodingDiagnosticsTesting"]),
  ],
  targets: [
    .target(name: "CodascopeBasics"),
    .target(name: "JSONDocument", dependencies: ["CodascopeBasics"]),
    .target(name: "DecodingDiagnostics", dependencies: ["JSONDocument"]),
    .target(name: "DecodingDiagnosticsTesting", dependencies: ["DecodingDiagnostics"]),
    .target(name: "Captures", dependencies: ["JSONDocument", "Platform"], swiftSettings: tool),
    .target(name: "ToolDiagnostics", dependencies: ["DecodingDiagnostics", "Captures"], swiftSettings: tool),
    .target(name: "Shapes", dependencies: ["DecodingDiagnostics"], swiftSettings: tool),
    .target(name: "Platform", dependencies: ["CodascopeBasics"], swiftSettings: tool),
    .target(
      name: "SwiftSources", dependencies: ["Shapes", "Platform"], swiftSettings: tool,
      linkerSettings: toolchainLibraries),
    .target(name: "ModelBuilder", dependencies: ["SwiftSources", "Platform"], swiftSettings: tool),
    .target(name: "ModelRunner", dependencies: ["ToolDiagnostics", "Platform"], swiftSettings: tool),
    .target(name: "Workspace", dependencies: ["ModelBuilder", "ModelRunner"], swiftSettings: tool),
    .target(name: "ModelFixing", dependencies: ["Workspace"], swiftSettings: tool),
    .target(name: "Lessons", dependencies: ["Workspace"], swiftSettings: tool),
    .systemLibrary(name: "CNCurses", providers: [.apt(["libncurses-dev"])]),
    .target(
      name: "Terminal", dependencies: ["CNCurses", "Platform"], swiftSettings: tool,
      linkerSettings: [
        .linkedLibrary("ncursesw", .when(platforms: [.linux])), .linkedLibrary("ncurses", .when(platforms: [.macOS])),
      ]),
    .target(name: "Explorer", dependencies: ["Terminal", "Lessons", "ModelFixing"], swiftSettings: tool),
    .target(name: "Samples", path: "Samples", resources: [.copy("Responses"), .copy("Lessons")]),
    .executableTarget(
      name: "codascope", dependencies: ["Explorer", "Samples"], swiftSettings: tool,
      // Unless told, the compiler puts the toolchain's runtime ahead of the installed copy.
      linkerSettings: [
        .unsafeFlags(
          ["-no-toolchain-stdlib-rpath"] + runtimeSearchPath("$ORIGIN")
            + runtimeSearchPath(hostLibraries + "/../linux"),
          .when(platforms: [.linux]))
      ]),
    .executableTarget(
      name: "Benchmarks", dependencies: ["DecodingDiagnostics"], path: "Scripts/Benchmarks/Library",
      swiftSettings: tool),
    .target(name: "Support", dependencies: ["SwiftSources"], path: "Tests/Support", swiftSettings: tool),
    .testTarget(name: "PlatformTests", dependencies: ["Platform", "Support"], swiftSettings: tool),
    .testTarget(name: "JSONDocumentTests", dependencies: ["JSONDocument", "Support"], swiftSettings: tool),
    .testTarget(
      name: "DecodingDiagnosticsTests", dependencies: ["ToolDiagnostics", "DecodingDiagnosticsTesting", "Support"],
      swiftSettings: tool),
    .testTarget(name: "ShapesTests", dependencies: ["Shapes", "Support"], swiftSettings: tool),
    .testTarget(name: "SwiftSourcesTests", dependencies: ["SwiftSources", "Support"], swiftSettings: tool),
    .testTarget(name: "ModelBuilderTests", dependencies: ["ModelBuilder", "Support"], swiftSettings: tool),
    .testTarget(
      name: "ExplorerTests", dependencies: ["Explorer", "Support"], exclude: ["Screens"], swiftSettings: tool),
    .testTarget(name: "CommandTests", dependencies: ["Lessons", "Support"], swiftSettings: tool),
  ]
)
