// swift-tools-version: 6.0
import Foundation
import PackageDescription

/// Where the toolchain keeps SwiftSyntax. Only the tool's targets use it, so the library has no unsafe flags.
let hostLibraries: String = {
  let developer = Context.environment["DEVELOPER_DIR"] ?? "/var/db/xcode_select_link"
  let apple = [developer, "/Applications/Xcode.app/Contents/Developer"].map {
    $0 + "/Toolchains/XcodeDefault.xctoolchain/usr/bin"
  }
  let path = (Context.environment["PATH"] ?? "").split(separator: ":").map(String.init)
  // The manifest's own library lies in the toolchain that is running it, even behind a version manager's shim.
  let own = Bundle(for: Package.self).bundlePath.components(separatedBy: "/lib/swift/")[0] + "/bin"
  let folders = ([own] + path + apple + ["/Library/Developer/CommandLineTools/usr/bin"]).map {
    URL(fileURLWithPath: $0 + "/swiftc").resolvingSymlinksInPath().deletingLastPathComponent()
      .deletingLastPathComponent().path + "/lib/swift/host"
  }
  return folders.first { FileManager.default.fileExists(atPath: $0 + "/SwiftSyntax.swiftmodule") }
    ?? "/usr/lib/swift/host"
}()

#if arch(arm64)
  let toolTarget: String = "arm64-apple-macosx15.0"
#else
  let toolTarget: String = "x86_64-apple-macosx15.0"
#endif

/// For all but the library, which alone must run on older systems.
let tool: [SwiftSetting] = [
  .unsafeFlags(["-I", hostLibraries]), .unsafeFlags(["-target", toolTarget], .when(platforms: [.macOS])),
]

let package: Package = Package(
  name: "codascope",
  platforms: [.macOS(.v12), .iOS(.v15), .tvOS(.v15), .watchOS(.v8)],
  products: [
    .executable(name: "codascope", targets: ["codascope"]),
    .library(name: "DecodingDiagnostics", targets: ["DecodingDiagnostics"]),
  ],
  targets: [
    .target(name: "CodascopeBasics"),
    .target(name: "JSONDocument", dependencies: ["CodascopeBasics"]),
    .target(name: "DecodingDiagnostics", dependencies: ["JSONDocument"]),
    .target(name: "Platform", dependencies: ["CodascopeBasics"], swiftSettings: tool),
    .target(
      name: "SwiftSources", dependencies: ["JSONDocument", "Platform"], swiftSettings: tool,
      linkerSettings: [.unsafeFlags(["-L", hostLibraries, "-Xlinker", "-rpath", "-Xlinker", hostLibraries])]),
    .target(name: "ModelBuilder", dependencies: ["SwiftSources", "Platform"], swiftSettings: tool),
    .target(name: "ModelRunner", dependencies: ["DecodingDiagnostics", "Platform"], swiftSettings: tool),
    .target(name: "Workspace", dependencies: ["ModelBuilder", "ModelRunner"], swiftSettings: tool),
    .systemLibrary(name: "CNCurses", providers: [.apt(["libncurses-dev"])]),
    .target(
      name: "Terminal", dependencies: ["CNCurses", "Platform"], swiftSettings: tool,
      linkerSettings: [
        .linkedLibrary("ncursesw", .when(platforms: [.linux])), .linkedLibrary("ncurses", .when(platforms: [.macOS])),
      ]),
    .target(name: "Explorer", dependencies: ["Terminal", "Workspace"], swiftSettings: tool),
    .target(name: "Samples", path: "Samples", resources: [.copy("Responses"), .copy("Lessons")]),
    .executableTarget(
      name: "codascope", dependencies: ["Explorer", "Samples"], swiftSettings: tool,
      // The toolchain's runtime is looked for last, so that an archive's own copy beside the executable wins.
      linkerSettings: [
        .unsafeFlags(
          ["-no-toolchain-stdlib-rpath", "-Xlinker", "-rpath", "-Xlinker", hostLibraries + "/../linux"],
          .when(platforms: [.linux]))
      ]),
    .executableTarget(
      name: "Benchmarks", dependencies: ["DecodingDiagnostics"], path: "Tests/Benchmarks/Library", swiftSettings: tool),
    .target(name: "Support", dependencies: ["SwiftSources"], path: "Tests/Support", swiftSettings: tool),
    .testTarget(name: "JSONDocumentTests", dependencies: ["JSONDocument", "Support"], swiftSettings: tool),
    .testTarget(
      name: "DecodingDiagnosticsTests", dependencies: ["DecodingDiagnostics", "Support"], swiftSettings: tool),
    .testTarget(name: "SwiftSourcesTests", dependencies: ["SwiftSources", "Support"], swiftSettings: tool),
    .testTarget(name: "ModelBuilderTests", dependencies: ["ModelBuilder", "Support"], swiftSettings: tool),
    .testTarget(name: "ExplorerTests", dependencies: ["Explorer", "Support"], swiftSettings: tool),
    .testTarget(name: "CommandTests", dependencies: ["Workspace"], swiftSettings: tool),
  ]
)
