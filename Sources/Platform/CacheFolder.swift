import Foundation

/// Files that can be made again, in a folder that only this user can write.
///
/// Every entry ends in the digest of what precedes it, and appears by one rename, so a reader sees a whole entry or
/// none. Where the folder cannot be trusted or written, entries go to a temporary folder.
package final class CacheFolder: Sendable {
  package static let standard: CacheFolder = CacheFolder(at: location(in: ProcessInfo.processInfo.environment))
  private static let suffix: String = ".codascope"
  private static let digestLength: Int = 32

  private let folder: String?
  private let capacity: Int
  private let fallback: Locked<String?> = Locked(nil)

  package init(at path: String, capacity: Int = 256 << 20) {
    try? FileManager.default.createDirectory(
      atPath: path, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
    folder = (try? Files.resolve(path)).flatMap { Self.isTrusted($0) ? $0 : nil }
    self.capacity = capacity
  }

  package static func location(in environment: [String: String]) -> String {
    if let chosen = environment["CODASCOPE_CACHE"], !chosen.isEmpty { return chosen }
    if let base = environment["XDG_CACHE_HOME"], base.hasPrefix("/") { return base + "/codascope" }
    return (environment["HOME"] ?? NSHomeDirectory()) + (Host.isApple ? "/Library/Caches" : "/.cache") + "/codascope"
  }

  /// An entry that is whole and that no other user could have written.
  package func entry(named name: String) -> (path: String, contents: Data)? {
    for folder in [folder, fallback.withValue { $0 }].compactMap(\.self) {
      let path = "\(folder)/\(name)\(Self.suffix)"
      guard let status = try? FileStatus(path), status.isRegularFile, status.isPrivate,
        let stored = try? Files.contents(of: path)
      else { continue }
      let contents = stored.dropLast(Self.digestLength)
      guard stored.suffix(Self.digestLength).elementsEqual(Digest(contents).description.utf8) else { continue }
      // Eviction goes by this time.
      utimes(path, nil)
      return (path, contents)
    }
    return nil
  }

  /// Returns the entry's path.
  @discardableResult
  package func store(_ contents: Data, named name: String) throws(SystemError) -> String {
    let sealed = contents + Digest(contents).description.utf8
    if let folder {
      evict(from: folder, toFit: sealed.count)
      if let path = try? Self.write(sealed, named: name, in: folder) { return path }
    }
    let temporary = fallback.withValue { fallback in
      Result { () throws(SystemError) in
        let path = if let fallback { fallback } else { try TemporaryFolders.make() }
        fallback = path
        return path
      }
    }
    return try Self.write(sealed, named: name, in: temporary.get())
  }

  private static func isTrusted(_ folder: String) -> Bool {
    guard let status = try? FileStatus(folder), status.isFolder, status.isPrivate else { return false }
    return Files.ancestors(of: folder).allSatisfy { (try? FileStatus($0))?.protectsEntries == true }
  }

  private static func write(_ bytes: Data, named name: String, in folder: String) throws(SystemError) -> String {
    let (draft, path) = ("\(folder)/draft-\(UUID().uuidString)\(suffix)", "\(folder)/\(name)\(suffix)")
    defer { unlink(draft) }
    try Files.create(draft, holding: bytes)
    guard rename(draft, path) == 0 else { throw SystemError() }
    return path
  }

  /// Removes the entries that were used longest ago. Other files in the folder are not ours to remove.
  private func evict(from folder: String, toFit size: Int) {
    let entries = Files.names(in: folder).filter { $0.hasSuffix(Self.suffix) }.compactMap { name in
      (try? FileStatus("\(folder)/\(name)")).map { (path: "\(folder)/\(name)", status: $0) }
    }
    var total = size
    for entry in entries.sorted(by: { $0.status.modified > $1.status.modified }) {
      total += max(entry.status.size, 4096)
      if total > capacity { unlink(entry.path) }
    }
  }
}
