import CodascopeBasics
import Platform

/// Keeps outlines in one cache entry for each module, so that a run with other `--source` paths finds them too.
struct OutlineStore: Sendable {
  private let folder: CacheFolder
  private let workingFolder: String
  /// Absolute.
  private let givenPaths: [String]
  private var caches: [[String]: OutlineCache] = [:]

  init(in folder: CacheFolder, givenPaths: [String], workingFolder: String) {
    self.folder = folder
    self.workingFolder = workingFolder
    self.givenPaths = givenPaths.compactMap { try? Files.resolve($0) }
  }

  /// The cache of each of these files, by its index.
  mutating func caches(for files: [SourceFile]) -> [Int: OutlineCache] {
    var found: [Int: OutlineCache] = [:]
    for (name, indices) in groups(of: files) {
      let cache = caches[name] ?? OutlineCache(for: name, in: folder)
      caches[name] = cache
      for index in indices { found[index] = cache }
    }
    return found
  }

  /// The indices of the files that share an entry, by a name that other projects' modules do not have.
  private func groups(of files: [SourceFile]) -> [[String]: [Int]] {
    let modules = Dictionary(grouping: files.indices) { files[$0].module }
    var groups: [[String]: [Int]] = [:]
    for (module, indices) in modules where !module.isEmpty {
      let paths = indices.map { files[$0].path }
      // What the first and last paths have in common, all of them have.
      let shared = (paths.min() ?? "").commonPrefix(with: paths.max() ?? "")
      groups[[module, shared.resolved(from: workingFolder)]] = indices
    }
    for index in modules[""] ?? [] {
      let path = files[index].path.resolved(from: workingFolder)
      groups[["", givenPaths.first(where: path.isInside) ?? ""], default: []].append(index)
    }
    return groups
  }
}
