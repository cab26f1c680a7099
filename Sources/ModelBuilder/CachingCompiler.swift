import CodascopeBasics
import Foundation
import Platform
import SwiftSources

/// Compiles each set of files once. Errors are cached too, since a slice may take several tries to shrink to what builds.
struct CachingCompiler {
  enum Outcome: Equatable {
    case library(path: String)
    case errors([CompilerError])
  }

  let toolchain: Toolchain
  let cache: CacheFolder

  func compile(_ files: [String]) throws -> Outcome {
    let tools = [toolchain.identity, "\(BuildHost.swiftVersion)"]
    let key = Digest(of: tools + Compilation.flags + files)
    if let library = cache.entry(named: "library-\(key)") { return .library(path: library.path) }
    if let stored = cache.entry(named: "errors-\(key)"),
      let errors = try? JSONDecoder().decode([CompilerError].self, from: stored.contents)
    {
      return .errors(errors)
    }
    do {
      let approval = "toolchain-\(Digest(of: tools))"
      if cache.entry(named: approval) == nil {
        try toolchain.checkVersion()
        try cache.store(Data(), named: approval)
      }
      switch try Compilation.run(files, with: toolchain) {
      case .library(let contents): return .library(path: try cache.store(contents, named: "library-\(key)"))
      case .errors(let errors):
        try cache.store(JSONEncoder().encode(errors), named: "errors-\(key)")
        return .errors(errors)
      }
    } catch let error as SystemError {
      throw CompilerFailure.system(error)
    }
  }
}
