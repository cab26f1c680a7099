import Foundation
import JSONDocument

/// A pattern or formatter accepts the text, but the date is not the one written there.
struct MisreadDate: Problem {
  let subject: Subject
  /// Nil for the app's own formatter or closure, which cannot be looked into.
  let pattern: String?

  var cause: LikelyCause { .date }
}

/// A pattern has a time of day and no zone.
struct ZonelessDate: Problem {
  let subject: Subject

  var cause: LikelyCause { .noTimeZone }
}

/// `.iso8601` takes fractional seconds here, but not on older Apple systems.
struct FractionalSeconds: Problem {
  let subject: Subject

  var cause: LikelyCause { .date }
}

/// Compares each date that was read from a string with that string.
struct DateTextCheck: Check {
  func run(on decode: RecordedDecode, into collector: inout FindingCollector) {
    let document = decode.document
    let settings = decode.session.settings
    var patterns: [String: DatePattern] = [:]
    for instant in decode.dates where document.kind(of: instant.node) == .string {
      let node = instant.node
      let rule = settings.dateReader.map { $0.read(document.string(at: node))?.rule } ?? DateRule(settings.dates)
      guard rule != .iso8601 else {
        let hasFraction = document.text.firstOffset(of: .period, in: document.range(of: node)) != nil
        if hasFraction { collector.add(FractionalSeconds(subject: decode.subject(of: node)), at: node) }
        continue
      }
      let pattern = rule?.pattern.map { patterns[$0] ?? DatePattern($0) }
      if let text = rule?.pattern { patterns[text] = pattern }
      let written = WrittenDate(document.excerpt(of: node, limit: 80).text)
      if written?.contradicts(instant.date, readWith: pattern) == true {
        let problem = MisreadDate(subject: decode.subject(of: node), pattern: rule?.pattern)
        collector.add(problem, at: node, detail: .init(text: instant.date.utcText))
      } else if pattern?.lacksZone == true, settings.overrides.timeZone == nil {
        collector.add(ZonelessDate(subject: decode.subject(of: node)), at: node)
      }
    }
  }
}
