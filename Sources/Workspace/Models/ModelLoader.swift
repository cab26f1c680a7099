import CodascopeBasics
import ModelBuilder
import ModelRunner
import Platform
import SwiftSources

/// Keeps the source index, the compiled models and their workers for as long as they apply.
final class ModelLoader {
  /// A compiled request, and the worker that runs it.
  final class Library {
    let request: ModelRequest
    let builder: ModelBuilder
    fileprivate var runner: (limits: ModelLimits, runner: ModelRunner)?

    fileprivate init(_ request: ModelRequest, builder: ModelBuilder) {
      self.request = request
      self.builder = builder
    }
  }

  private let worker: String
  private let isCancelled: @Sendable () -> Bool
  private let onProgress: (Activity) -> Void
  private var unedited: (options: SourceOptions, index: SourceIndex)?
  private var indexed: (options: SourceOptions, index: SourceIndex, finder: ModelFinder?)?
  /// One library for many models, so that they need one compile.
  private var shared: Library?
  /// The requests that the shared library has proved unfit for.
  private var unshared: Set<ModelRequest> = []
  private var own: Library?
  /// That of the library which a save has replaced. Most saves change nothing in it, and the worker then has the document.
  private var retiredRunner: (limits: ModelLimits, runner: ModelRunner)?

  init(worker: String, isCancelled: @escaping @Sendable () -> Bool, onProgress: @escaping (Activity) -> Void) {
    self.worker = worker
    self.isCancelled = isCancelled
    self.onProgress = onProgress
  }

  func forgetSources() {
    unedited = nil
    forgetLibraries()
  }

  private func forgetLibraries() {
    retiredRunner = own?.runner ?? retiredRunner
    indexed = nil
    shared = nil
    own = nil
  }

  func index(_ options: SourceOptions) throws -> SourceIndex {
    if let indexed, indexed.options == options { return indexed.index }
    var onDisk = options
    onDisk.editedFiles = [:]
    let known = unedited?.options == onDisk ? unedited?.index : nil
    if known == nil { onProgress(.readingSources) }
    let read = try known ?? SourceIndex(onDisk, cache: Self.cache(for: onDisk))
    unedited = (onDisk, read)
    let index = options.editedFiles.isEmpty ? read : read.applying(options.editedFiles)
    forgetLibraries()
    indexed = (options, index, nil)
    return index
  }

  /// Keeps the files that have been parsed so far for later runs.
  func saveOutlines() { unedited?.index.saveOutlines() }

  func finder(_ options: SourceOptions) throws -> ModelFinder {
    let index = try index(options)
    let finder = indexed?.finder ?? ModelFinder(index)
    indexed?.finder = finder
    return finder
  }

  /// A model that was inferred from a response or patched for it spells its keys, so nothing made from it may be kept.
  private static func cache(for sources: SourceOptions) -> CacheFolder {
    sources.paths.contains(where: TemporaryFolders.hold) || !sources.editedFiles.isEmpty ? .temporary : .standard
  }

  /// Compiles the models of all these together, which must have the same sources and set-up. If that fails, each is
  /// compiled when it is needed, and gives its own error.
  func preload(_ all: [Choices]) throws {
    let requests = all.compactMap(\.request).filter { $0.configuration == nil }
    let models = Set(requests.flatMap(\.models)).sorted()
    let request = ModelRequest(
      models: models, decoders: Set(requests.flatMap(\.decoders)).sorted(), setup: requests.first?.setup)
    guard request.isShared, let sources = all.first?.sources else { return }
    _ = try index(sources)
    guard shared?.request.covers(request) != true else { return }
    unshared = []
    do { shared = try compile(request, from: sources) } catch is UserFacingError { shared = nil }
  }

  func library(for request: ModelRequest, in sources: SourceOptions) throws -> Library {
    _ = try index(sources)
    if let shared, shared.request.covers(request), !unshared.contains(request),
      shared.builder.library.facts.refusedEntries.isDisjoint(with: request.models + request.decoders)
    {
      return shared
    }
    if let own, own.request == request { return own }
    let library = try compile(request, from: sources)
    own = library
    return library
  }

  func stopSharing(_ request: ModelRequest) { unshared.insert(request) }

  private func compile(_ request: ModelRequest, from sources: SourceOptions) throws -> Library {
    let index = try index(sources)
    onProgress(.compiling(models: request.models))
    defer { saveOutlines() }
    return Library(
      request,
      builder: try ModelBuilder(request, from: index, cache: Self.cache(for: sources), isCancelled: isCancelled))
  }

  func runner(of library: Library, limits: ModelLimits) throws -> ModelRunner {
    if let retired = retiredRunner.take(), library.runner == nil,
      retired.runner.supply.libraryFile == library.builder.libraryFile
    {
      retired.runner.supply = library.builder
      library.runner = retired
    }
    if let known = library.runner, known.limits == limits { return known.runner }
    let runner = try ModelRunner(supply: library.builder, executable: worker, limits: limits, isCancelled: isCancelled)
    library.runner = (limits, runner)
    return runner
  }
}

extension ModelBuilder: ModelSupply {
  package var libraryFile: CacheFolder.Entry { library.file }
  package var hints: SourceHints { library.facts.hints }
}
