import CodascopeBasics
import Foundation
import Platform
import SwiftSources

/// Compiles each set of files once. Errors are cached too, since a slice may take several tries to get its stubs.
struct CachingCompiler {
  enum Outcome: Equatable {
    case library(CacheFolder.Entry)
    case errors([CompilerError])
  }

  let toolchain: Toolchain
  let cache: CacheFolder

  func compile(_ files: [String], flags: [String] = []) throws -> Outcome {
    let key = Digest(of: [toolchain.identity, "\(BuildHost.swiftVersion)"] + Compilation.flags + flags + files)
    if let library = cache.entry(named: "library-\(key)") { return .library(library) }
    if let stored = cache.entry(named: "errors-\(key)"),
      let errors = try? JSONDecoder().decode([CompilerError].self, from: stored.contents)
    {
      return .errors(errors)
    }
    do {
      switch try Compilation.run(files, flags: flags, with: toolchain) {
      case .library(let contents): return .library(try cache.store(contents, named: "library-\(key)"))
      case .errors(let errors):
        try cache.store(JSONEncoder().encode(errors), named: "errors-\(key)")
        return .errors(errors)
      }
    } catch let error as SystemError {
      throw UserFacingError(
        "cannot compile the model: \(error); check that TMPDIR has room, and that only you can write to it")
    }
  }
}
