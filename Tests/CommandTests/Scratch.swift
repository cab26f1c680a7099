import Foundation
import Platform
import Testing

/// A folder of a test's own, in which it runs the real program.
final class Scratch: Sendable {
  struct Result {
    let status: Int32
    let output: String
    let errors: String
  }

  struct Report: Decodable {
    struct Fix: Decodable { let swift: String? }

    struct Finding: Decodable {
      let severity: String
      let kind: String
      let pointer: String
      let key: String?
      let isThrown: Bool?
      let record: Int?
      let message: String
      let hint: String?
      let fixes: [Fix]
    }

    struct File: Decodable {
      let verdict: String
      let findings: [Finding]
    }

    let files: [File]

    /// Errors and warnings, such as "typeMismatch /0/id".
    var brief: [String] {
      files.flatMap(\.findings).filter { $0.severity != "note" }.map { "\($0.kind) \($0.pointer)" }
    }
  }

  static let project: String = URL(fileURLWithPath: #filePath).appendingPathComponent("../../..").standardized.path
  /// The folder of the test bundle, which also holds the program.
  private static let products: String = {
    // On Linux the tests are the main executable, and `Bundle(for:)` crashes before Swift 6.3.
    let path = BuildHost.isApple ? Bundle(for: Scratch.self).bundlePath : Program.executablePath
    return URL(fileURLWithPath: path).deletingLastPathComponent().path
  }()
  static let binary: String = products + "/codascope"

  let folder: String = NSTemporaryDirectory() + "/codascope-test-" + UUID().uuidString.prefix(8)

  /// What is left in the program's temporary folder.
  var litter: [String] { Files.names(in: folder + "/.tmp") }

  /// Tests share one cache of compiled models, which is not the user's.
  var environment: [String: String] {
    [
      "CODASCOPE_CACHE": Self.products + "/test-cache", "XDG_DATA_HOME": folder + "/data",
      "LC_ALL": BuildHost.isApple ? "en_US.UTF-8" : "C.UTF-8",
      "NO_COLOR": "", "TMPDIR": folder + "/.tmp",
    ]
  }

  init(_ files: [String: String] = [:]) throws {
    try FileManager.default.createDirectory(atPath: folder + "/.tmp", withIntermediateDirectories: true)
    for (name, text) in files { try write(text, to: name) }
  }

  deinit { try? FileManager.default.removeItem(atPath: folder) }

  func write(_ text: String, to name: String) throws {
    let url = URL(fileURLWithPath: "\(folder)/\(name)")
    try FileManager.default.createDirectory(at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
    try Data(text.utf8).write(to: url)
  }

  /// Runs a shell script in the folder, with the program as `codascope` and `arguments` as `$@`.
  func shell(_ script: String, _ arguments: [String] = [], input: String = "") throws -> Result {
    let prelude = "cd \"$FOLDER\" || exit 99; PATH=\"$PRODUCTS:$PATH\"; "
    let variables = environment.merging(["FOLDER": folder, "PRODUCTS": Self.products]) { $1 }
    let result = try Subprocess.run(
      ["/bin/bash", "-c", prelude + script, "bash"] + arguments, input: Data(input.utf8), environment: variables)
    var status: Int32 = -1
    if case .exited(let code) = result.ending { status = code }
    return Result(
      status: status, output: String(decoding: result.standardOutput, as: UTF8.self),
      errors: String(decoding: result.standardError, as: UTF8.self))
  }

  func run(_ arguments: String..., input: String = "") throws -> Result {
    try shell("codascope \"$@\"", arguments, input: input)
  }

  func check(_ arguments: [String]) throws -> Report {
    let result = try shell("codascope check --format json \"$@\"", arguments)
    try #require(result.errors.isEmpty || result.status < 2, "\(result.errors)")
    return try JSONDecoder().decode(Report.self, from: Data(result.output.utf8))
  }

  /// Checks `a.json` against a model in `M.swift`.
  func check(model: String, _ options: String...) throws -> Report {
    try check(["a.json", "--source", "M.swift", "--model", model] + options)
  }
}
