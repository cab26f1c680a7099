import Foundation
import JSONDocument

/// Strategies chosen by name. One that is nil leaves the decoder's own in force.
package struct Strategies: Hashable, Codable, Sendable {
  package var keys: KeyRule?
  /// Tried in order.
  package var dates: [DateRule]?
  package var timeZone: String?
  package var locale: String?
  package var data: DataRule?
  package var floats: FloatRule?
  package var allowsJSON5: Bool = false

  package init() {}

  /// As they are typed on the command line.
  package var options: [String] {
    var pairs: [(String, String?)] = [("--keys", keys?.rawValue)]
    pairs += (dates ?? []).map { ("--dates", $0.name) }
    pairs += [("--time-zone", timeZone), ("--locale", locale), ("--data", data?.rawValue), ("--floats", floats?.name)]
    return pairs.flatMap { option, value in value.map { [option, $0] } ?? [] } + (allowsJSON5 ? ["--json5"] : [])
  }
}

package enum KeyRule: String, CaseIterable, Codable, Sendable {
  case useDefaultKeys, convertFromSnakeCase, convertFromKebabCase, convertFromPascalCase

  fileprivate var setting: Settings.Keys {
    switch self {
    case .useDefaultKeys: .unchanged
    case .convertFromSnakeCase: .renamed(FoundationReader.camelCase)
    case .convertFromKebabCase:
      .renamed { key in
        let words = key.split(separator: "-")
        return words.count < 2
          ? key : words[0].lowercased() + words.dropFirst().map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined()
      }
    case .convertFromPascalCase: .renamed { $0.prefix(1).lowercased() + $0.dropFirst() }
    }
  }
}

package enum DataRule: String, CaseIterable, Codable, Sendable {
  case base64, deferredToData, base64URL

  static func base64URLData(from text: String) -> Data? {
    let standard = text.replacingOccurrences(of: "-", with: "+").replacingOccurrences(of: "_", with: "/")
    return Data(base64Encoded: standard + String(repeating: "=", count: (4 - standard.count % 4) % 4))
  }

  fileprivate var setting: JSONDecoder.DataDecodingStrategy {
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

package enum FloatRule: Hashable, Codable, Sendable {
  case `throw`
  case convertFromString(infinity: String, negativeInfinity: String, nan: String)

  package static let usual: FloatRule = .convertFromString(
    infinity: "Infinity", negativeInfinity: "-Infinity", nan: "NaN")

  package init?(name: String) {
    let words = name.dropFirst("convertFromString:".count).split(separator: ",", omittingEmptySubsequences: false).map(
      String.init)
    if name == "throw" {
      self = .throw
    } else if name.hasPrefix("convertFromString:"), words.count == 3 {
      self = .convertFromString(infinity: words[0], negativeInfinity: words[1], nan: words[2])
    } else {
      return nil
    }
  }

  package var name: String {
    guard case .convertFromString(let infinity, let negativeInfinity, let nan) = self else { return "throw" }
    return "convertFromString:\(infinity),\(negativeInfinity),\(nan)"
  }
}

/// The words that servers write for numbers that JSON lacks.
enum FloatWords {
  static func meaning(of text: String) -> Double? {
    guard text.utf8.count <= 10 else { return nil }
    return switch text.lowercased() {
    case "nan": .nan
    case "inf", "+inf", "infinity", "+infinity", "∞": .infinity
    case "-inf", "-infinity", "-∞": -.infinity
    default: nil
    }
  }
}

extension Settings {
  func overridden(by strategies: Strategies) -> Settings {
    var settings = self
    settings.overrides = strategies
    settings.keys = strategies.keys?.setting ?? keys
    settings.data = strategies.data?.setting ?? data
    if let rules = strategies.dates, rules.count == 1, let builtIn = rules[0].builtIn {
      settings.dates = builtIn
    } else if let rules = strategies.dates {
      let reader = DateReader(rules: rules, timeZone: strategies.timeZone, locale: strategies.locale)
      (settings.dateReader, settings.dates) = (reader, .custom { try reader.date(from: $0) })
    }
    switch strategies.floats {
    case .throw: settings.floats = .throw
    case .convertFromString(let infinity, let negativeInfinity, let nan):
      settings.floats = .convertFromString(positiveInfinity: infinity, negativeInfinity: negativeInfinity, nan: nan)
    case nil: break
    }
    return settings
  }
}
