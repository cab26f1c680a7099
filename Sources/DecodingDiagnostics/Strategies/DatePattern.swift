/// A `DateFormatter` pattern, and the slips that people make in one.
package struct DatePattern {
  static let months: [String] = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
    "December",
  ]
  static let weekdays: [String] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]

  /// The letters that stand for fields, and the text in quotes.
  private var fields: String = ""
  private var literals: String = ""

  package init(_ pattern: String) {
    var isQuoted = false
    for character in pattern {
      if character == "'" {
        isQuoted.toggle()
      } else if isQuoted {
        literals.append(character)
      } else if character.isLetter {
        fields.append(character)
      }
    }
  }

  private func has(anyOf letters: String) -> Bool { fields.contains(where: letters.contains) }

  var lacksZone: Bool { has(anyOf: "HhKk") && !has(anyOf: "ZzXxOvV") }

  package var slips: [String] {
    let checks: [(applies: Bool, text: String)] = [
      (has(anyOf: "h") && !has(anyOf: "a"), "hh is the 12-hour clock: it refuses 13 and reads 12:30 as 00:30. Use HH."),
      (has(anyOf: "D"), "DD is the day of the year, not of the month. Use dd."),
      (
        has(anyOf: "m") && !has(anyOf: "M") && has(anyOf: "dDyY"),
        "mm is minutes, so the month is never read. Use MM for the month."
      ),
      (fields.drop { !"Hh".contains($0) }.contains("M") && !has(anyOf: "m"), "MM is the month. Use mm for minutes."),
      (has(anyOf: "Y"), "YYYY is the year of the week, which is off by one near New Year when formatting. Use yyyy."),
      (literals.contains("Z"), "A quoted 'Z' is only a letter: the formatter's own zone is used, not UTC. Use XXXXX."),
      (
        lacksZone && !literals.contains("Z"),
        "The pattern has no zone, so the formatter's own zone decides the instant."
      ),
      (fields.count { $0 == "S" } > 3, "DateFormatter keeps milliseconds only, however many S you write."),
      (has(anyOf: "T"), "A literal T needs quotes: 'T'."),
    ]
    return checks.filter(\.applies).map(\.text)
  }
}
