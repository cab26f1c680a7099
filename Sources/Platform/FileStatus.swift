import Foundation

/// What the file system says about a file, after following links.
package struct FileStatus: Sendable {
  package let isFolder: Bool
  package let isRegularFile: Bool
  package let size: Int
  package let modified: Double
  let linkCount: Int
  private let inode: ino_t
  private let owner: uid_t
  private let group: gid_t
  private let mode: mode_t

  package init(_ path: String) throws(SystemError) { try self.init { stat(path, &$0) } }
  package init(_ descriptor: Descriptor) throws(SystemError) { try self.init { fstat(descriptor.number, &$0) } }

  private init(asking call: (inout stat) -> Int32) throws(SystemError) {
    var status = stat()
    guard call(&status) == 0 else { throw SystemError() }
    let time = status.modificationTime
    isFolder = status.st_mode & S_IFMT == S_IFDIR
    isRegularFile = status.st_mode & S_IFMT == S_IFREG
    size = Int(status.st_size)
    linkCount = Int(status.st_nlink)
    modified = Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
    inode = status.st_ino
    owner = status.st_uid
    group = status.st_gid
    mode = status.st_mode
  }

  /// Changes when the file does.
  package var stamp: String { "\(inode) \(size) \(modified)" }

  /// Only root may give a file away, so another owner is kept where that is allowed.
  func giveOwnerAndPermissions(to file: Descriptor) throws(SystemError) {
    if fchown(file.number, owner, group) != 0 { _ = fchown(file.number, geteuid(), group) }
    guard fchmod(file.number, mode & 0o7777) == 0 else { throw SystemError() }
  }

  /// Whether it is ours and no one else may write to it.
  package var isPrivate: Bool { owner == geteuid() && !isWritableByOthers }

  /// Whether no other user can swap an entry of ours in this folder for their own.
  func protectsEntries(isTopLevel: Bool) -> Bool {
    // A sandbox may show root under another number. Such a folder as /tmp is still its own.
    let isRoots = owner == 0 || isTopLevel && owner == (try? FileStatus("/"))?.owner
    return (owner == geteuid() || isRoots) && (mode & S_ISVTX != 0 || !isWritableByOthers)
  }

  private var isWritableByOthers: Bool { mode & 0o002 != 0 || mode & 0o020 != 0 && group != Self.personalGroup }

  /// Many systems give each user a group of the same name and no other member, and make files writable by it.
  private static let personalGroup: gid_t? = {
    guard let user = getpwuid(geteuid())?.pointee, let group = getgrgid(user.pw_gid)?.pointee,
      strcmp(user.pw_name, group.gr_name) == 0
    else { return nil }
    let isAlone = group.gr_mem[0].map { strcmp($0, user.pw_name) == 0 && group.gr_mem[1] == nil } ?? true
    return isAlone ? group.gr_gid : nil
  }()
}
