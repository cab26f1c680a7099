import CodascopeBasics
import Foundation
import Platform
import SwiftSources

/// Compiles one request, and again whenever a decode reaches code that was put off. Calls block, and errors are ready
/// to print.
///
/// Slicing a large app takes longer than running it, so the end result is remembered too. The slice is then made again
/// only if a decode reaches a stub.
package final class ModelBuilder {
  private struct Record: Codable {
    let libraryName: String
    let facts: ModelLibrary.Facts
    /// The stubs whose code was added, in order.
    let growth: [Int]
  }

  package private(set) var library: ModelLibrary
  private var slice: Slice?
  private var growth: [Int] = []
  private let request: ModelRequest
  private let index: SourceIndex
  private let recordName: String
  private let compiler: CachingCompiler
  private let isCancelled: () -> Bool

  /// `isCancelled` is asked between compiles. One that has begun is finished and cached, as the next request
  /// often needs it.
  package init(
    _ request: ModelRequest, from index: SourceIndex, cache: CacheFolder, isCancelled: @escaping () -> Bool = { false }
  ) throws {
    self.isCancelled = isCancelled
    self.request = request
    self.index = index
    compiler = CachingCompiler(toolchain: try Toolchain(), cache: cache)
    recordName = "build-\(Digest(of: [index.fingerprint, compiler.toolchain.identity, String(reflecting: request)]))"
    if let stored = cache.entry(named: recordName),
      let record = try? JSONDecoder().decode(Record.self, from: stored.contents),
      let file = cache.entry(named: record.libraryName)
    {
      library = ModelLibrary(file: file, facts: record.facts)
      growth = record.growth
      return
    }
    var new = try Slice(request, in: index)
    library = try Self.compile(&new, with: compiler, isCancelled: isCancelled)
    slice = new
    remember()
  }

  /// Why a stub of `library` stands where it does. Nil if its code was only put off, and `library` now has it.
  package func missingCode(behind stub: Int) throws -> MissingCode? {
    // The numbers of stubs must stay those of `library` if the compile is abandoned.
    var grown = try slice ?? sliceAgain()
    slice = grown
    if let missing = try grown.missingCode(behind: stub) { return missing }
    library = try Self.compile(&grown, with: compiler, isCancelled: isCancelled)
    slice = grown
    growth.append(stub)
    remember()
    return nil
  }

  /// What does not compile in the slice, or would not under the access levels that the sources have.
  package func errorsUnderRealAccessLevels() throws -> [CompilerError] {
    let slice = try slice ?? sliceAgain()
    let files = slice.filesWithAccessLevels
    guard files != slice.files else { return slice.stubbedErrors }
    return try slice.stubbedErrors
      + Compilation.typeErrors(in: files, flags: slice.compilerFlags, with: compiler.toolchain)
  }

  private func sliceAgain() throws -> Slice {
    var slice = try Slice(request, in: index)
    _ = try Self.compile(&slice, with: compiler, isCancelled: isCancelled)
    for stub in growth {
      _ = try slice.missingCode(behind: stub)
      _ = try Self.compile(&slice, with: compiler, isCancelled: isCancelled)
    }
    return slice
  }

  /// A record that cannot be saved only costs time.
  private func remember() {
    _ = try? compiler.cache.store(
      JSONEncoder().encode(Record(libraryName: library.file.name, facts: library.facts, growth: growth)),
      named: recordName)
  }

  private static func compile(_ slice: inout Slice, with compiler: CachingCompiler, isCancelled: () -> Bool) throws
    -> ModelLibrary
  {
    while !isCancelled() {
      switch try compiler.compile(slice.files, flags: slice.compilerFlags, series: slice.series) {
      case .library(let file): return ModelLibrary(file: file, facts: ModelLibrary.Facts(of: slice))
      case .errors(let errors): try slice.mend(errors)
      }
    }
    throw CancellationError()
  }
}
