import DecodingDiagnostics
import Foundation
import JSONDocument

/// What one node became.
package struct Inspection: Codable, Sendable {
  /// The Swift value, as `dump` prints it.
  package let value: String
  /// The JSON that it encodes back to, if it is `Encodable`.
  package let encoded: String?
}

extension DiagnosisRequest {
  /// Nil if the model makes no value of this node.
  package func inspect(_ node: Node) -> Inspection? {
    guard let value = run(watching: node).watchedValue else { return nil }
    var text = ""
    dump(value, to: &text, maxDepth: 8, maxItems: 400)
    guard let encodable = value as? any Encodable else { return Inspection(value: text, encoded: nil) }
    do {
      return Inspection(
        value: text, encoded: String(decoding: try encoder.encode(encodable).prefix(20_000), as: UTF8.self))
    } catch {
      return Inspection(value: text, encoded: "It throws: \(error)")
    }
  }

  /// An encoder with the counterparts of the strategies, where they have any.
  private var encoder: JSONEncoder {
    let encoder = JSONEncoder()
    let settings = effectiveSettings
    encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
    if settings.convertsFromSnakeCase { encoder.keyEncodingStrategy = .convertToSnakeCase }
    if case .deferredToData = settings.data { encoder.dataEncodingStrategy = .deferredToData }
    if case .convertFromString(let infinity, let negativeInfinity, let nan) = settings.floats {
      encoder.nonConformingFloatEncodingStrategy = .convertToString(
        positiveInfinity: infinity, negativeInfinity: negativeInfinity, nan: nan)
    }
    switch settings.dateRules?.first {
    case .deferredToDate?: break
    case .secondsSince1970?: encoder.dateEncodingStrategy = .secondsSince1970
    case .millisecondsSince1970?: encoder.dateEncodingStrategy = .millisecondsSince1970
    case .iso8601?, nil: encoder.dateEncodingStrategy = .iso8601
    case .formatted(let pattern)?:
      encoder.dateEncodingStrategy = .formatted(
        DateFormatter(pattern: pattern, timeZone: strategies.timeZone, locale: strategies.locale))
    }
    return encoder
  }
}
