import Platform

/// The system for which `#if` is resolved.
package enum TargetPlatform: String, CaseIterable, Sendable {
  case ios, macos, linux

  static let host: TargetPlatform = BuildHost.isApple ? .macos : .linux
}

/// Where the user's Swift is.
package struct SourceOptions: Hashable, Sendable {
  /// Files, folders, packages and Xcode projects.
  package var paths: [String]
  package var platform: TargetPlatform?
  /// Files whose declarations replace those of the same name.
  package var replacementFiles: [String]

  package init(paths: [String] = [], platform: TargetPlatform? = nil, replacementFiles: [String] = []) {
    self.paths = paths
    self.platform = platform
    self.replacementFiles = replacementFiles
  }
}
