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
