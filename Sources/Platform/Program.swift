import Foundation

/// This process, and what it may ask of the system around it.
package enum Program {
  /// The one way out: no child process or temporary file outlives it.
  package static func end(_ ending: Subprocess.Ending) -> Never {
    Subprocess.killAll()
    TemporaryFolders.removeAll()
    switch ending {
    case .exited(let status): _exit(status)
    case .signalled(let number):
      // A shell stops its loop on ^C only if the command died of the signal.
      Signals.die(of: number)
      _exit(128 + number)
    }
  }

  /// With symbolic links resolved.
  package static let executablePath: String =
    URL(fileURLWithPath: Bundle.main.executablePath ?? CommandLine.arguments[0]).resolvingSymlinksInPath().path

  package static func variable(_ name: String) -> String? {
    getenv(name).map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
  }

  /// Where a user's own work, such as edits to lessons, is kept.
  package static var dataFolder: String {
    folder(named: "XDG_DATA_HOME", otherwise: BuildHost.isApple ? "Library/Application Support" : ".local/share")
  }

  /// Our folder under one of the XDG base folders, which count only if they are absolute.
  static func folder(
    named variable: String, otherwise usual: String,
    in environment: [String: String] = ProcessInfo.processInfo.environment
  ) -> String {
    let base = environment[variable].flatMap { $0.hasPrefix("/") ? $0 : nil }
    return (base ?? "\(environment["HOME"] ?? NSHomeDirectory())/\(usual)") + "/codascope"
  }

  /// Where `PATH` has a program. Relative folders are passed over, as a project that is being read could supply one.
  package static func path(of program: String, in environment: [String: String] = ProcessInfo.processInfo.environment)
    -> String?
  {
    (environment["PATH"] ?? "/usr/bin").split(separator: ":").lazy.map { "\($0)/\(program)" }.first {
      $0.hasPrefix("/") && access($0, X_OK) == 0 && (try? FileStatus($0))?.isRegularFile == true
    }
  }

  package static var peakMemory: Int {
    var usage = rusage()
    getrusage(ownResourceUsage, &usage)
    // Darwin counts bytes, and Linux kilobytes.
    return usage.ru_maxrss * (BuildHost.isApple ? 1 : 1024)
  }

  /// A core file would put the document on disk.
  package static func forbidCoreFiles() {
    var none = rlimit(rlim_cur: 0, rlim_max: 0)
    setrlimit(coreFileLimit, &none)
  }
}
