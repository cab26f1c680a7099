import CodascopeBasics
import Foundation
import Platform
import SwiftSources

/// A compile that ended with no verdict on the code.
enum CompilerFailure: Error, CustomStringConvertible {
  case system(SystemError)
  case interrupted(signal: Int32)
  case unexplained(output: String)

  var description: String {
    switch self {
    case .system(let error): "cannot compile the model: \(error)"
    case .interrupted(let signal): "swiftc was stopped by signal \(signal) before it had compiled the model"
    case .unexplained(let output):
      "swiftc could not compile the model:\n" + output.split(separator: "\n").prefix(12).joined(separator: "\n")
    }
  }
}

/// One run of the compiler, in a temporary folder.
enum Compilation {
  enum Result {
    case library(Data)
    case errors([CompilerError])
  }

  /// Swift 5 mode accepts nearly all that Swift 6 mode does, and much that it does not.
  static let flags: [String] = [
    "-emit-library", "-parse-as-library", "-wmo", "-Onone", "-swift-version", "5", "-enable-bare-slash-regex",
    "-module-name", Slice.moduleName, "-package-name", Slice.moduleName, "-suppress-warnings",
    "-diagnostic-style", "llvm", "-no-color-diagnostics",
    // Together these save a quarter of a large slice's time.
    "-num-threads", "4", "-Xfrontend", "-disable-llvm-verify",
  ]

  static func run(_ files: [String], with toolchain: Toolchain) throws -> Result {
    let folder = try TemporaryFolders.make()
    defer { TemporaryFolders.remove(folder) }
    let paths = files.indices.map { "\(folder)/\($0).swift" }
    for (path, text) in zip(paths, files) { try Files.create(path, holding: Array(text.utf8)) }
    let product = "\(folder)/models.\(Toolchain.libraryExtension)"
    var output = ""
    // The compiler's own module cache saves a second, but may be read-only or damaged.
    for extraFlags in [[], ["-module-cache-path", "\(folder)/modules"]] {
      let arguments = toolchain.command + flags + extraFlags + paths + ["-o", product]
      let run = try Subprocess.run(arguments, environment: ["TMPDIR": folder])
      if run.ending == .exited(0) { return .library(try Files.contents(of: product)) }
      if case .signalled(let signal) = run.ending { throw CompilerFailure.interrupted(signal: signal) }
      output = String(decoding: run.standardError, as: UTF8.self)
      let errors = CompilerError.parse(output, generatedIn: folder)
      if !errors.isEmpty { return .errors(errors) }
    }
    throw CompilerFailure.unexplained(output: output)
  }
}
