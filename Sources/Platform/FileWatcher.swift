import Foundation

/// Becomes readable when something at or near the watched paths changes. It costs nothing meanwhile.
package final class FileWatcher {
  /// False if the system refused a watch, so that some changes can be found only by looking.
  package private(set) var isComplete: Bool = true

  private let queue: ChangeQueue = ChangeQueue()
  private let paths: Set<String>
  /// By the stamp that the file had when its watch was made.
  private var watches: [String: Int32] = [:]

  /// Editors save by replacing a file, so its folder is watched too, and for a link the folder of its target.
  package init(paths: [String]) {
    let urls = paths.map { URL(fileURLWithPath: $0) }
    let folders = (urls + urls.map { $0.resolvingSymlinksInPath() }).map { $0.deletingLastPathComponent() }
    self.paths = Set((urls + folders).map(\.path))
    renewWatches()
  }

  deinit {
    for watch in watches.values { queue.removeWatch(watch) }
    queue.descriptor.close()
  }

  package var descriptor: Descriptor? { queue.descriptor.number >= 0 ? queue.descriptor : nil }

  /// Forgets the changes so far.
  package func drain() { queue.drain() }

  /// Moves the watches to whatever is at the paths now. Call it after a change, before reading the files.
  package func renewWatches() {
    var wanted: [String: (path: String, isFolder: Bool)] = [:]
    for path in paths {
      guard let (existing, status) = Self.nearestExisting(to: path), status.isFolder || status.isRegularFile else {
        continue
      }
      wanted[status.stamp] = (existing, status.isFolder)
    }
    for (stamp, watch) in watches where wanted[stamp] == nil {
      queue.removeWatch(watch)
      watches[stamp] = nil
    }
    for (stamp, file) in wanted where watches[stamp] == nil {
      watches[stamp] = queue.addWatch(on: file.path, isFolder: file.isFolder)
    }
    isComplete = watches.count == wanted.count
  }

  /// While a path is missing, the nearest folder above it tells when it comes back.
  private static func nearestExisting(to path: String) -> (path: String, status: FileStatus)? {
    if let status = try? FileStatus(path) { return (path, status) }
    return Files.ancestors(of: path).first.flatMap(nearestExisting)
  }
}
