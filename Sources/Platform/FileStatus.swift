import Foundation

/// What the file system says about a path, after following links.
package struct FileStatus: Sendable {
  package let isFolder: Bool
  package let isRegularFile: Bool
  package let size: Int
  package let modified: Double
  private let inode: ino_t
  private let owner: uid_t
  private let mode: mode_t

  package init(_ path: String) throws(SystemError) {
    var status = stat()
    guard stat(path, &status) == 0 else { throw SystemError() }
    #if canImport(Darwin)
      let time = status.st_mtimespec
    #else
      let time = status.st_mtim
    #endif
    isFolder = status.st_mode & S_IFMT == S_IFDIR
    isRegularFile = status.st_mode & S_IFMT == S_IFREG
    size = Int(status.st_size)
    modified = Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
    (inode, owner, mode) = (status.st_ino, status.st_uid, status.st_mode)
  }

  /// Whether it is ours and no one else may write to it.
  package var isPrivate: Bool { owner == geteuid() && mode & 0o022 == 0 }

  /// Whether no other user can swap an entry of ours in this folder for their own.
  var protectsEntries: Bool {
    let isWritableByOthers = mode & 0o002 != 0 || (mode & 0o020 != 0 && owner != geteuid())
    return (owner == geteuid() || owner == 0) && (!isWritableByOthers || mode & S_ISVTX != 0)
  }

  /// Changes when the file does.
  package var stamp: String { "\(inode) \(size) \(modified)" }
}

package enum Files {
  /// Changes when the file is saved, replaced or removed.
  package static func stamp(of path: String) -> String { (try? FileStatus(path))?.stamp ?? "" }

  package static func contents(of path: String) throws(SystemError) -> Data {
    let file = try Descriptor(opening: path)
    defer { file.close() }
    guard let size = file.fileSize else { return try file.readToEnd() }
    return try file.read(count: size)
  }

  /// Makes a file that only this user can read or write.
  package static func create(_ path: String, holding bytes: some ContiguousBytes) throws(SystemError) {
    let file = Descriptor(open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600))
    guard file.number >= 0 else { throw SystemError() }
    defer { file.close() }
    try file.write(bytes)
  }

  /// The absolute path, with no links in it.
  package static func resolve(_ path: String) throws(SystemError) -> String {
    guard let resolved = realpath(path, nil) else { throw SystemError() }
    defer { free(resolved) }
    return String(cString: resolved)
  }

  /// The names in a folder, sorted; none if it cannot be read.
  package static func names(in folder: String) -> [String] {
    ((try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []).sorted()
  }

  /// The folders that hold an absolute path, nearest first, without the root.
  package static func ancestors(of path: String) -> [String] {
    path.utf8.indices.reversed().filter { path.utf8[$0] == UInt8(ascii: "/") }.dropLast().map { String(path[..<$0]) }
  }
}
