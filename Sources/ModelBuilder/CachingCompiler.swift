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

  /// - Parameters:
  ///   - files: The text of each.
  ///   - flags: Those that the project's build needs.
  ///   - series: The same for versions of one slice, which can reuse most of each other's object files.
  /// - Returns: The library, or the errors in the user's code.
  func compile(_ files: [String], flags: [String] = [], series: String = "") throws -> Outcome {
    let compiler = [toolchain.identity, "\(BuildHost.swiftVersion)"] + Compilation.flags + flags
    let key = Digest(of: compiler + files)
    if let library = cache.entry(named: "library-\(key)") { return .library(library) }
    if let stored = cache.entry(named: "errors-\(key)"),
      let errors = try? JSONDecoder().decode([CompilerError].self, from: stored.contents)
    {
      return .errors(errors)
    }
    let productsName = "products-\(Digest(of: compiler + [series, "\(files.count)"]))"
    let earlier = cache.entry(named: productsName).flatMap {
      try? PropertyListDecoder().decode(BuildProducts.self, from: $0.contents)
    }
    do {
      switch try Compilation.run(files, flags: flags, with: toolchain, after: earlier ?? BuildProducts()) {
      case .library(let contents, let products):
        keep(products, named: productsName)
        return .library(try cache.store(contents, named: "library-\(key)"))
      case .errors(let errors):
        try cache.store(JSONEncoder().encode(errors), named: "errors-\(key)")
        return .errors(errors)
      }
    } catch let error as SystemError {
      throw UserFacingError(
        "cannot compile the model: \(error); check that TMPDIR has room, and that only you can write to it")
    }
  }

  /// Products that cannot be saved only cost time.
  private func keep(_ products: BuildProducts, named name: String) {
    guard !products.isEmpty else { return }
    let encoder = PropertyListEncoder()
    encoder.outputFormat = .binary
    _ = try? cache.store(encoder.encode(products), named: name)
  }
}
