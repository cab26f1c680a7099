import Foundation

/// Tries date rules in order, as a `.custom` closure would.
package struct DateReader: Sendable {
  static var iso8601FailureText: String { "Expected date string to be ISO8601-formatted." }
  static var patternFailureText: String { "Date string does not match format expected by formatter." }

  private let rules: [(rule: DateRule, formatter: CachingFormatter?)]

  package init(rules: [DateRule], timeZone: String?, locale: String?) {
    self.rules = rules.map { rule in
      guard case .formatted(let pattern) = rule else { return (rule, nil) }
      return (rule, CachingFormatter.shared(pattern: pattern, timeZone: timeZone, locale: locale))
    }
  }

  /// A zone by identifier or abbreviation.
  package static func timeZone(named name: String) -> TimeZone? {
    TimeZone(identifier: name) ?? TimeZone(abbreviation: name)
  }

  package func read(_ text: String) -> (date: Date, rule: DateRule)? {
    for (rule, formatter) in rules {
      if let date = rule == .iso8601 ? Self.iso8601Date(from: text) : formatter?.date(from: text) {
        return (date, rule)
      }
    }
    return nil
  }

  package func read(_ number: Double) -> Date? { rules.lazy.compactMap { $0.rule.date(from: number) }.first }

  static func iso8601Date(from text: String) -> Date? {
    var text = text
    if let date = text.withUTF8({ $0.plainISO8601Date }) { return date }
    // No date lacks the T, and this spares Foundation's slow refusal for most wrong values.
    return text.utf8.contains(UInt8(ascii: "T")) ? FoundationReader.iso8601Date(from: text) : nil
  }

  func date(from decoder: any Decoder) throws -> Date {
    let container = try decoder.singleValueContainer()
    let numericCount = rules.count { $0.rule.date(from: 0) != nil }
    if numericCount == rules.count, let date = read(try container.decode(Double.self)) { return date }
    if numericCount > 0, let date = (try? container.decode(Double.self)).flatMap(read) { return date }
    guard let match = read(try container.decode(String.self)) else {
      throw DecodingError.dataCorruptedError(in: container, debugDescription: Self.patternFailureText)
    }
    return match.date
  }
}

/// A `DateFormatter` that parses each distinct text once, as it takes many microseconds to.
private final class CachingFormatter: @unchecked Sendable {
  private static let lock: NSLock = NSLock()
  nonisolated(unsafe) private static var recent: [(key: [String?], formatter: CachingFormatter)] = []

  private let formatter: DateFormatter
  private var known: [String: Date?] = [:]

  private init(_ formatter: DateFormatter) { self.formatter = formatter }

  static func shared(pattern: String, timeZone: String?, locale: String?) -> CachingFormatter {
    lock.lock()
    defer { lock.unlock() }
    let key = [pattern, timeZone, locale]
    if let formatter = recent.first(where: { $0.key == key })?.formatter { return formatter }
    let new = CachingFormatter(DateFormatter(pattern: pattern, timeZone: timeZone, locale: locale))
    recent = recent.suffix(7) + [(key, new)]
    return new
  }

  func date(from text: String) -> Date? {
    Self.lock.lock()
    defer { Self.lock.unlock() }
    if let date = known[text] { return date }
    let date = formatter.date(from: text)
    if known.count < 500_000 { known[text] = date }
    return date
  }
}

extension DateFormatter {
  package convenience init(pattern: String, timeZone: String?, locale: String?) {
    self.init()
    self.locale = Locale(identifier: locale ?? DateLocales.fixedEnglish)
    self.timeZone = DateReader.timeZone(named: timeZone ?? "UTC")
    dateFormat = pattern
  }
}
