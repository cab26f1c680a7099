import CodascopeBasics
import Platform
import SwiftSources

/// What to take from the sources. Each string is Swift as the user typed it.
package struct ModelRequest: Hashable, Sendable {
  /// Type expressions, such as `[String: Page<Song>]`.
  package var models: [String]
  /// An expression that gives a `JSONDecoder`.
  package var decoder: String?
  /// An expression that gives the first model's `DecodingConfiguration`.
  package var configuration: String?

  package init(models: [String], decoder: String? = nil, configuration: String? = nil) {
    self.models = models
    self.decoder = decoder
    self.configuration = configuration
  }
}

/// A shared library that exports `codascope_entry`.
///
/// That C function, called on the main thread, returns a pointer to a `[String: Any]`. Its `"types"` are the models
/// as `[Any.Type]`. If requested, `"decoder"` is a `() throws -> JSONDecoder` and `"configuration"` a `() throws -> Any`.
package struct ModelLibrary: Equatable, Sendable {
  /// Changes exactly when the compiled code does.
  package let file: CacheFolder.Entry
  /// How the library may behave unlike the app.
  package let caveats: [String]
  package let hints: SourceHints
}

package enum ModelBuilder {
  /// Blocks until the library exists. Errors are ready to print.
  ///
  /// `isCancelled` is asked between compiles. One that has begun is finished and cached, as the next request
  /// often needs it.
  package static func build(
    _ request: ModelRequest, from index: SourceIndex, cache: CacheFolder, isCancelled: () -> Bool = { false }
  ) throws -> ModelLibrary {
    var slice = try Slice(
      models: request.models, decoder: request.decoder, configuration: request.configuration, in: index)
    let compiler = CachingCompiler(toolchain: try Toolchain(), cache: cache)
    while !isCancelled() {
      switch try compiler.compile(slice.files) {
      case .library(let file):
        return ModelLibrary(file: file, caveats: slice.caveats, hints: slice.hints)
      case .errors(let errors): try slice.shrink(avoiding: errors)
      }
    }
    throw CancellationError()
  }
}
