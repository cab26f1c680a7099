import CodascopeBasics
import Foundation
import JSONDocument

// Warnings and notes: what decodes, but perhaps not as intended.
extension Judge {
  mutating func judgeAbsence(at site: Site, wanted: Plan?, asker: Plan?) {
    guard let name = site.missingName, inquiry.marks[site.node.index].wasReadToTheEnd,
      let (member, reason) = detective.nearMiss(for: name, in: site.node)
    else { return }
    inquiry.marks[member.index].insert(.peeked)
    let property = session.names.string(name)
    let index = cause(named: "near \(asker?.number ?? 0) \(name.number) \(session.memberNames[member.index].number)") {
      judge in
      let subject = Subject(owner: asker?.name, property: property, isElement: false, expected: wanted)
      var cause = Cause(
        .nearMissKey,
        [
          .text(
            "\(subject.title) gets no value, while the key \((judge.document.key(of: member) ?? "").jsonQuoted) goes unread"
          )
        ],
        hint: Wording(session: judge.session, subject: subject, reason: reason).hint(at: member)
      ).about(owner: asker?.name, property: property, expected: wanted?.name, reason: reason)
      cause.isOptional = true
      return cause
    }
    builder.add(index, at: member)
  }

  mutating func reportInexact(at node: Node, _ plan: Plan) {
    report(.precisionLoss, at: node, tag: plan.name) { title in
      var cause = Cause(
        .precisionLoss, [.text("\(title) reads "), .token, .text(" as a \(plan.name), which cannot hold it exactly")],
        hint: "the value is rounded without an error")
      cause.expected = plan.name
      return cause
    }
  }

  private mutating func report(
    _ kind: Finding.Kind, at node: Node, tag: String, detail: String? = nil, cause make: (String) -> Cause
  ) {
    let owner = owner(of: node)
    let name = owner.map { session.memberNames[$0.member.index].number } ?? 0
    let index = cause(named: "\(kind.rawValue) \(owner?.plan.number ?? 0) \(name) \(tag)") { judge in
      let subject = Subject(
        owner: owner?.plan.name, property: owner.flatMap { judge.codingName(of: $0.member) },
        isElement: owner?.member != node, expected: nil)
      var cause = make(subject.title)
      (cause.owner, cause.property, cause.isElement) = (subject.owner, subject.property, subject.isElement)
      return cause
    }
    builder.add(index, at: node, detail: detail)
  }

  mutating func judgeDates() {
    var numeric: [Int: [Readings.Instant]] = [:]
    for (index, date) in dates.enumerated() where index == 0 || dates[index - 1].node != date.node {
      let node = Node(date.node)
      if document.kind(of: node) == .string {
        judgeDateText(at: node)
      } else if document.kind(of: node) == .number {
        let owner = owner(of: node)
        numeric[owner.map { $0.plan.number << 32 | Int(session.memberNames[$0.member.index].number) } ?? 0, default: []]
          .append(date)
      }
    }
    for property in numeric.values { judgeEpoch(of: property) }
  }

  private mutating func judgeDateText(at node: Node) {
    var rule = DateRule.iso8601
    if let reader = session.settings.dateReader {
      guard let match = reader.read(document.string(at: node)) else { return }
      rule = match.rule
    } else {
      guard case .iso8601 = session.settings.dates else { return }
    }
    if rule == .iso8601, document.text.firstOffset(of: .period, in: document.range(of: node)) != nil {
      report(.olderSystems, at: node, tag: "") {
        Cause(
          .olderSystems,
          [.text("\($0) has fractional seconds, which .iso8601 refuses on older Apple systems: "), .token],
          hint: "they pass from Swift 6.2 (iOS 26, macOS 26); a formatter with .SSS reads them everywhere"
        ).about(owner: nil, property: nil, reason: .date)
      }
    } else if case .formatted(let pattern) = rule, session.settings.overrides.timeZone == nil,
      DatePattern(pattern).lacksZone
    {
      report(.zonelessDate, at: node, tag: pattern) {
        Cause(
          .zonelessDate, [.text("\($0) is read with no zone, so its instant depends on the formatter: "), .token],
          hint:
            "it was read as UTC here, but a DateFormatter uses the device's zone unless told; "
            + "set its timeZone (--time-zone, or s in the explorer)"
        )
      }
    }
  }

  private mutating func judgeEpoch(of property: [Readings.Instant]) {
    let (year, now) = (Date.year, now.timeIntervalSinceReferenceDate)
    let early1970 =
      -Date.timeIntervalBetween1970AndReferenceDate..<(year / 4 - Date.timeIntervalBetween1970AndReferenceDate)
    guard property.allSatisfy({ $0.seconds > now + 20 * year || early1970.contains($0.seconds) }) else { return }
    let numbers = property.map { Double(document.excerpt(of: Node($0.node), limit: 64).text) ?? .nan }
    let better = DateRule.numeric.first { rule in
      numbers.allSatisfy { abs((rule.date(from: $0)?.timeIntervalSinceReferenceDate ?? .nan) - now) <= 10 * year }
    }
    guard let better, let example = better.date(from: numbers[0]) else { return }
    let number = document.excerpt(of: Node(property[0].node), limit: 30).text
    for date in property {
      report(
        .implausibleDate, at: Node(date.node), tag: "",
        detail: Date(timeIntervalSinceReferenceDate: date.seconds).utcText
      ) {
        Cause(
          .implausibleDate, [.text("\($0) reads "), .token, .text(" as "), .detail],
          hint: "as \(better.meaning) \(number) is \(example.utcText)"
        ).about(owner: nil, property: nil, reason: .date)
      }
    }
  }
}
