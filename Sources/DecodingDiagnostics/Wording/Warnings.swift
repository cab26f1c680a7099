import CodascopeBasics

/// The catalogue of warnings: which there are, which checks find them, and what each says.
enum Warnings {
  static let kinds: [Finding.Kind] = [
    .swallowed, .nearMissKey, .nothingRead, .implausibleDate, .misreadDate, .zonelessDate, .precisionLoss,
    .duplicateKey, .nonStandard, .olderSystems, .notRun,
  ]

  /// In order: a later check may leave alone what an earlier one has explained.
  static let checks: [any Check] = [
    NearMissKeyCheck(), NothingReadCheck(), PrecisionLossCheck(), ImplausibleDateCheck(), DateTextCheck(),
  ]
}

extension Finding.Kind {
  /// `try?` or `catch` hid an error, and the value was lost or another error thrown.
  public static let swallowed: Finding.Kind = Finding.Kind("swallowed", .warning)
  /// An optional property is absent while an unread key is almost its name.
  public static let nearMissKey: Finding.Kind = Finding.Kind("nearMissKey", .warning)
  /// An object has keys, but none that its type asks for.
  public static let nothingRead: Finding.Kind = Finding.Kind("nothingRead", .warning)
  /// A number was read as a date in the wrong unit or epoch.
  public static let implausibleDate: Finding.Kind = Finding.Kind("implausibleDate", .warning)
  /// A pattern or formatter accepts the text, but gives another date than the one written there.
  public static let misreadDate: Finding.Kind = Finding.Kind("misreadDate", .warning)
  /// A time of day has no zone.
  public static let zonelessDate: Finding.Kind = Finding.Kind("zonelessDate", .warning)
  /// A floating-point type cannot hold this integer.
  public static let precisionLoss: Finding.Kind = Finding.Kind("precisionLoss", .warning)
  /// A later duplicate, which is ignored.
  public static let duplicateKey: Finding.Kind = Finding.Kind("duplicateKey", .warning)
  /// Not RFC 8259, though `JSONDecoder` lets it pass.
  public static let nonStandard: Finding.Kind = Finding.Kind("nonStandard", .warning)
  /// It decodes here but not on older Apple systems.
  public static let olderSystems: Finding.Kind = Finding.Kind("olderSystems", .warning)
  /// The decode reached code or state that cannot be had, so the verdict is undecided. Only the command-line tool
  /// gives this.
  public static let notRun: Finding.Kind = Finding.Kind("notRun", .warning)
}

extension NearMissKey {
  var wording: Wording {
    Wording(
      .nearMissKey, "\(.subject) gets no value, while the key \(fileKey.jsonQuoted) goes unread",
      hint: cause.keyHint(for: subject))
  }
}

extension NothingRead {
  var wording: Wording {
    let shown = wantedKeys.prefix(8).map(\.jsonQuoted).joined(separator: ", ")
    let more = wantedKeys.count > 8 ? " and \(wantedKeys.count - 8) more" : ""
    return Wording(
      .nothingRead, "\(.subject) reads none of this object's keys, so it decodes with no values",
      hint: "it asks for \(shown)\(more); the keys may have been renamed, or this may be another kind of object")
  }
}

extension PrecisionLoss {
  var wording: Wording {
    Wording(
      .precisionLoss,
      "\(.subject) reads \(.token) as a \(subject.expected?.wording ?? ""), which cannot hold it exactly",
      hint: "the value is rounded without an error")
  }
}

extension ImplausibleDate {
  var wording: Wording {
    let hint = betterRule.date(from: example).map { "as \(betterRule.meaning) \(exampleText) is \($0.utcText)" }
    return Wording(.implausibleDate, "\(.subject) reads \(.token) as \(.detail)", hint: hint)
  }
}

extension MisreadDate {
  var wording: Wording {
    let mistakes = pattern.map { DatePattern($0).mistakes.filter { $0 != .noZone && $0 != .longFraction } } ?? []
    let usual =
      "look in the formatter for YYYY, DD, mm or hh where yyyy, dd, MM or HH is meant, for a quoted 'Z', "
      + "and for a locale other than en_US_POSIX"
    return Wording(
      .misreadDate, "\(.subject) reads \(.token) as \(.detail), which is not what is written",
      hint: mistakes.first?.wording ?? usual)
  }
}

extension ZonelessDate {
  var wording: Wording {
    Wording(
      .zonelessDate, "\(.subject) is read with no zone, so its instant depends on the formatter: \(.token)",
      hint: "it was read as UTC here, but a DateFormatter uses the device's zone unless told; set its timeZone")
  }
}

extension FractionalSeconds {
  var wording: Wording {
    Wording(
      .olderSystems, "\(.subject) has fractional seconds, which .iso8601 refuses on older Apple systems: \(.token)",
      hint: "they pass from Swift 6.2 (iOS 26, macOS 26); a formatter with .SSS reads them everywhere")
  }
}

extension DuplicateKey {
  var wording: Wording {
    let how = isOnlyAfterConversion ? "is the same as an earlier one once converted" : "appears earlier in this object"
    return Wording(.duplicateKey, "the key \(.detail) \(how), so this value is ignored")
  }
}

extension NonStandardToken {
  var wording: Wording {
    let hint =
      self == .trailingComma
      ? "JSONDecoder lets it pass, but most other parsers refuse it"
      : "JSONDecoder fails on it only if the model reads it"
    return Wording(.nonStandard, "\(text)", hint: hint)
  }

  var text: String {
    switch self {
    case .trailingComma: "a trailing comma is not JSON"
    case .malformedKey: "a key is malformed"
    case .malformedNumber: "this number is malformed"
    case .refusedEscape: "this string has an escape that JSONDecoder refuses"
    case .flawedString(.notUTF8): "this string has bytes that are not UTF-8"
    case .flawedString(.controlCharacter): "this string has a raw control character, such as a line break or tab"
    case .flawedString(.badEscape): "this string has an escape that JSON does not know"
    case .flawedString(.loneSurrogate): "this string has half of a surrogate pair"
    }
  }
}

extension DatePattern.Mistake {
  package var wording: String {
    switch self {
    case .twelveHourClock: "hh is the 12-hour clock: it refuses 13 and reads 12:30 as 00:30. Use HH."
    case .dayOfYear: "DD is the day of the year, not of the month. Use dd."
    case .minutesForMonth: "mm is minutes, so the month is never read. Use MM for the month."
    case .monthForMinutes: "MM is the month. Use mm for minutes."
    case .weekYear: "YYYY is the year of the week, which can make a formatter drop the month and day. Use yyyy."
    case .quotedZ: "A quoted 'Z' is only a letter: the formatter's own zone is used, not UTC. Use XXXXX."
    case .noZone: "The pattern has no zone, so the formatter's own zone decides the instant."
    case .longFraction: "DateFormatter keeps milliseconds only, however many S you write."
    case .unquotedT: "A literal T needs quotes: 'T'."
    }
  }
}
