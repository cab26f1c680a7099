import CodascopeBasics
import Foundation

/// The day that a text plainly names, read without any formatter, to compare with what a formatter made of it.
struct WrittenDate {
  /// Midnight UTC of the day; two if day and month could be either way round.
  private let days: [Date]
  /// Nil unless the text is ISO 8601 with a zone.
  private let instant: Date?
  private let hasTwelveOClock: Bool

  /// Nil unless the text has a day, a month and a four-digit year of the Gregorian calendar.
  init?(_ text: String) {
    var text = text
    instant = text.withUTF8 { $0.plainISO8601Date }
    hasTwelveOClock = text.contains(" 12:") || text.contains("T12:")
    let readings = Self.yearFirstReading(of: text).map { [$0] } ?? PatternGuesser.days(in: text)
    days = readings.filter { (1900...2200).contains($0.year) }.compactMap(\.midnightUTC)
    if days.isEmpty { return nil }
  }

  /// The commonest form, which needs no guessing.
  private static func yearFirstReading(of text: String) -> CalendarDay? {
    let fields = text.utf8.prefix(11).split { !$0.isDigit }.prefix(3)
    guard fields.map(\.count) == [4, 2, 2], text.utf8.first?.isDigit == true else { return nil }
    let numbers = fields.map { $0.reduce(0) { $0 * 10 + Int($1 - .digitZero) } }
    return CalendarDay(year: numbers[0], month: numbers[1], day: numbers[2])
  }

  /// Whether `date` is not what is written, in whatever zone the formatter may have been.
  func contradicts(_ date: Date, readWith pattern: DatePattern?) -> Bool {
    if hasTwelveOClock, pattern?.readsNoonAsMidnight == true { return true }
    if let instant, pattern?.lacksZone != true { return abs(date.timeIntervalSince(instant)) >= 60 }
    // Zones run from 12 hours behind UTC to 14 ahead.
    let hour: TimeInterval = 3_600
    return !days.contains { (-14 * hour..<36 * hour + 1).contains(date.timeIntervalSince($0)) }
  }
}

/// A day of the Gregorian calendar.
struct CalendarDay {
  let year: Int
  let month: Int
  let day: Int

  /// Nil if there is no such month or day.
  var midnightUTC: Date? {
    guard (1...12).contains(month), (1...31).contains(day) else { return nil }
    let days = Self.month(month, of: year).daysSince2001 + day - 1
    return Date(timeIntervalSinceReferenceDate: Double(days * 86_400))
  }

  /// The days from 2001-01-01 to the first of the month, and the month's length.
  static func month(_ month: Int, of year: Int) -> (daysSince2001: Int, length: Int) {
    // Counting years from March puts the leap day last.
    let years = month > 2 ? year : year - 1
    let months = month > 2 ? month - 3 : month + 9
    let days = years * 365 + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 - 730_791
    let isLeap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
    return (days, month == 2 ? (isLeap ? 29 : 28) : 30 + (month + month / 8) % 2)
  }
}
