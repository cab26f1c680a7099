import CodascopeBasics
import Platform
import SwiftSources

/// A shared library that exports `codascope_entry`.
///
/// That C function, called on the main thread, returns a pointer to a `[String: Any]`, which `EntryWriter` fills and
/// `LoadedLibrary` reads.
package struct ModelLibrary: Equatable, Sendable {
  /// Changes exactly when the compiled code does.
  package let file: CacheFolder.Entry
  /// How the library may behave unlike the app.
  package let caveats: [String]
  package let hints: SourceHints
}

/// Compiles one request, and again whenever a decode reaches code that was put off. Calls block, and errors are ready
/// to print.
package final class ModelBuilder {
  package private(set) var library: ModelLibrary
  private var slice: Slice
  private let compiler: CachingCompiler
  private let isCancelled: () -> Bool

  /// `isCancelled` is asked between compiles. One that has begun is finished and cached, as the next request
  /// often needs it.
  package init(
    _ request: ModelRequest, from index: SourceIndex, cache: CacheFolder, isCancelled: @escaping () -> Bool = { false }
  ) throws {
    self.isCancelled = isCancelled
    slice = try Slice(request, in: index)
    compiler = CachingCompiler(toolchain: try Toolchain(), cache: cache)
    library = try Self.compile(&slice, with: compiler, isCancelled: isCancelled)
  }

  /// Why a stub of `library` stands where it does. Nil if its code was only put off, and `library` now has it.
  package func missingCode(behind stub: Int) throws -> MissingCode? {
    // The numbers of stubs must stay those of `library` if the compile is abandoned.
    var grown = slice
    if let missing = try grown.missingCode(behind: stub) { return missing }
    library = try Self.compile(&grown, with: compiler, isCancelled: isCancelled)
    slice = grown
    return nil
  }

  private static func compile(_ slice: inout Slice, with compiler: CachingCompiler, isCancelled: () -> Bool) throws
    -> ModelLibrary
  {
    while !isCancelled() {
      switch try compiler.compile(slice.files, flags: slice.compilerFlags) {
      case .library(let file): return ModelLibrary(file: file, caveats: slice.caveats, hints: slice.hints)
      case .errors(let errors): try slice.mend(errors)
      }
    }
    throw CancellationError()
  }
}
