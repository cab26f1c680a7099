import Foundation

/// Folders that only this user can enter and that last no longer than the program.
package enum TemporaryFolders {
  private static let existing: Locked<Set<String>> = Locked([])

  package static func make() throws(SystemError) -> String {
    // A library may be loaded from here, so a folder in which others could swap ours will not do.
    let parents = [Program.variable("TMPDIR"), "/tmp", "/var/tmp"].compactMap { try? Files.resolve($0 ?? "") }
      .filter(Files.isSafeToWrite)
    guard !parents.isEmpty else { throw SystemError(code: EACCES) }
    let result: Result<String, SystemError> = existing.withValue { existing in
      for parent in parents {
        var template = Array("\(parent)/codascope-XXXXXX".utf8CString)
        guard let path = template.withUnsafeMutableBufferPointer(makeFolder) else { continue }
        existing.insert(path)
        return .success(path)
      }
      return .failure(SystemError())
    }
    return try result.get()
  }

  package static func remove(_ folder: String) {
    existing.withValue { if $0.remove(folder) != nil { delete(folder) } }
  }

  package static func hold(_ path: String) -> Bool {
    existing.withValue { !$0.isDisjoint(with: Files.ancestors(of: path)) }
  }

  /// For the way out of the program, after `Subprocess.killAll()`. No more can be made.
  static func removeAll() {
    for folder in existing.seize() { delete(folder) }
  }

  private static func makeFolder(from template: inout UnsafeMutableBufferPointer<CChar>) -> String? {
    template.baseAddress.flatMap { mkdtemp($0) }.map { String(cString: $0) }
  }

  /// A compiler that was killed a moment ago may still add a file.
  private static func delete(_ folder: String) {
    for _ in 0..<5 where (try? FileStatus(folder)) != nil {
      if (try? FileManager.default.removeItem(atPath: folder)) == nil { usleep(10_000) }
    }
  }
}
