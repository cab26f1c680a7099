import Foundation

/// Lets a `DecodableWithConfiguration` model take the same path as any other.
struct Configured<Model: DecodableWithConfiguration>: Decodable, ConfiguredModel {
  let model: Model

  static var subject: Any.Type { Model.self }
  var unwrapped: Any { model }

  init(from decoder: any Decoder) throws {
    guard let configuration = (decoder as? NodeDecoder)?.session.configuration as? Model.DecodingConfiguration else {
      throw DecodingError.dataCorrupted(.init(codingPath: [], debugDescription: "The model needs a configuration."))
    }
    model = try Model(from: decoder, configuration: configuration)
  }
}

protocol ConfiguredModel {
  static var subject: Any.Type { get }
  var unwrapped: Any { get }
}
