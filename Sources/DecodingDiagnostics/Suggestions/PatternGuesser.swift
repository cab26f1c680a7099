import CodascopeBasics

/// Works out `DateFormatter` patterns from the look of one date.
package struct PatternGuesser {
  private var tokens: [String] = []
  private var parts: [String?]

  /// One pattern, or two if day and month could be either way round; none if the text is no date.
  ///
  /// - Parameter inAnyLanguage: Takes an unknown word for the name of a month.
  package static func patterns(for text: String, inAnyLanguage: Bool = false) -> [String] {
    var guesser = PatternGuesser(text)
    guesser.claimTime()
    guesser.claimWords()
    guard inAnyLanguage else { return guesser.readings().map { $0.joined() } }
    guard
      let word = guesser.parts.indices.last(where: {
        guesser.parts[$0] == nil && guesser.digits($0) == 0 && guesser.token($0).count > 2
      })
    else { return [] }
    // Short words between the fields, as in "3 de julio de 2025", are literal.
    for index in guesser.parts.indices where guesser.parts[index] == nil && guesser.digits(index) == 0 {
      guesser.parts[index] =
        index == word ? "MMMM" : guesser.token(index).count <= 2 ? "'\(guesser.token(index))'" : nil
    }
    return guesser.readings().map { $0.joined() }
  }

  /// Nil unless the text has a year, a month and little else.
  package static func datePattern(for text: String) -> String? {
    guard (8..<41).contains(text.count), !text.allSatisfy(\.isNumber) else { return nil }
    return patterns(for: text).first { $0.contains("yy") && $0.contains("M") && $0.count { $0 == "'" } <= 2 }
  }

  /// The days that the text may name, if it has a year of four digits.
  static func days(in text: String) -> [CalendarDay] {
    var guesser = PatternGuesser(text)
    guesser.claimTime()
    guesser.claimWords()
    return guesser.readings().compactMap { fields in
      func token(for names: [String]) -> String? { fields.firstIndex(where: names.contains).map(guesser.token) }
      if let digits = token(for: ["yyyyMMdd", "yyyyMMddHHmmss"]), let number = Int(digits.prefix(8)) {
        return CalendarDay(year: number / 10_000, month: number / 100 % 100, day: number % 100)
      }
      let monthName = token(for: ["MMM", "MMMM"])?.lowercased()
      let namedMonth = monthName.flatMap { name in DatePattern.months.firstIndex { $0.lowercased().hasPrefix(name) } }
      guard let year = token(for: ["yyyy"]).flatMap({ Int($0) }),
        let day = token(for: ["d", "dd"]).flatMap({ Int($0) }),
        let month = namedMonth.map({ $0 + 1 }) ?? token(for: ["MM"]).flatMap({ Int($0) })
      else { return nil }
      return CalendarDay(year: year, month: month, day: day)
    }
  }

  /// Equal for texts that the same pattern is likely to fit.
  static func shape(of text: String) -> String {
    String(
      decoding: text.utf8.prefix(64).map {
        $0.isDigit ? .digitZero : $0.isLetter && $0 != UInt8(ascii: "Z") ? UInt8(ascii: "a") : $0
      }, as: UTF8.self)
  }

  private init(_ text: String) {
    for character in text.prefix(64) {
      let joins =
        tokens.last?.last.map { $0.isNumber && character.isNumber || $0.isLetter && character.isLetter } ?? false
      if joins { tokens[tokens.count - 1].append(character) } else { tokens.append(String(character)) }
    }
    parts = tokens.map { $0.first?.isNumber == true || $0.first?.isLetter == true ? nil : $0 == "'" ? "''" : $0 }
  }

  private func token(_ index: Int) -> String { tokens.indices.contains(index) ? tokens[index] : "" }
  private func digits(_ index: Int) -> Int { token(index).first?.isNumber == true ? token(index).count : 0 }

  private mutating func claimTime() {
    var index: Int
    if let hour = tokens.indices.first(where: { digits($0) > 0 && token($0 + 1) == ":" && digits($0 + 2) == 2 }) {
      let isTwelveHour = tokens.contains { ["AM", "PM"].contains($0.uppercased()) }
      (parts[hour], parts[hour + 2], index) = (isTwelveHour ? "h" : "HH", "mm", hour + 3)
      if token(index) == ":", digits(index + 1) == 2 { (parts[index + 1], index) = ("ss", index + 2) }
    } else if let compact = tokens.indices.first(where: { digits($0) == 6 && digits($0 - 2) == 8 }) {
      parts[compact] = "HHmmss"
      index = compact + 1
    } else {
      return
    }
    if token(index) == "." || token(index) == ",", digits(index + 1) > 0 {
      (parts[index + 1], index) = ("SSS", index + 2)
    }
    guard
      let zone = (index..<tokens.count).first(where: {
        token($0) == "Z" || ["+", "-"].contains(token($0)) && digits($0 + 1) > 0
      })
    else { return }
    let hasColon = token(zone + 2) == ":" && digits(zone + 3) == 2
    let length =
      if token(zone) == "Z" {
        1
      } else if hasColon {
        4
      } else {
        2
      }
    parts.replaceSubrange(zone..<zone + length, with: repeatElement("", count: length))
    parts[zone] = length == 2 ? (digits(zone + 1) == 4 ? "Z" : "X") : "XXXXX"
    if ["GMT", "UTC"].contains(token(zone - 1)) { parts[zone - 1] = "'\(token(zone - 1))'" }
  }

  private mutating func claimWords() {
    for (index, word) in tokens.enumerated() where parts[index] == nil && digits(index) == 0 {
      func fits(_ name: String) -> Bool {
        word.count == 3 ? name.lowercased().hasPrefix(word.lowercased()) : name.lowercased() == word.lowercased()
      }
      if DatePattern.months.contains(where: fits) {
        parts[index] = word.count == 3 ? "MMM" : "MMMM"
      } else if DatePattern.weekdays.contains(where: fits) {
        parts[index] = word.count == 3 ? "EEE" : "EEEE"
      } else if ["AM", "PM"].contains(word.uppercased()) {
        parts[index] = "a"
      } else {
        let isZone = (3...4).contains(word.count) && word == word.uppercased() && parts.contains("mm")
        // Any other word may be a month in another language, which must not be taken for a literal.
        if isZone || ["T", "at", "Z", "年", "月", "日"].contains(word) { parts[index] = isZone ? "zzz" : "'\(word)'" }
      }
    }
  }

  /// For each way to read the date, the part of the pattern that each token stands for.
  private func readings() -> [[String]] {
    let open = parts.indices.filter { parts[$0] == nil }
    let lengths = open.map(digits)
    guard !lengths.contains(0) else { return [] }
    let hasMonthName = parts.contains("MMM") || parts.contains("MMMM")
    let year = lengths.last == 4 ? "yyyy" : "yy"
    var orders: [[String]] = []
    switch (lengths.count, lengths.first) {
    case (0, _): orders = parts.contains("mm") ? [[]] : []
    case (1, 8): orders = [["yyyyMMdd"]]
    case (1, 14): orders = [["yyyyMMddHHmmss"]]
    case (1, 4): orders = [["yyyy"]]
    case (2, 4): orders = [["yyyy", hasMonthName ? "d" : "MM"]]
    case (2, _): orders = hasMonthName ? [["d", year]] : lengths[1] == 4 ? [["MM", "yyyy"]] : []
    case (3, 4): orders = [["yyyy", "MM", "dd"]]
    case (3, _):
      let both = [["MM", "dd", year], ["dd", "MM", year]]
      orders = token(open[0] + 1) == "/" ? both : both.reversed()
    default: break
    }
    return orders.map { order in
      var filled = parts
      for (index, field) in zip(open, order) { filled[index] = field }
      return filled.map { $0 ?? "" }
    }
  }
}
