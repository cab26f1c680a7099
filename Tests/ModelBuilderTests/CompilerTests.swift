import Foundation
import Platform
import Support
import Testing

@testable import ModelBuilder

/// Each test puts a script in the place of `swiftc`.
@Suite(.disabled(if: BuildHost.isApple)) struct CompilerTests {
  private static let version: String = BuildHost.swiftVersion.map(String.init).joined(separator: ".")

  private func compiler(in project: Project, version: String = version, compiling action: String) throws
    -> CachingCompiler
  {
    let script = """
      #!/bin/sh
      echo "$TMPDIR" >> "$0.runs"
      if [ "$1" = --version ]; then echo "Swift version \(version) (swift-RELEASE)"; exit; fi
      for last; do :; done
      \(action)
      """
    // A script that this process wrote could still be open in a child that another test is starting.
    _ = try Subprocess.run(["tee", project.folder + "/swiftc"], input: Data(script.utf8))
    chmod(project.folder + "/swiftc", 0o700)
    return CachingCompiler(toolchain: try Toolchain(environment: ["PATH": project.folder]), cache: project.cache)
  }

  private func runs(in project: Project) throws -> [Substring] {
    try String(contentsOfFile: project.folder + "/swiftc.runs", encoding: .utf8).split(
      separator: "\n", omittingEmptySubsequences: false
    ).dropLast()
  }

  @Test(arguments: [#"echo library > "$last""#, "echo 'A.swift:1:2: error: no' >&2; exit 1"])
  func cacheHitStartsNoProcess(action: String) throws {
    let project = try Project([:])
    let compiler = try compiler(in: project, compiling: action)
    #expect(try compiler.compile(["a"]) == compiler.compile(["a"]))
    #expect(try runs(in: project).count == 1)
  }

  @Test func interruptionIsNeitherCachedNorLeftOnDisk() throws {
    let project = try Project([:])
    let compiler = try compiler(in: project, compiling: "kill -9 $$")
    for _ in 1...2 {
      #expect(
        project.failure { try compiler.compile(["a"]) }
          == "swiftc was stopped by signal 9 before it had compiled the model")
    }
    let folders = try runs(in: project)
    #expect(folders.map { FileManager.default.fileExists(atPath: String($0)) } == [false, false])
  }

  @Test func otherFailuresQuoteTheCompiler() throws {
    let project = try Project([:])
    let compiler = try compiler(in: project, compiling: "echo 'ld: No space left on device' >&2; exit 1")
    #expect(
      project.failure { try compiler.compile(["a"]) }
        == "swiftc could not compile the model:\nld: No space left on device")
  }

  @Test(arguments: [-1, 0, 1]) func onlyThisVersionPassesTheGuard(offset: Int) throws {
    let text = Compilation.versionGuard(for: [BuildHost.swiftVersion[0] + offset, BuildHost.swiftVersion[1]])
    let project = try Project(["A.swift": text])
    let run = try Subprocess.run(
      ["swiftc", "-typecheck", project.folder + "/A.swift"], environment: ["TMPDIR": project.folder])
    #expect((run.ending == .exited(0)) == (offset == 0))
  }

  @Test func missingOrMismatchedCompilerSaysWhatToInstall() throws {
    let project = try Project([:])
    let advice = "install Swift \(Self.version) from https://www.swift.org/install and put its swiftc first in PATH"
    #expect(
      project.failure { try Toolchain(environment: ["PATH": project.folder]) }
        == "loading a model needs swiftc, which was not found: \(advice)")
    #expect(
      project.failure { try compiler(in: project, version: "5.10.1", compiling: "exit 1").compile(["a"]) }
        == "swiftc is Swift 5.10.1, but this codascope can only load models built by Swift \(Self.version): \(advice), "
        + "or run make install again to build codascope with this one")
  }
}
