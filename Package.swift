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

let findsSyntax: [SwiftSetting] = [.unsafeFlags(["-I", hostLibraries])]

let package: Package = Package(
  name: "codascope",
  platforms: [.macOS(.v12), .iOS(.v15), .tvOS(.v15), .watchOS(.v8)],
  products: [
    .executable(name: "codascope", targets: ["codascope"]),
    .library(name: "DecodingDiagnostics", targets: ["DecodingDiagnostics"]),
  ],
  targets: [
    .target(name: "JSONDocument"),
    .target(name: "DecodingDiagnostics", dependencies: ["JSONDocument"]),
    .target(name: "Platform"),
    .target(
      name: "SwiftSources", dependencies: ["JSONDocument", "Platform"], swiftSettings: findsSyntax,
      linkerSettings: [.unsafeFlags(["-L", hostLibraries, "-Xlinker", "-rpath", "-Xlinker", hostLibraries])]),
    .target(name: "ModelBuilder", dependencies: ["SwiftSources", "Platform"], swiftSettings: findsSyntax),
    .target(name: "ModelRunner", dependencies: ["DecodingDiagnostics", "Platform"]),
    .target(name: "Workspace", dependencies: ["ModelBuilder", "ModelRunner"], swiftSettings: findsSyntax),
    .systemLibrary(name: "CNCurses", providers: [.apt(["libncurses-dev"])]),
    .target(
      name: "Terminal", dependencies: ["CNCurses", "JSONDocument", "Platform"],
      linkerSettings: [
        .linkedLibrary("ncursesw", .when(platforms: [.linux])), .linkedLibrary("ncurses", .when(platforms: [.macOS])),
      ]),
    .target(name: "Explorer", dependencies: ["Terminal", "Workspace"], swiftSettings: findsSyntax),
    .target(name: "Samples", path: "Samples", resources: [.copy("Responses"), .copy("Lessons")]),
    .executableTarget(
      name: "codascope", dependencies: ["Explorer", "Samples"], swiftSettings: findsSyntax,
      // The toolchain's runtime is looked for last, so that an archive's own copy beside the executable wins.
      linkerSettings: [
        .unsafeFlags(
          ["-no-toolchain-stdlib-rpath", "-Xlinker", "-rpath", "-Xlinker", hostLibraries + "/../linux"],
          .when(platforms: [.linux]))
      ]),
    .executableTarget(name: "Benchmarks", dependencies: ["DecodingDiagnostics"], path: "Tests/Benchmarks/Library"),
    .target(name: "Support", path: "Tests/Support"),
    .testTarget(name: "JSONDocumentTests", dependencies: ["JSONDocument", "Support"]),
    .testTarget(name: "DecodingDiagnosticsTests", dependencies: ["DecodingDiagnostics", "Support"]),
    .testTarget(name: "SwiftSourcesTests", dependencies: ["SwiftSources"], swiftSettings: findsSyntax),
    .testTarget(name: "ModelBuilderTests", dependencies: ["ModelBuilder"], swiftSettings: findsSyntax),
    .testTarget(name: "ExplorerTests", dependencies: ["Explorer", "Support"], swiftSettings: findsSyntax),
    .testTarget(name: "CommandTests", dependencies: ["Workspace"], swiftSettings: findsSyntax),
  ]
)
