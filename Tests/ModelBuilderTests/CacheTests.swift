import Foundation
import Platform
import Support
import SwiftSources
import Testing

@testable import ModelBuilder

@Suite(.serialized) struct CacheTests {
  private static let model: String = "struct A: Decodable { let id: Int }\n"

  @Test func pathFollowsTheSliceAlone() throws {
    let project = try Project(["A.swift": Self.model + "struct View { let a = 1 }"])
    let first = try project.build("A")
    try project.write(Self.model + "struct View {\n  let longer = 2\n}\n", to: "A.swift")
    #expect(try project.build("A") == first)
    try project.write("struct A: Decodable { let id: String }", to: "A.swift")
    #expect(try project.build("A") != first)
  }

  @Test func damagedOrSharedLibraryIsBuiltAgain() throws {
    let project = try Project(["A.swift": Self.model])
    let path = try project.build("A").file.path()
    chmod(path, 0o666)
    #expect(try FileStatus(project.build("A").file.path()).isPrivate)
    truncate(path, 100)
    #expect(try project.load("A").decode(#"{"id": 1}"#) == "A(id: 1)")
  }

  @Test func twoBuildsAtOnceAgree() throws {
    let project = try Project(["A.swift": Self.model])
    let index = try project.index()
    let cache = project.cache
    let libraries = Locked([ModelLibrary?]())
    DispatchQueue.concurrentPerform(iterations: 2) { _ in
      let library = try? ModelBuilder(ModelRequest(models: ["A"]), from: index, cache: cache).library
      libraries.withValue { $0.append(library) }
    }
    #expect(libraries.withValue { $0 } == Array(repeating: try project.build("A"), count: 2))
    #expect(!Files.names(in: project.cachePath).contains { $0.hasPrefix("draft") })
  }

  @Test(arguments: ["Shared", "Shared/Inner", "File/Inner"])
  func unsafeOrUnusableFolderIsLeftAlone(name: String) throws {
    let project = try Project(["Shared/Other": "", "File": ""])
    chmod(project.folder + "/Shared", 0o777)
    let cache = CacheFolder(at: "\(project.folder)/\(name)")
    let path = try cache.store(Data([1]), named: "entry").path()
    #expect(!path.hasPrefix(project.folder))
    #expect(cache.entry(named: "entry")?.contents == Data([1]))
    TemporaryFolders.remove(Files.ancestors(of: path)[0])
    #expect(cache.entry(named: "entry") == nil)
    TemporaryFolders.remove(Files.ancestors(of: try cache.store(Data([1]), named: "entry").path())[0])
  }

  @Test(.enabled(if: geteuid() == 0, "only root can give a folder to others"), arguments: ["1:0 755", "0:1 775"])
  func folderUnderAnotherUserOrGroupIsLeftAlone(access: String) throws {
    let project = try Project(["Theirs/Other": ""])
    let script = #"chown "${2% *}" "$1" && chmod "${2#* }" "$1""#
    #expect(try Subprocess.run(["sh", "-c", script, "sh", project.folder + "/Theirs", access]).ending == .exited(0))
    let path = try CacheFolder(at: project.folder + "/Theirs/Cache").store(Data([1]), named: "entry").path()
    #expect(!path.hasPrefix(project.folder))
    TemporaryFolders.remove(Files.ancestors(of: path)[0])
  }

  @Test func entryInUseIsPutBackAfterTheCacheIsDeleted() throws {
    let project = try Project([:])
    let entry = try project.cache.store(Data([1]), named: "entry")
    try FileManager.default.removeItem(atPath: project.cachePath)
    #expect(!entry.isOnDisk)
    #expect(try entry.path().hasPrefix(project.cachePath) && Files.contents(of: entry.path()) == Data([1]))
  }

  @Test func cancelledBuildStopsBetweenCompiles() throws {
    let project = try Project([
      "A.swift": "import UIKit\nstruct A: Decodable { init(from decoder: any Decoder) { UIView.draw() } }"
    ])
    var compiles = 0
    #expect(throws: CancellationError.self) {
      try ModelBuilder(ModelRequest(models: ["A"]), from: project.index(), cache: project.cache) {
        defer { compiles += 1 }
        return compiles > 0
      }
    }
    #expect(try project.load("A").types.count == 1)
  }

  @Test func evictsOnlyItsOwnOldestEntries() throws {
    let project = try Project([".cache/notes.txt": "mine"])
    let cache = CacheFolder(at: project.cachePath, capacity: 250_000)
    for name in ["first", "second", "third"] {
      try cache.store(Data(count: 100_000), named: name)
      usleep(20_000)
    }
    #expect(["first", "second", "third"].map { cache.entry(named: $0) != nil } == [false, true, true])
    #expect(Files.names(in: project.cachePath).contains("notes.txt"))
  }

  @Test func locationFollowsTheEnvironment() {
    #expect(CacheFolder.location(in: ["CODASCOPE_CACHE": "/a", "XDG_CACHE_HOME": "/b"]) == "/a")
    #expect(CacheFolder.location(in: ["XDG_CACHE_HOME": "/b", "HOME": "/c"]) == "/b/codascope")
    #expect(CacheFolder.location(in: ["XDG_CACHE_HOME": "relative", "HOME": "/c"]).hasPrefix("/c/"))
  }
}
