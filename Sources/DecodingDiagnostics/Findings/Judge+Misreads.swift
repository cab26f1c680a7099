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
        .precisionLoss, [.text("\(title) is a \(plan.name), which cannot hold "), .token, .text(" exactly")],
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
            "it was read as UTC here, but a DateFormatter uses the device's zone unless told; set its timeZone (--time-zone, or s in the explorer)"
        )
      }
    }
  }

  private mutating func judgeEpoch(of property: [Readings.Instant]) {
    let (year, now) = (31_556_952.0, now.timeIntervalSinceReferenceDate)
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

  struct Census {
    /// How many objects were read as each type.
    var populations: [Int]
    var codingNames: [String: String] = [:]
    var dictionaries: [Int32] = []
  }

  /// One pass over the containers that the model opened. It also reports unread keys.
  mutating func takeCensus() -> Census {
    var census = Census(populations: Array(repeating: 0, count: session.plans.all.count + 1))
    var unread: [Int: Int] = [:]
    // Below an unfinished value, a stand-in may have chosen the type that left a key unread.
    var doubtfulEnd = Node.root
    let (marks, document, converts) = (inquiry.marks, document, session.settings.convertsKeys)
    var isSeen = [Bool](repeating: !converts, count: session.names.records.count)
    for index in 0..<document.nodeCount
    where marks[index].contains(.consumed) && !document.kind(of: Node(index)).isContainer {
      evidence.coverage += 1
    }
    for number in 0..<document.containerCount {
      let object = document.container(numbered: number)
      let mark = marks[object.index]
      guard !mark.isEmpty, document.kind(of: object) == .object else { continue }
      census.populations[mark.type] += 1
      if mark.contains(.unfinished) { doubtfulEnd = max(doubtfulEnd, document.end(of: object)) }
      guard mark.contains(.keyed) else {
        if converts { census.dictionaries.append(Int32(object.index)) }
        continue
      }
      for member in document.children(of: object) {
        let name = session.memberNames[member.index]
        guard name != .none else { continue }
        if !isSeen[Int(name.number)] {
          isSeen[Int(name.number)] = true
          if let key = document.key(of: member), key != session.names.string(name) {
            census.codingNames[key] = session.names.string(name)
          }
        }
        guard marks[member.index].isEmpty, object >= doubtfulEnd else { continue }
        var tag = mark.type << 32 | Int(name.number)
        // Past a thousand, the keys are data rather than fields, and share one note for each type.
        let isOneOfMany = unread.count >= 1_000 && unread[tag] == nil
        if isOneOfMany { tag = mark.type << 32 }
        if let cause = unread[tag] {
          builder.countAgain(cause)
        } else {
          unread[tag] = reportUnread(member, in: object, isOneOfMany: isOneOfMany)
        }
      }
    }
    return census
  }

  private mutating func reportUnread(_ member: Node, in object: Node, isOneOfMany: Bool) -> Int {
    let (owner, key) = (owner(of: member)?.plan.name, document.key(of: member) ?? "")
    var cause = Cause(
      .unreadKey, [.text("\(owner ?? "the model") never reads \(isOneOfMany ? "many more keys" : key.jsonQuoted)")]
    ).about(
      owner: owner, property: nil)
    cause.key = isOneOfMany ? nil : key
    let index = builder.addCause(cause, ownedBy: object)
    builder.add(index, at: member)
    return index
  }
}

extension Date {
  /// Such as "14 Apr 2025 23:01 UTC", with seconds and milliseconds if there are any.
  package var utcText: String {
    guard abs(timeIntervalSince1970) < 1e14 else { return "a date beyond any calendar" }
    let milliseconds = Int64((timeIntervalSince1970 * 1000).rounded())
    var (whole, parts) = (time_t((Double(milliseconds) / 1000).rounded(.down)), tm())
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
