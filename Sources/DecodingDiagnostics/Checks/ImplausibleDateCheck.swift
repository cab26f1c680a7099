import Foundation
import JSONDocument

/// The numbers of a property are read as dates in the wrong unit or epoch.
struct ImplausibleDate: Problem {
  let subject: Subject
  /// The reading that suits most of them, and one of the numbers.
  let betterRule: DateRule
  let example: Double
  let exampleText: String

  var cause: LikelyCause { .date }
}

/// A property has one unit, so it is judged by most of its values. One old date or a zero decides nothing.
struct ImplausibleDateCheck: Check {
  private struct Value {
    let node: Node
    let number: Double
    let date: Date
  }

  func run(on decode: RecordedDecode, into collector: inout FindingCollector) {
    let document = decode.document
    let numeric = decode.dates.filter { document.kind(of: $0.node) == .number }
    guard numeric.contains(where: { Self.isImplausible($0.date, now: decode.now) }) else { return }
    var subjects: [Subject] = []
    var values: [Subject: [Value]] = [:]
    for instant in numeric {
      // Zero stands for "never" in any unit.
      guard let number = Double(document.excerpt(of: instant.node, limit: 64).text), number != 0 else { continue }
      let subject = decode.subject(of: instant.node)
      if values[subject] == nil { subjects.append(subject) }
      values[subject, default: []].append(Value(node: instant.node, number: number, date: instant.date))
    }
    for subject in subjects { judge(values[subject] ?? [], of: subject, in: decode, into: &collector) }
  }

  private func judge(
    _ values: [Value], of subject: Subject, in decode: RecordedDecode, into collector: inout FindingCollector
  ) {
    let implausible = values.filter { Self.isImplausible($0.date, now: decode.now) }
    let readings = DateRule.numeric.map { rule in
      (rule: rule, suited: implausible.filter { Self.isPlausible($0.number, as: rule, now: decode.now) })
    }
    guard let best = readings.first(where: { $0.suited.count * 2 > values.count }), let example = best.suited.first
    else {
      return
    }
    let problem = ImplausibleDate(
      subject: subject, betterRule: best.rule, example: example.number,
      exampleText: decode.document.excerpt(of: example.node, limit: 30).text)
    let group = collector.group(for: problem)
    for value in values where best.rule.date(from: value.number) != value.date {
      collector.add(toGroup: group, at: value.node, detail: .init(text: value.date.utcText))
    }
  }

  /// Over twenty years ahead, or squashed into the first months of 1970.
  private static func isImplausible(_ date: Date, now: Date) -> Bool {
    date > now + 20 * Date.year || (0..<Date.year / 4).contains(date.timeIntervalSince1970)
  }

  /// From 1990 to ten years ahead. A small number lands in early 2001 by default, and is no date at all.
  private static func isPlausible(_ number: Double, as rule: DateRule, now: Date) -> Bool {
    guard let date = rule.date(from: number), number > Date.year / 4 else { return false }
    return date.timeIntervalSince1970 > 20 * Date.year && date < now + 10 * Date.year
  }
}
