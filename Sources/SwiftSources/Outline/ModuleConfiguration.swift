import Platform
import SwiftIfConfig
import SwiftSyntax

/// Answers `#if` as the build of one module would.
struct ModuleConfiguration: BuildConfiguration {
  let settings: BuildSettings

  private var platform: TargetPlatform { settings.platform }

  var targetPointerBitWidth: Int { 64 }
  var targetAtomicBitWidths: [Int] { [32, 64, 128] }
  var endianness: Endianness { .little }
  var languageVersion: VersionTuple { settings.languageMode == 5 ? VersionTuple(5, 10) : compilerVersion }
  var compilerVersion: VersionTuple { VersionTuple(components: BuildHost.swiftVersion) }

  func isCustomConditionSet(name: String) -> Bool { settings.conditions.contains(name) }
  func hasFeature(name: String) -> Bool { settings.features.union(settings.meaningfulFeatures).contains(name) }
  func hasAttribute(name: String) -> Bool { name == "retroactive" }
  func isActiveTargetOS(name: String) -> Bool { (name == "OSX" ? "macos" : name.lowercased()) == platform.rawValue }
  func isActiveTargetArchitecture(name: String) -> Bool {
    name == (platform == .ios ? "arm64" : BuildHost.architecture)
  }
  func isActiveTargetEnvironment(name: String) -> Bool { false }
  func isActiveTargetRuntime(name: String) -> Bool { name == (platform == .linux ? "_Native" : "_ObjC") }
  func isActiveTargetPointerAuthentication(name: String) -> Bool { name == "_none" }
  func isActiveTargetObjectFormat(name: String) -> Bool { name == (platform == .linux ? "ELF" : "MachO") }

  func canImport(importPath: [(TokenSyntax, String)], version: CanImportVersion) -> Bool {
    importPath.first.map { SystemNames.modules(on: platform).contains($0.1) || settings.dependencies.contains($0.1) }
      ?? false
  }
}
