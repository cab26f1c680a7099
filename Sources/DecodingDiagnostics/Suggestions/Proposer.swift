import Foundation
import JSONDocument

/// Proposes date, data and float strategies from the values they would apply to. Nothing here is verified.
struct Proposer {
  struct Dates {
    var rules: [DateRule]
    /// Set if the texts need another locale.
    var locale: String?
    /// Set if the values fit another reading just as well.
    var doubt: String?
  }

  let document: Document
  let strategies: Strategies
  let now: Date

  /// The likeliest first.
  func dates(for nodes: [Node]) -> [Dates] {
    let numbers = nodes.filter { document.kind(of: $0) == .number }.prefix(2_000).compactMap {
      Double(document.excerpt(of: $0, limit: 64).text)
    }
    var shapes: [String: [String]] = [:]
    for node in nodes where document.kind(of: node) == .string {
      let text = document.excerpt(of: node, limit: 80).text
      shapes[PatternGuesser.shape(of: text), default: []].append(text)
    }
    // Longer shapes go first, as a short pattern can match the start of a long text.
    let groups = shapes.sorted { ($0.value.count, $0.key) > ($1.value.count, $1.key) }.prefix(40).sorted {
      ($0.key.count, $0.key) > ($1.key.count, $1.key)
    }
    let epochs = epochs(for: numbers)
    let texts = textRules(for: groups.map(\.value))
    let inOtherLocale = self.inOtherLocale(groups.flatMap { $0.value.prefix(6) }, isGuessed: texts.isEmpty)
    guard !epochs.isEmpty || !texts.isEmpty else { return inOtherLocale }
    let best = (texts.first ?? []) + epochs.prefix(1)
    var proposals = [Dates(rules: best)]
    if texts.count > 1 {
      let doubt = "the values do not say whether the day or the month comes first"
      proposals = texts.map { Dates(rules: $0 + epochs.prefix(1), doubt: doubt) }
    } else if epochs.count > 1 {
      let doubt = "the values give believable dates as " + epochs.map(\.meaning).joined(separator: " and as ")
      proposals = epochs.map { Dates(rules: (texts.first ?? []) + [$0], doubt: doubt) }
    }
    return inOtherLocale + proposals
  }

  /// The current patterns under a locale that fits the texts; or, if `isGuessed`, a pattern with a foreign month's name.
  private func inOtherLocale(_ texts: [String], isGuessed: Bool) -> [Dates] {
    let guesses = isGuessed ? texts.first.map { PatternGuesser.patterns(for: $0, inAnyLanguage: true) } ?? [] : []
    for patterns in [strategies.datePatterns, guesses] {
      guard let locale = DateLocales.locale(reading: texts, with: patterns),
        locale != strategies.locale ?? DateLocales.fixedEnglish
      else { continue }
      let rules = patterns == guesses ? guesses.map(DateRule.formatted) : strategies.dates ?? []
      return [Dates(rules: rules, locale: locale)]
    }
    return []
  }

  /// The rules that put the numbers in a believable era, nearest to now first.
  private func epochs(for numbers: [Double]) -> [DateRule] {
    guard !numbers.isEmpty else { return [] }
    let year = Date.year
    let ranked = DateRule.numeric.map { rule in
      // Most dates in a response are past, so the future counts as further away.
      let distances = numbers.compactMap(rule.date).map {
        $0 > now ? 4 * $0.timeIntervalSince(now) : now.timeIntervalSince($0)
      }.sorted()
      let isSquashed = numbers.compactMap(rule.date).allSatisfy { abs($0.timeIntervalSince1970) < year / 4 }
      return (rule: rule, years: distances[distances.count / 2] / year + (isSquashed ? 400 : 0))
    }.sorted { $0.years < $1.years }
    return ranked.filter { $0.rule == ranked[0].rule || $0.years < 40 }.map(\.rule)
  }

  /// One list of rules, or two if day and month cannot be told apart.
  private func textRules(for groups: [[String]]) -> [[DateRule]] {
    var settled = [DateRule]()
    var monthFirst = [DateRule]()
    var dayFirst = [DateRule]()
    var failuresIfMonthFirst = 0
    var failuresIfDayFirst = 0
    var prefersMonth = true
    var usesISO8601 = false
    for texts in groups {
      func failures(_ rule: DateRule, among count: Int) -> Int {
        let reader = DateReader(rules: [rule], timeZone: strategies.timeZone, locale: strategies.locale)
        return texts.prefix(count).count { reader.read($0) == nil }
      }
      let rules =
        texts.prefix(5).lazy.map { PatternGuesser.patterns(for: $0) }.first { !$0.isEmpty }?.map(DateRule.formatted)
        ?? []
      // Fractions go to a pattern, as `.iso8601` refuses them on older systems.
      if !texts[0].contains("."), failures(.iso8601, among: 20) < min(20, texts.count) {
        usesISO8601 = true
      } else if rules.count == 2 {
        let isMonthFirst = rules[0].name.hasPrefix("formatted:MM")
        let (month, day) = isMonthFirst ? (rules[0], rules[1]) : (rules[1], rules[0])
        monthFirst = monthFirst + [month]
        dayFirst = dayFirst + [day]
        prefersMonth = isMonthFirst
        failuresIfMonthFirst += failures(month, among: 2_000)
        failuresIfDayFirst += failures(day, among: 2_000)
      } else if let rule = rules.first, failures(rule, among: 20) < min(20, texts.count) {
        settled.append(rule)
      }
    }
    var orders = failuresIfMonthFirst < failuresIfDayFirst ? [monthFirst] : [dayFirst]
    if failuresIfMonthFirst == failuresIfDayFirst, !dayFirst.isEmpty {
      orders = prefersMonth ? [monthFirst, dayFirst] : [dayFirst, monthFirst]
    }
    return orders.map { order in
      var seen: Set<DateRule> = []
      return (settled + order + (usesISO8601 ? [.iso8601] : [])).filter { seen.insert($0).inserted }
    }.filter { !$0.isEmpty }
  }

  /// A rule that reads the values that failed.
  func data(for nodes: [Node]) -> DataRule? {
    guard let node = nodes.first else { return nil }
    guard document.kind(of: node) == .string else { return document.kind(of: node) == .array ? .deferredToData : nil }
    let texts = nodes.prefix(50).filter { document.kind(of: $0) == .string }.map(document.string)
    if texts.allSatisfy({ Data(base64Encoded: $0) != nil }) { return .base64 }
    return texts.contains { DataRule.base64URLData(from: $0) != nil } ? .base64URL : nil
  }

  func floats(for nodes: [Node]) -> FloatRule? {
    guard !nodes.isEmpty else { return nil }
    let words = nodes.prefix(10_000).map(document.string)
    func word(where test: (Double) -> Bool) -> String? { words.first { FloatWords.meaning(of: $0).map(test) == true } }
    let infinity = word { $0 > 0 }
    let negative = word { $0 < 0 }
    let stem = (infinity ?? negative ?? "Infinity").drop { "+-".contains($0) }
    return .convertFromString(
      infinity: infinity ?? String(stem), negativeInfinity: negative ?? "-\(stem)", nan: word(where: \.isNaN) ?? "NaN")
  }
}
