import Foundation

/// This process, and what it may ask of the system around it.
package enum Program {
  /// The one way out: no child process or temporary file outlives it.
  package static func exit(_ status: Int32) -> Never {
    Subprocess.killAll()
    TemporaryFolders.removeAll()
    _exit(status)
  }

  /// With symbolic links resolved.
  package static let executablePath: String = {
    #if canImport(Darwin)
      let path = Bundle.main.executablePath ?? CommandLine.arguments[0]
    #else
      let path = "/proc/self/exe"
    #endif
    return URL(fileURLWithPath: path).resolvingSymlinksInPath().path
  }()

  package static func variable(_ name: String) -> String? {
    getenv(name).map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
  }

  /// Where a user's own work, such as edits to lessons, is kept.
  package static var dataFolder: String {
    #if canImport(Darwin)
      let usual = "/Library/Application Support"
    #else
      let usual = "/.local/share"
    #endif
    return (variable("XDG_DATA_HOME") ?? (variable("HOME") ?? NSHomeDirectory()) + usual) + "/codascope"
  }

  package static var peakMemory: Int {
    var usage = rusage()
    #if canImport(Darwin)
      getrusage(RUSAGE_SELF, &usage)
      return usage.ru_maxrss
    #else
      getrusage(RUSAGE_SELF.rawValue, &usage)
      return usage.ru_maxrss * 1024
    #endif
  }

  /// A core file would put the document on disk.
  package static func forbidCoreFiles() {
    var none = rlimit(rlim_cur: 0, rlim_max: 0)
    #if canImport(Darwin)
      setrlimit(RLIMIT_CORE, &none)
    #else
      setrlimit(__rlimit_resource_t(RLIMIT_CORE.rawValue), &none)
    #endif
  }

  package static func isInstalled(_ program: String) -> Bool {
    (variable("PATH") ?? "").split(separator: ":").contains { access("\($0)/\(program)", X_OK) == 0 }
  }
}
