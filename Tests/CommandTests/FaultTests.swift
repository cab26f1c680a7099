import CodascopeBasics
import Foundation
import JSONDocument
import Testing
import Workspace

/// When the machine lets the program down, it says what is true and leaves nothing behind.
@Suite(.serialized) struct FaultTests {
  private static let check: String = "CODASCOPE_CACHE=$PWD/cache codascope check a.json --source M.swift --model M"
  private static let canMount: Bool = (try? Scratch().shell("unshare -rm mount -t tmpfs none .tmp").status) == 0

  private let scratch: Scratch

  init() throws {
    scratch = try Scratch([
      "a.json": #"{"id": "hush-value", "hush-key": 1}"#, "M.swift": "struct M: Decodable { let id: Int }",
    ])
  }

  private func expectTheUsualResult(of script: String, at location: SourceLocation = #_sourceLocation) throws {
    let result = try scratch.shell(script)
    #expect(result.output.hasSuffix("a.json: 1 error\n") && result.status == 1, sourceLocation: location)
    #expect(result.errors == "" && scratch.litter == [], sourceLocation: location)
  }

  @Test func nothingOfTheResponseReachesTheDisk() throws {
    try expectTheUsualResult(of: Self.check)
    #expect(try scratch.shell("grep -rl hush .").output == "./a.json\n")
    #expect(try scratch.shell("ls cache").output.contains("library-"))
  }

  @Test(arguments: [": > $file", "echo junk >> $file", "rm $file; mkdir $file"])
  func aCorruptCacheIsPassedOver(damage: String) throws {
    try expectTheUsualResult(of: "\(Self.check) >/dev/null; for file in cache/*; do \(damage); done; \(Self.check)")
  }

  @Test(.enabled(if: canMount, "it needs a file system of its own"), arguments: ["size=4k", "ro"])
  func aFullOrReadOnlyCacheIsDoneWithout(option: String) throws {
    let script = "mount -t tmpfs -o mode=700,\(option) none cache; cp a.json cache 2>/dev/null; \(Self.check)"
    try expectTheUsualResult(of: "mkdir cache; unshare -rm bash -c '\(script)'")
  }

  @Test(.enabled(if: canMount, "it needs a file system of its own")) func aFullTemporaryFolderIsNamed() throws {
    let script = "mount -t tmpfs -o size=4k none .tmp; \(Self.check); ls .tmp"
    let result = try scratch.shell("unshare -rm bash -c '\(script)'")
    #expect(result.errors.hasPrefix("codascope: cannot compile the model: no space left on device; check that TMPDIR"))
    #expect(result.output == "")
  }

  @Test func runsAtOnceShareACache() throws {
    try expectTheUsualResult(
      of: "for n in 1 2; do \(Self.check) > $n & done; \(Self.check) > 3; wait; cmp 1 2 && cmp 2 3 && \(Self.check)")
  }

  /// Runs the program with a compiler that never ends, and sends the signals once that has started.
  private func interrupt(_ prelude: String, with signals: String) throws -> Scratch.Result {
    let compiler = "#!/bin/sh\ntouch \"$TMPDIR/work\"; sleep 600 & echo $! > \"$FOLDER/started\"; wait\n"
    return try scratch.shell(
      """
      mkdir bin; tee bin/swiftc > bin/xcrun; chmod +x bin/*
      set -m; \(prelude)
      PATH=$PWD/bin:$PATH \(Self.check) &
      until [ -s started ]; do kill -0 $! || exit; sleep 0.02; done
      for name in \(signals); do kill -$name $!; sleep 0.2; done 2>/dev/null
      wait $! 2>/dev/null; echo $?; ps -o stat= -p $(cat started) | grep -v Z
      """, input: compiler)
  }

  @Test(arguments: [("INT", 130), ("TERM", 143)]) func anInterruptedCompileLeavesNothing(name: String, status: Int)
    throws
  {
    let result = try interrupt("", with: name)
    #expect(result.output == "\(status)\n" && !result.errors.contains("codascope:") && scratch.litter == [])
    try expectTheUsualResult(of: Self.check)
  }

  @Test func aHangUpThatWasIgnoredStaysSo() throws {
    #expect(try interrupt("trap '' HUP", with: "HUP TERM").output == "143\n")
  }

  @Test func aClosedPipeEndsItQuietly() throws {
    try scratch.write("{" + String(repeating: "\"id\":1,", count: 5_000) + "\"id\":1}", to: "a.json")
    let result = try scratch.shell("\(Self.check) --format json | head -c 1; echo \" ${PIPESTATUS[0]}\"")
    #expect([result.output, result.errors] == ["{ 141\n", ""] && scratch.litter == [])
  }

  @Test func outputThatCannotBeWrittenIsAFailure() throws {
    let result = try scratch.shell("(ulimit -f 0; codascope check a.json > out)")
    #expect(result.errors == "codascope: cannot write the output: file too large\n" && result.status == 2)
  }

  @Test(arguments: [("a.json", ": >", true), ("a.json", "echo 1 >>", true), ("a.jsonl", "echo 1 >>", false)])
  func aFileThatIsWrittenDuringTheReadIsRefused(name: String, change: String, isRefused: Bool) throws {
    try scratch.write("[" + String(repeating: " ", count: 300_000) + "]\n", to: name)
    let path = "\(scratch.folder)/\(name)"
    let reader = try DocumentReader(path: path, dialect: Choices().dialect(for: path))
    try reader.readPiece()
    _ = try scratch.shell("\(change) \(name)")
    if isRefused {
      #expect(throws: UserFacingError(unreadable: path, because: "it changed while it was being read")) {
        try reader.readToEnd()
      }
    } else {
      #expect(try reader.readToEnd().childCount(of: .root) == 2)
    }
  }
}
