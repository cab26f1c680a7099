/// A `DateFormatter` pattern, and the mistakes that people make in one.
package struct DatePattern {
  package enum Mistake: Sendable {
    case twelveHourClock, dayOfYear, minutesForMonth, monthForMinutes, weekYear, quotedZ, noZone, longFraction,
      unquotedT
  }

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
  var readsNoonAsMidnight: Bool { has(anyOf: "h") && !has(anyOf: "a") }

  package var mistakes: [Mistake] {
    let checks: [(applies: Bool, mistake: Mistake)] = [
      (readsNoonAsMidnight, .twelveHourClock),
      (has(anyOf: "D"), .dayOfYear),
      (has(anyOf: "m") && !has(anyOf: "M") && has(anyOf: "dDyY"), .minutesForMonth),
      (fields.drop { !"Hh".contains($0) }.contains("M") && !has(anyOf: "m"), .monthForMinutes),
      (has(anyOf: "Y"), .weekYear),
      (literals.contains("Z"), .quotedZ),
      (lacksZone && !literals.contains("Z"), .noZone),
      (fields.count { $0 == "S" } > 3, .longFraction),
      (has(anyOf: "T"), .unquotedT),
    ]
    return checks.filter(\.applies).map(\.mistake)
  }
}
