import Support
import SwiftSources
import Testing

/// Each model here exists only if a condition is set as the project's own build sets it.
struct BuildSettingsTests {
  private static let source: String = [
    "DEBUG", "BASE", "TARGET", "FLAG", "PHONE", "MAC", "swift(>=6)", "canImport(Rope)",
  ]
  .map { "#if \($0)\nstruct With\($0.filter(\.isLetter)): Decodable {}\n#endif" }.joined(separator: "\n")

  private static let xcodeProject: String = """
    // !$*UTF8*$!
    { rootObject = P; objects = {
      P = {isa = PBXProject; buildConfigurationList = PL; mainGroup = G; targets = (T, K); };
      PL = {buildConfigurations = (PD, PR); };
      PD = {name = Debug; baseConfigurationReference = X; buildSettings = {SWIFT_VERSION = 5.0; }; };
      PR = {name = Release; buildSettings = {SWIFT_VERSION = 6.0; }; };
      G = {children = (X, F, KF); sourceTree = "<group>"; };
      X = {path = Config/Debug.xcconfig; sourceTree = "<group>"; };
      F = {path = App; sourceTree = "<group>"; };
      KF = {path = Kit; sourceTree = "<group>"; };
      T = {name = App; buildConfigurationList = TL; fileSystemSynchronizedGroups = (F);
        packageProductDependencies = (R); productType = "com.apple.product-type.application"; };
      R = {productName = Rope; };
      TL = {buildConfigurations = (TD); };
      TD = {name = Debug; buildSettings = {SWIFT_ACTIVE_COMPILATION_CONDITIONS = ("$(inherited)", TARGET);
        OTHER_SWIFT_FLAGS = "-D $(EXTRA)"; }; };
      K = {name = Kit; fileSystemSynchronizedGroups = (KF); productType = "com.apple.product-type.framework"; };
    }; }
    """

  private func models(in project: Project, isRelease: Bool = false, defining: Set<String> = []) throws -> [String] {
    var options = SourceOptions(paths: [project.folder])
    options.isRelease = isRelease
    options.conditions = defining
    return try SourceIndex(options, cache: project.cache).listing.models.map(\.name)
  }

  @Test func anXcodeProjectLayersItsSettings() throws {
    let project = try Project([
      "App.xcodeproj/project.pbxproj": Self.xcodeProject,
      "Config/Base.xcconfig": "SWIFT_ACTIVE_COMPILATION_CONDITIONS = BASE // MAC\nEXTRA = FLAG",
      "Config/Debug.xcconfig": """
      #include "Base.xcconfig"
      SWIFT_ACTIVE_COMPILATION_CONDITIONS = $(inherited) DEBUG
      SWIFT_ACTIVE_COMPILATION_CONDITIONS[sdk=iphoneos*] = $(inherited) PHONE
      SWIFT_ACTIVE_COMPILATION_CONDITIONS[sdk=macosx*] = $(inherited) MAC
      """,
      "App/A.swift": Self.source, "Kit/A.swift": "#if TARGET\nstruct Leaked: Decodable {}\n#endif",
    ])
    #expect(
      try models(in: project) == ["WithDEBUG", "WithBASE", "WithTARGET", "WithFLAG", "WithPHONE", "WithcanImportRope"])
    #expect(
      try models(in: project, isRelease: true, defining: ["MAC"]) == ["WithMAC", "Withswift", "WithcanImportRope"])
  }

  @Test func aManifestIsReadAsItStandsWithNoEnvironment() throws {
    let manifest = """
      // swift-tools-version: 5.9
      let shared: [SwiftSetting] = [.define("BASE")] + (environment["MAC"] != nil ? [.define("MAC")] : [])
      let package = Package(targets: [
        .target(name: "A", dependencies: [.product(name: "Rope", package: "rope")], swiftSettings: shared + [
          .define("TARGET", .when(configuration: .release)), .define("PHONE", .when(platforms: [.watchOS]))])
      ])
      for target in package.targets { target.swiftSettings?.append(.unsafeFlags(["-DFLAG"])) }
      """
    let project = try Project(["Package.swift": manifest, "Sources/A/A.swift": Self.source])
    #expect(try models(in: project) == ["WithDEBUG", "WithBASE", "WithFLAG", "WithcanImportRope"])
    #expect(try models(in: project, isRelease: true) == ["WithBASE", "WithTARGET", "WithFLAG", "WithcanImportRope"])
  }

  @Test func podsAreFoundBesideTheWorkspace() throws {
    let project = try Project([
      "All.xcworkspace/contents.xcworkspacedata": #"<FileRef location = "group:App/App.xcodeproj">"#,
      "App/App.xcodeproj/project.pbxproj": "",
      "App/A.swift": "#if canImport(Rope)\nimport Rope\n#endif\nstruct Boat: Knotted {}",
      "Podfile": "pod 'Rope', '~> 1'",
      "Pods/Rope/Knotted.swift": "public protocol Knotted: Decodable {}",
    ])
    #expect(try project.index(["App"]).listing.models.map(\.name) == ["Boat"])
  }

  @Test func whatAPluginHasGeneratedIsPartOfItsTarget() throws {
    let project = try Project([
      "api/Package.swift": #"let package = Package(targets: [.target(name: "A")])"#, "api/Sources/A/A.swift": "",
      "api/.build/plugins/outputs/api/A/destination/Generator/Types.swift": "struct Generated: Decodable {}",
      "api/.build/plugins/outputs/api/A/tools/Generator/Types.swift": "struct Generated: Decodable {}",
    ])
    #expect(try models(in: project) == ["Generated"])
  }
}
