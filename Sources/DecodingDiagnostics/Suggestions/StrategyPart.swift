/// One of the things that a set of strategies decides.
enum StrategyPart: CaseIterable {
  case syntax, keys, dates, data, floats

  /// `target` with this part of `source`.
  func copy(from source: Strategies, into target: Strategies) -> Strategies {
    var result = target
    switch self {
    case .syntax: result.allowsJSON5 = source.allowsJSON5
    case .keys: result.keys = source.keys
    case .dates:
      result.dates = source.dates
      result.locale = source.locale
    case .data: result.data = source.data
    case .floats: result.floats = source.floats
    }
    return result
  }

  /// The title of the fix that changes this part.
  func title(from old: Strategies, to new: Strategies) -> String {
    switch self {
    case .syntax: return "Allow JSON5"
    case .keys:
      let styles: [KeyRule?: String] = [
        .convertFromSnakeCase: "snake", .convertFromKebabCase: "kebab", .convertFromPascalCase: "Pascal",
      ]
      return styles[new.keys].map { "Convert keys from \($0) case" } ?? "Leave keys as they are"
    case .dates:
      let locale = new.locale == old.locale ? "" : " in the locale \(new.locale ?? DateLocales.fixedEnglish)"
      let rules = (new.dates ?? []).map { $0 == .iso8601 ? "ISO 8601" : $0.meaning }.joined(separator: ", or ")
      return new.dates == old.dates ? "Read dates\(locale)" : "Read dates as \(rules)\(locale)"
    case .data: return "Read data as \(new.data == .deferredToData ? "an array of bytes" : new.data?.rawValue ?? "")"
    case .floats: return "Read NaN and the infinities from strings"
    }
  }
}
