import Foundation

/// Becomes readable when something near the watched paths changes. It costs nothing meanwhile.
package final class FileWatcher {
  package let descriptor: Descriptor
  private var opened: [Int32] = []

  /// Editors save by replacing a file, so its folder is watched too.
  package init?(paths: [String]) {
    let real = paths.flatMap { [URL(fileURLWithPath: $0), URL(fileURLWithPath: $0).resolvingSymlinksInPath()] }
    #if canImport(Darwin)
      descriptor = Descriptor(kqueue())
      guard descriptor.number >= 0 else { return nil }
      var limit = rlimit()
      getrlimit(RLIMIT_NOFILE, &limit)
      limit.rlim_cur = min(limit.rlim_max, rlim_t(OPEN_MAX))
      setrlimit(RLIMIT_NOFILE, &limit)
      for path in Set(real.flatMap { [$0.path, $0.deletingLastPathComponent().path] }) {
        // High numbers leave the low ones, which `select` needs, free.
        guard case let low = open(path, O_EVTONLY), low >= 0 else { continue }
        let file = fcntl(low, F_DUPFD_CLOEXEC, 1024)
        close(low)
        opened.append(file)
        var event = kevent(
          ident: UInt(truncatingIfNeeded: file), filter: Int16(EVFILT_VNODE), flags: UInt16(EV_ADD | EV_CLEAR),
          fflags: UInt32(NOTE_WRITE | NOTE_DELETE | NOTE_RENAME | NOTE_EXTEND), data: 0, udata: nil)
        kevent(descriptor.number, &event, 1, nil, 0, nil)
      }
    #else
      descriptor = Descriptor(inotify_init1(Int32(IN_CLOEXEC | IN_NONBLOCK)))
      guard descriptor.number >= 0 else { return nil }
      let events = UInt32(IN_MODIFY | IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_CREATE | IN_DELETE | IN_ATTRIB)
      for folder in Set(real.map { $0.hasDirectoryPath ? $0.path : $0.deletingLastPathComponent().path }) {
        inotify_add_watch(descriptor.number, folder, events)
      }
    #endif
  }

  deinit {
    for file in opened + [descriptor.number] { close(file) }
  }

  /// Forgets the changes so far.
  package func drain() {
    #if canImport(Darwin)
      var (event, now) = (kevent(), timespec())
      while kevent(descriptor.number, nil, 0, &event, 1, &now) > 0 {}
    #else
      _ = try? descriptor.readToEnd()
    #endif
  }
}
