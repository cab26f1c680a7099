import Foundation

extension Date {
  /// The seconds in an average year.
  static var year: TimeInterval { 31_556_952 }

  /// Such as "14 Apr 2025 23:01 UTC", with seconds and milliseconds if there are any.
  package var utcText: String {
    guard abs(timeIntervalSince1970) < 1e14 else { return "a date beyond any calendar" }
    let milliseconds = Int64((timeIntervalSince1970 * 1000).rounded())
    var whole = time_t((Double(milliseconds) / 1000).rounded(.down))
    var parts = tm()
    gmtime_r(&whole, &parts)
    let fraction = milliseconds - Int64(whole) * 1000
    func padded(_ number: Int32) -> String { number < 10 ? "0\(number)" : "\(number)" }
    let month = DatePattern.months[Int(parts.tm_mon)].prefix(3)
    let seconds =
      (parts.tm_sec == 0 && fraction == 0 ? "" : ":\(padded(parts.tm_sec))")
      + (fraction == 0 ? "" : ".\(String(1000 + fraction).dropFirst())")
    return
      "\(parts.tm_mday) \(month) \(parts.tm_year + 1900) \(padded(parts.tm_hour)):\(padded(parts.tm_min))\(seconds) UTC"
  }
}
