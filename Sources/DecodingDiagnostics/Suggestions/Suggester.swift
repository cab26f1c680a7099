import CodascopeBasics
import Foundation
import JSONDocument

/// Searches for better strategies. It proposes from the values, and believes only what it has decoded.
package struct Suggester {
  private struct Trial {
    let examination: Examination
    let result: Examination.Result
    var doubt: String?

    var strategies: Strategies { examination.strategies }

    /// Values that reach the model count for a setting, and errors and misreads against it. So a setting
    /// cannot win by hiding errors behind nil, or by failing before it gets to them.
    var merit: Int {
      result.verdict.causes.reduce(result.evidence.coverage) { merit, cause in
        merit - cause.count
          * (cause.kind == .implausibleDate ? 2 : cause.kind.severity == .error || cause.kind == .nearMissKey ? 1 : 0)
      }
    }

    var rank: (Int, Int, Int, Int) {
      (
        -merit, result.verdict.count(of: .error), result.verdict.count(of: .warning) - count(of: .zonelessDate),
        count(of: .syntax)
      )
    }

    private func count(of kind: Finding.Kind) -> Int {
      result.verdict.causes.reduce(0) { $0 + ($1.kind == kind ? $1.count : 0) }
    }
  }

  private let examination: Examination

  package init(_ examination: Examination) {
    self.examination = examination
  }

  /// The best first. The current settings are always among them, and win a tie.
  package func suggestions() -> [Suggestion] {
    search(from: Trial(examination: examination, result: examination.run())).prefix(5).map {
      Suggestion(
        model: examination.model.name, errors: $0.result.verdict.count(of: .error),
        warnings: $0.result.verdict.count(of: .warning),
        doubt: $0.doubt, strategies: $0.strategies, pointer: examination.pointer, merit: $0.merit)
    }
  }

  private func trial(_ strategies: Strategies, from start: Examination) -> Trial {
    var examination = start
    (examination.strategies, examination.keepsReadings, examination.keepsValue) = (strategies, false, false)
    if strategies.allowsJSON5, !start.document.dialect.allowsJSON5 {
      var dialect = start.document.dialect
      dialect.allowsJSON5 = true
      examination.document = start.document.reread(as: dialect)
    }
    return Trial(examination: examination, result: examination.run())
  }

  private func search(from current: Trial) -> [Trial] {
    var trials = [current]
    var start = current
    if !current.strategies.allowsJSON5, current.result.verdict.causes.contains(where: { $0.reason == .json5 }) {
      var strategies = current.strategies
      strategies.allowsJSON5 = true
      let json5 = trial(strategies, from: examination)
      if json5.examination.document.faults.count < examination.document.faults.count {
        (start, trials) = (json5, [json5, current])
      }
    }
    var starts = [start]
    if start.result.verdict.causes.contains(where: \.reason.concernsKeyStrategy) {
      starts += keyRules(for: start).map { rule in
        var strategies = start.strategies
        strategies.keys = rule
        return trial(strategies, from: start.examination)
      }
    }
    trials += starts.dropFirst()
    // Keys that reach less of the document than others cannot catch up through dates alone.
    let reach = starts.map {
      $0.result.evidence.coverage + $0.result.evidence.dates.count + $0.result.evidence.data.count
    }
    for (start, own) in zip(starts, reach) where own * 10 >= (reach.max() ?? 0) * 9 { refine(start, into: &trials) }
    return trials.enumerated().sorted {
      $0.element.rank == $1.element.rank ? $0.offset < $1.offset : $0.element.rank < $1.element.rank
    }.map(\.element)
  }

  /// The other key strategies that would make a difference to this document.
  private func keyRules(for trial: Trial) -> [KeyRule] {
    let document = trial.examination.document
    func anyKey(_ test: (Bytes) -> Bool) -> Bool {
      (0..<document.nodeCount).contains {
        document.plainKeyRange(of: Node($0)).map { test(document.text[$0]) } ?? false
      }
    }
    return KeyRule.allCases.filter { rule in
      guard rule != trial.strategies.keys else { return false }
      return switch rule {
      case .useDefaultKeys: examination.base.overridden(by: trial.strategies).convertsKeys
      case .convertFromSnakeCase: anyKey { $0.contains(.underscore) }
      case .convertFromKebabCase: anyKey { $0.contains(.minus) }
      case .convertFromPascalCase: anyKey { $0.first.map { $0.isLetter && $0 & 0x20 == 0 } ?? false }
      }
    }
  }

  /// Mending one strategy can bring more values to light, so this goes a few rounds.
  private func refine(_ start: Trial, into trials: inout [Trial]) {
    var current = start
    // Asking for the base settings runs the app's own code, so it is done at most once.
    lazy var ownDates = DateRule(examination.base.dates).map { [$0] }
    for _ in 0..<3 where !examination.monitor.isCancelled {
      let (evidence, causes) = (current.result.evidence, current.result.verdict.causes)
      let proposer = Proposer(
        document: current.examination.document, strategies: current.strategies, now: examination.now)
      var next = current.strategies
      next.data = proposer.data(for: evidence.data) ?? next.data
      if next.floats == nil || next.floats == .throw {
        next.floats = proposer.floats(for: evidence.nonFiniteFloats) ?? next.floats
      }
      let dates = causes.contains { $0.reason == .date } ? proposer.dates(for: evidence.dates) : []
      var better: Trial?
      for proposal in dates.isEmpty ? [nil] : dates.map(Optional.some) {
        var strategies = next
        if let proposal, next.dates != nil || proposal.rules != ownDates { strategies.dates = proposal.rules }
        guard !trials.contains(where: { $0.strategies == strategies }) else { continue }
        var new = trial(strategies, from: current.examination)
        new.doubt = proposal?.doubt
        trials.append(new)
        if new.rank < (better ?? current).rank { better = new }
      }
      guard let better else { return }
      current = better
    }
  }

  /// For each cause in `result`, the changes of strategy that were seen to resolve it.
  package func fixes(for result: Examination.Result) -> [Int: [Fix]] {
    let current = Trial(examination: examination, result: result)
    let trials = search(from: current)
    guard let best = trials.first, best.strategies != current.strategies else { return [:] }
    let changes = StrategyChange.all.filter { $0.apply(best.strategies, current.strategies) != current.strategies }
    var fixes: [Int: [Fix]] = [:]
    for change in changes {
      let strategies = change.apply(best.strategies, current.strategies)
      let after = trials.first { $0.strategies == strategies } ?? trial(strategies, from: examination)
      guard after.rank <= current.rank || changes.count > 1 else { continue }
      let resolved = resolvedCounts(before: current, after: after)
      let total = resolved.values.reduce(0, +)
      let options = change.apply(best.strategies, Strategies()).options
      let doubt = strategies.dates == current.strategies.dates ? nil : best.doubt
      let title = change.title(strategies) + (doubt.map { ", though \($0)" } ?? "")
      for cause in resolved.keys {
        fixes[cause, default: []].append(Fix(title: title, options: options, resolves: total))
      }
    }
    return fixes
  }

  private func resolvedCounts(before: Trial, after: Trial) -> [Int: Int] {
    struct Identity: Hashable {
      let offset: UInt32
      let key: String?
    }
    let (old, new) = (before.result.verdict, after.result.verdict)
    // An error that has only become doubtful is not resolved.
    let isLeft = new.causes.map { $0.reason == .ownError || $0.kind.severity != .note && $0.kind != .zonelessDate }
    let left = Set(
      new.occurrences.lazy.filter { isLeft[Int($0.cause)] }.map {
        Identity(offset: $0.offset, key: new.causes[Int($0.cause)].key)
      })
    var counts: [Int: Int] = [:]
    for occurrence in old.occurrences {
      let index = Int(occurrence.cause)
      guard old.causes[index].kind.severity != .note, old.causes[index].kind != .zonelessDate else { continue }
      if !left.contains(Identity(offset: occurrence.offset, key: old.causes[index].key)) {
        counts[index, default: 0] += 1
      }
    }
    return counts
  }
}
