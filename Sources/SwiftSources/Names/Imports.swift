/// What a file imports, with `#if` resolved.
struct Imports: Equatable, Sendable {
  var modules: [String] = []
  /// Those that it passes on with `@_exported`.
  var exportedModules: [String] = []
  /// Whether it imports UIKit or SwiftUI, on any platform.
  var hasUserInterface: Bool = false

  mutating func add(_ module: String, isExported: Bool) {
    modules.append(module)
    if isExported { exportedModules.append(module) }
    addInactive(module)
  }

  /// For an import in a clause of `#if` that this build leaves out.
  mutating func addInactive(_ module: String) {
    if module == "UIKit" || module == "SwiftUI" { hasUserInterface = true }
  }
}
