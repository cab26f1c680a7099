import Foundation

/// The Swift compiler on this machine. Finding it starts no process.
package struct Toolchain: Sendable {
  package enum Problem: Error, Equatable, CustomStringConvertible {
    case missing
    case mismatched(path: String, version: String)

    package var description: String {
      let wanted = "Swift " + BuildHost.swiftVersion.map(String.init).joined(separator: ".")
      let advice =
        BuildHost.isApple
        ? "install Xcode, or run xcode-select --install"
        : "install \(wanted) from https://www.swift.org/install and put its swiftc first in PATH"
      return switch self {
      case .missing: "loading a model needs swiftc, which was not found: \(advice)"
      case .mismatched(let path, let version):
        "\(path) is \(version), but this codascope can only load models built by \(wanted): \(advice), "
          + "or run make install again to build codascope with this one"
      }
    }
  }

  package static let libraryExtension: String = BuildHost.isApple ? "dylib" : "so"

  /// The program and first arguments that run the compiler.
  package let command: [String]
  /// Changes when another compiler would run, unless a version manager hides that.
  package let identity: String

  package init(environment: [String: String] = ProcessInfo.processInfo.environment) throws(Problem) {
    guard let path = Program.path(of: BuildHost.isApple ? "xcrun" : "swiftc", in: environment) else { throw .missing }
    command = BuildHost.isApple ? [path, "swiftc"] : [path]
    let selectors = ["DEVELOPER_DIR", "TOOLCHAINS", "SDKROOT"].compactMap { environment[$0] }
    let files = [path, Self.developerFolder(in: environment)].compactMap(\.self)
    let stamps = files.map { "\((try? Files.resolve($0)) ?? $0) \(Files.stamp(of: $0))" }
    identity = (stamps + selectors).joined(separator: "\n")
  }

  /// The Xcode or Command Line Tools that `xcrun` uses; nil on Linux.
  package static func developerFolder(in environment: [String: String] = ProcessInfo.processInfo.environment)
    -> String?
  {
    guard BuildHost.isApple else { return nil }
    let selected = environment["DEVELOPER_DIR"].map { [$0 + "/Contents/Developer", $0] } ?? []
    let usual = [
      "/var/db/xcode_select_link", "/Applications/Xcode.app/Contents/Developer", "/Library/Developer/CommandLineTools",
    ]
    return (selected + usual).lazy.compactMap { try? Files.resolve($0) }.first
  }

  /// Asks the compiler for its version. Only Apple systems have a runtime that suits every version.
  package func checkVersion(environment: [String: String]) throws(Problem) {
    guard let output = try? Subprocess.run(command + ["--version"], environment: environment),
      output.ending == .exited(0)
    else { throw .missing }
    if BuildHost.isApple { return }
    let words = String(decoding: output.standardOutput, as: UTF8.self).split(whereSeparator: \.isWhitespace)
    let version = words.drop { $0 != "version" }.dropFirst().first
    guard version?.split(whereSeparator: { !$0.isNumber }).prefix(2).compactMap({ Int($0) }) != BuildHost.swiftVersion
    else {
      return
    }
    throw .mismatched(path: command[0], version: version.map { "Swift \($0)" } ?? "of an unknown version")
  }
}
