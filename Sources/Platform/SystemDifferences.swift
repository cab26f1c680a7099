import Foundation

// What Darwin's C library spells or does differently from Linux's. The tool has no other code for one system alone.

#if canImport(Darwin)
  let isDarwin: Bool = true
  let ownResourceUsage: Int32 = RUSAGE_SELF
  let coreFileLimit: Int32 = RLIMIT_CORE

  extension stat {
    var modificationTime: timespec { st_mtimespec }
  }

  func makeSpawnActions() -> posix_spawn_file_actions_t? { nil }
  func makeSpawnAttributes() -> posix_spawnattr_t? { nil }

  /// Tells of writes to files, and of new or removed names in folders. A watch follows the file, not its path.
  struct ChangeQueue {
    let descriptor: Descriptor = Descriptor(kqueue())

    init() {
      // Each watch is an open file, and a process starts with room for only 256.
      var limit = rlimit()
      getrlimit(RLIMIT_NOFILE, &limit)
      limit.rlim_cur = max(limit.rlim_cur, min(limit.rlim_max, rlim_t(OPEN_MAX)))
      setrlimit(RLIMIT_NOFILE, &limit)
    }

    func addWatch(on path: String, isFolder: Bool) -> Int32? {
      let opened = open(path, O_EVTONLY | O_CLOEXEC)
      defer { close(opened) }
      // A high number leaves free the low ones, which `select` needs.
      let watch = fcntl(opened, F_DUPFD_CLOEXEC, FD_SETSIZE)
      guard watch >= 0 else { return nil }
      var event = kevent(
        ident: UInt(watch), filter: Int16(EVFILT_VNODE), flags: UInt16(EV_ADD | EV_CLEAR),
        fflags: UInt32(NOTE_WRITE | NOTE_EXTEND | NOTE_DELETE | NOTE_RENAME), data: 0, udata: nil)
      if kevent(descriptor.number, &event, 1, nil, 0, nil) == 0 { return watch }
      close(watch)
      return nil
    }

    func removeWatch(_ watch: Int32) { close(watch) }

    func drain() {
      var event = kevent()
      var noWait = timespec()
      while kevent(descriptor.number, nil, 0, &event, 1, &noWait) > 0 {}
    }
  }
#else
  let isDarwin: Bool = false
  let ownResourceUsage: Int32 = RUSAGE_SELF.rawValue
  let coreFileLimit: Int32 = Int32(RLIMIT_CORE.rawValue)

  extension stat {
    var modificationTime: timespec { st_mtim }
  }

  func makeSpawnActions() -> posix_spawn_file_actions_t { posix_spawn_file_actions_t() }
  func makeSpawnAttributes() -> posix_spawnattr_t { posix_spawnattr_t() }

  /// Tells of no more than Darwin's does, so that tests on Linux show whether that is enough.
  struct ChangeQueue {
    let descriptor: Descriptor = Descriptor(inotify_init1(Int32(IN_CLOEXEC | IN_NONBLOCK)))

    func addWatch(on path: String, isFolder: Bool) -> Int32? {
      // A file that is deleted while it is open tells only that its count of links has changed.
      let changes = isFolder ? IN_CREATE | IN_DELETE | IN_MOVED_TO | IN_MOVED_FROM : IN_MODIFY | IN_ATTRIB
      let watch = inotify_add_watch(descriptor.number, path, UInt32(changes | IN_DELETE_SELF | IN_MOVE_SELF))
      return watch >= 0 ? watch : nil
    }

    /// A watch here ends with its file or with the queue.
    func removeWatch(_ watch: Int32) {}

    func drain() { _ = try? descriptor.readToEnd() }
  }
#endif
