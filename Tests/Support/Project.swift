import Foundation
import Platform
import SwiftSources

/// Files in a temporary folder, with a cache of their own.
package final class Project {
  package let folder: String
  package let cache: CacheFolder

  package var cachePath: String { folder + "/.cache" }

  package init(_ files: [String: String]) throws {
    folder = try TemporaryFolders.make()
    cache = CacheFolder(at: folder + "/.cache")
    for (name, text) in files { try write(text, to: name) }
  }

  deinit { TemporaryFolders.remove(folder) }

  package func write(_ text: String, to name: String) throws {
    let file = URL(fileURLWithPath: "\(folder)/\(name)")
    try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
    try Data(text.utf8).write(to: file)
  }

  package func index(_ paths: [String] = ["."], platform: TargetPlatform? = nil, replacing: [String] = []) throws
    -> SourceIndex
  {
    let absolute = { (names: [String]) in names.map { "\(self.folder)/\($0)" } }
    return try SourceIndex(
      SourceOptions(paths: absolute(paths), platform: platform, replacementFiles: absolute(replacing)), cache: cache)
  }

  /// The text without the temporary folder's path.
  package func local(_ text: String) -> String { text.replacingOccurrences(of: folder + "/", with: "") }

  /// What `body` throws, as it would be printed.
  package func failure(of body: () throws -> Any) -> String {
    do { return "succeeded with \(try body())" } catch { return local("\(error)") }
  }
}
