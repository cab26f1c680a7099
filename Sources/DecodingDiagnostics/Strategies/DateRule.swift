import Foundation

package enum DateRule: Hashable, Codable, Sendable {
  case deferredToDate, secondsSince1970, millisecondsSince1970, iso8601
  case formatted(String)

  static let numeric: [DateRule] = [.deferredToDate, .secondsSince1970, .millisecondsSince1970]
  package static let builtIns: [DateRule] = numeric + [.iso8601]

  package init?(_ strategy: JSONDecoder.DateDecodingStrategy) {
    switch strategy {
    case .deferredToDate: self = .deferredToDate
    case .secondsSince1970: self = .secondsSince1970
    case .millisecondsSince1970: self = .millisecondsSince1970
    case .iso8601: self = .iso8601
    default: return nil
    }
  }

  package var name: String {
    if case .formatted(let pattern) = self { "formatted:\(pattern)" } else { "\(self)" }
  }

  package var pattern: String? {
    if case .formatted(let pattern) = self { pattern } else { nil }
  }

  package var meaning: String {
    switch self {
    case .deferredToDate: "seconds since 2001 (deferredToDate)"
    case .secondsSince1970: "seconds since 1970"
    case .millisecondsSince1970: "milliseconds since 1970"
    case .iso8601: "ISO 8601 with seconds and a zone, such as 2025-04-14T23:01:00Z"
    case .formatted(let pattern): "the pattern \(pattern)"
    }
  }

  var builtIn: JSONDecoder.DateDecodingStrategy? {
    switch self {
    case .deferredToDate: .deferredToDate
    case .secondsSince1970: .secondsSince1970
    case .millisecondsSince1970: .millisecondsSince1970
    case .iso8601: .iso8601
    case .formatted: nil
    }
  }

  /// Nil for a rule that reads text.
  package func date(from number: Double) -> Date? {
    switch self {
    case .deferredToDate: Date(timeIntervalSinceReferenceDate: number)
    case .secondsSince1970: Date(timeIntervalSince1970: number)
    case .millisecondsSince1970: Date(timeIntervalSince1970: number / 1000)
    case .iso8601, .formatted: nil
    }
  }
}
