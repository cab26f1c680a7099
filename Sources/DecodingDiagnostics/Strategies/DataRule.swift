import Foundation

package enum DataRule: String, CaseIterable, Codable, Sendable {
  case base64, deferredToData, base64URL

  /// Nil for a closure.
  init?(_ strategy: JSONDecoder.DataDecodingStrategy) {
    switch strategy {
    case .base64: self = .base64
    case .deferredToData: self = .deferredToData
    default: return nil
    }
  }

  static func base64URLData(from text: String) -> Data? {
    let standard = text.replacingOccurrences(of: "-", with: "+").replacingOccurrences(of: "_", with: "/")
    return Data(base64Encoded: standard + String(repeating: "=", count: (4 - standard.count % 4) % 4))
  }

  var setting: JSONDecoder.DataDecodingStrategy {
    switch self {
    case .base64: .base64
    case .deferredToData: .deferredToData
    case .base64URL:
      .custom { decoder in
        let container = try decoder.singleValueContainer()
        guard let data = Self.base64URLData(from: try container.decode(String.self)) else {
          throw DecodingError.dataCorruptedError(in: container, debugDescription: "Not valid base64url.")
        }
        return data
      }
    }
  }
}
