import Foundation
import Platform
import Support
import Testing

struct FileWatcherTests {
  private let project: Project
  private let watcher: FileWatcher

  init() throws {
    project = try Project(["Fixtures/Deep/a.json": "1"])
    watcher = FileWatcher(paths: [project.folder + "/Fixtures/Deep/a.json"])
  }

  /// Whether the watcher tells of what the shell command does. It then follows the change, as the explorer has it do.
  private func sees(_ command: String) throws -> Bool {
    _ = try Subprocess.run(["/bin/sh", "-c", "cd \"$0\" && " + command, project.folder])
    let ready = Descriptor.waitForInput(on: [try #require(watcher.descriptor)], seconds: 0.3)
    watcher.drain()
    watcher.renewWatches()
    return !ready.isEmpty
  }

  @Test(arguments: [
    ["echo 2 > new && mv new Fixtures/Deep/a.json"],
    ["rm Fixtures/Deep/a.json", "echo 2 > Fixtures/Deep/a.json"],
    ["rm -r Fixtures", "mkdir Fixtures", "mkdir Fixtures/Deep", "echo 2 > Fixtures/Deep/a.json"],
  ])
  func aWriteIsSeenAfterTheFileWasReplaced(steps: [String]) throws {
    for step in steps { #expect(try sees(step), "\(step)") }
    #expect(try sees("echo 3 >> Fixtures/Deep/a.json"))
    #expect(watcher.isComplete)
  }

  @Test func readingIsNoChange() throws {
    #expect(try !sees("cat Fixtures/Deep/a.json"))
  }
}
