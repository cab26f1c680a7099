import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument

/// The user's compiled models, loaded into this process.
struct LoadedLibrary {
  let models: [Model]
  private let makeDecoder: () throws -> JSONDecoder
  private let first: Settings

  /// From a new decoder, so that no state in its `userInfo` passes from one run to the next.
  var settings: Settings { (try? makeDecoder()).map(Settings.init) ?? first }
  var dialect: Dialect { first.dialect }

  init(path: String) throws(Complaint) {
    guard let handle = dlopen(path, RTLD_NOW | RTLD_LOCAL), let symbol = dlsym(handle, "codascope_entry") else {
      throw Complaint("the compiled model cannot be loaded: \(dlerror().map { String(cString: $0) } ?? path)")
    }
    let entry = unsafeBitCast(symbol, to: (@convention(c) () -> UnsafeMutableRawPointer).self)
    let exports = entry().assumingMemoryBound(to: [String: Any].self).pointee
    let configuration: Any?
    makeDecoder = exports["decoder"] as? () throws -> JSONDecoder ?? { JSONDecoder() }
    do {
      first = Settings(try makeDecoder())
      configuration = try (exports["configuration"] as? () throws -> Any)?()
    } catch {
      throw Complaint("the --decoder or --configuration expression threw: \(error)")
    }
    models = try (exports["types"] as? [Any.Type] ?? []).map { type throws(Complaint) in
      if let configured = type as? any DecodableWithConfiguration.Type, let configuration {
        return Model(configured, configuration: configuration)
      }
      guard let decodable = type as? any Decodable.Type else {
        throw Complaint("\(type) is decoded with a configuration: give one with --configuration")
      }
      return Model(decodable)
    }
  }
}
