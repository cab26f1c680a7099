import DecodingDiagnostics
import Foundation

/// The user's compiled models, loaded into this process.
struct LoadedLibrary {
  let models: [Model]
  let settings: Settings

  init(path: String) throws(Complaint) {
    guard let handle = dlopen(path, RTLD_NOW | RTLD_LOCAL), let symbol = dlsym(handle, "codascope_entry") else {
      throw Complaint("the compiled model cannot be loaded: \(dlerror().map { String(cString: $0) } ?? path)")
    }
    let entry = unsafeBitCast(symbol, to: (@convention(c) () -> UnsafeMutableRawPointer).self)
    let exports = entry().assumingMemoryBound(to: [String: Any].self).pointee
    let configuration: Any?
    do {
      settings = Settings(try (exports["decoder"] as? () throws -> JSONDecoder)?() ?? JSONDecoder())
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
