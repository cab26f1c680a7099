import Foundation
import JSONDocument

/// Everything a `JSONDecoder` was told.
package struct Settings: @unchecked Sendable {
  enum Keys {
    case unchanged
    /// A conversion that depends on the key alone, so each spelling is converted once.
    case renamed(@Sendable (String) -> String)
    case custom(([any CodingKey]) -> any CodingKey)
  }

  var keys: Keys
  var dates: JSONDecoder.DateDecodingStrategy
  var data: JSONDecoder.DataDecodingStrategy
  var floats: JSONDecoder.NonConformingFloatDecodingStrategy
  var userInfo: [CodingUserInfoKey: Any]
  package var dialect: Dialect = Dialect()
  /// The strategies chosen by name, which say more than the closures made from them.
  package internal(set) var overrides: Strategies = Strategies()
  var dateReader: DateReader?

  package init(_ decoder: JSONDecoder) {
    switch decoder.keyDecodingStrategy {
    case .convertFromSnakeCase: keys = .renamed(FoundationReader.camelCase)
    case .custom(let convert): keys = .custom(convert)
    default: keys = .unchanged
    }
    dates = decoder.dateDecodingStrategy
    data = decoder.dataDecodingStrategy
    floats = decoder.nonConformingFloatDecodingStrategy
    userInfo = decoder.userInfo
    dialect.allowsJSON5 = decoder.allowsJSON5
    dialect.assumesTopLevelDictionary = decoder.assumesTopLevelDictionary
  }

  var holdsSharedState: Bool { userInfo.values.contains { type(of: $0) is AnyClass } }

  var convertsKeys: Bool {
    if case .unchanged = keys { false } else { true }
  }
}
