import Platform

/// What a project's own build tells the compiler about one module, as far as that changes what its code means.
struct BuildSettings: Hashable, Sendable {
  var platform: TargetPlatform = .host
  /// The names that `#if` takes as true.
  var conditions: Set<String> = []
  /// 5 or 6. Nil where no project says, which `#if swift(…)` takes as the compiler's version.
  var languageMode: Int?
  /// The upcoming and experimental features that are turned on.
  var features: Set<String> = []
  /// The modules, beside the system's, for which `canImport` is true.
  var dependencies: Set<String> = []

  /// Those features of Swift 6 mode that can make the same code do something else.
  private static let featuresOfSwift6: Set<String> = [
    "ConciseMagicFile", "ForwardTrailingClosures", "ImplicitOpenExistentials",
  ]

  /// The features that a slice, which is compiled in Swift 5 mode, needs in order to mean the same.
  var meaningfulFeatures: Set<String> {
    languageMode == 6 ? Self.featuresOfSwift6 : features.intersection(Self.featuresOfSwift6)
  }

  /// The same text for equal settings.
  var identity: String {
    let lists = [conditions, features, dependencies].map { $0.sorted().joined(separator: " ") }
    return ([platform.rawValue, "\(languageMode ?? 0)"] + lists).joined(separator: ";")
  }

  /// Takes `-DNAME` and `-D NAME` from the compiler's flags.
  mutating func addConditions(inFlags flags: [String]) {
    for (flag, next) in zip(flags, flags.dropFirst() + [""]) where flag.hasPrefix("-D") {
      conditions.insert(flag == "-D" ? next : String(flag.dropFirst(2)))
    }
  }
}
