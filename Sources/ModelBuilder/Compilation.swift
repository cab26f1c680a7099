import CodascopeBasics
import Foundation
import Platform
import SwiftSources

/// One run of the compiler, in a temporary folder.
enum Compilation {
  enum Result {
    case library(Data, BuildProducts)
    case errors([CompilerError])
  }

  /// Swift 5 mode accepts nearly all that Swift 6 mode does, and much that it does not.
  static let flags: [String] = [
    "-parse-as-library", "-Onone", "-swift-version", "5", "-enable-bare-slash-regex",
    "-module-name", Slice.moduleName, "-package-name", Slice.moduleName, "-suppress-warnings",
    "-diagnostic-style", "llvm", "-no-color-diagnostics",
    "-Xfrontend", "-disable-llvm-verify",
  ]

  /// Tells the names of the compiled files from those of the user's, which their code is labelled with.
  private static let filePrefix: String = "codascope-slice-"
  private static let mismatch: String = "codascope needs another Swift version"

  /// Code that only this version compiles. A version manager can change what `swiftc` is between any two runs.
  static func versionGuard(for version: [Int]) -> String {
    let major = version[0]
    let minor = version[1]
    return "#if compiler(<\(major).\(minor)) || compiler(>=\(major).\(minor + 1))\n#error(\"\(mismatch)\")\n#endif\n"
  }

  static func typeErrors(in files: [String], flags ownFlags: [String], with toolchain: Toolchain) throws
    -> [CompilerError]
  {
    let folder = try TemporaryFolders.make()
    defer { TemporaryFolders.remove(folder) }
    let names = try write(files, in: folder)
    let run = try compiler(toolchain, in: folder, arguments: ownFlags + ["-typecheck", "-wmo"] + names)
    let errors = CompilerError.parse(String(decoding: run.standardError, as: UTF8.self), generatedWith: filePrefix)
    guard run.ending == .exited(0) || run.ending == .exited(1) else {
      throw UserFacingError("swiftc was stopped before it had checked the patch")
    }
    return errors
  }

  /// - Parameters:
  ///   - files: The text of each.
  ///   - ownFlags: Those that the project's build needs.
  ///   - toolchain: The compiler.
  ///   - earlier: What a compile of much the same files has left.
  /// - Returns: The library, or the errors in the user's code.
  static func run(
    _ files: [String], flags ownFlags: [String] = [], with toolchain: Toolchain,
    after earlier: BuildProducts = BuildProducts()
  ) throws -> Result {
    let folder = try TemporaryFolders.make()
    defer { TemporaryFolders.remove(folder) }
    let names = try write(files, in: folder)
    var products = earlier
    try products.restore(in: folder, beside: names.map { "\(folder)/\($0)" }, holding: files)
    let library = "models.\(Toolchain.libraryExtension)"
    let inputs = try CompilationPlan(for: files).arguments(for: names, in: folder)
    var output = ""
    // The compiler's own module cache saves a second, but may be read-only or damaged.
    for extraFlags in [[], ["-module-cache-path", "\(folder)/modules"]] {
      let run = try compiler(
        toolchain, in: folder, arguments: ownFlags + extraFlags + inputs + ["-emit-library", "-o", library])
      if run.ending == .exited(0) {
        try products.collect(from: folder)
        return .library(try Files.contents(of: "\(folder)/\(library)"), products)
      }
      if case .signalled(let signal) = run.ending {
        throw UserFacingError("swiftc was stopped by signal \(signal) before it had compiled the model")
      }
      // A compile of only some files may miss errors, and the same files must always give the same ones.
      guard earlier.isEmpty else { return try self.run(files, flags: ownFlags, with: toolchain) }
      output = String(decoding: run.standardError, as: UTF8.self)
      let errors = CompilerError.parse(output, generatedWith: filePrefix)
      if errors.isEmpty || output.contains(mismatch) { try toolchain.checkVersion(environment: ["TMPDIR": folder]) }
      if !errors.isEmpty { return .errors(errors) }
    }
    throw UserFacingError(
      "swiftc could not compile the model:\n" + output.split(separator: "\n").prefix(12).joined(separator: "\n"))
  }

  /// Returns the names of the files.
  private static func write(_ files: [String], in folder: String) throws -> [String] {
    let names = files.indices.map { "\(filePrefix)\($0).swift" }
    let preamble = BuildHost.isApple ? "" : versionGuard(for: BuildHost.swiftVersion)
    for (name, text) in zip(names, files) {
      try Files.create("\(folder)/\(name)", holding: Array((preamble + text).utf8))
    }
    return names
  }

  /// It runs inside the folder, so that its products name no path and serve in another. It also leaves folders of its
  /// own in `TMPDIR`.
  private static func compiler(_ toolchain: Toolchain, in folder: String, arguments: [String]) throws
    -> Subprocess.Output
  {
    let inFolder = ["/bin/sh", "-c", #"cd "$0" && exec "$@""#, folder]
    return try Subprocess.run(inFolder + toolchain.command + flags + arguments, environment: ["TMPDIR": folder])
  }
}
