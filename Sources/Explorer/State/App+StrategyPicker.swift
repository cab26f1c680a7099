import DecodingDiagnostics
import JSONDocument
import Terminal
import Workspace

extension App {
  /// One row of the strategy picker.
  private struct Alternative: Sendable {
    let label: String
    let isChosen: Bool
    let edit: @Sendable (inout Choices) -> Void
  }

  private var alternatives: [Alternative] {
    let (current, hasOwn) = (choices.strategies, choices.decoder != nil)
    func group<Value: Equatable & Sendable>(
      _ title: String, _ part: any WritableKeyPath<Strategies, Value?> & Sendable, _ values: [Value],
      name: (Value) -> String
    ) -> [Alternative] {
      let chosen = current[keyPath: part] ?? (hasOwn ? nil : values[0])
      let all: [Value?] = (hasOwn ? [nil] : []) + values + (chosen.map { values.contains($0) ? [] : [$0] } ?? [])
      return all.map { value in
        Alternative(label: "\(title) \(value.map(name) ?? "the decoder's own")", isChosen: value == chosen) {
          $0.strategies[keyPath: part] = value
        }
      }
    }
    let found = (sources?.decoders ?? []).map(\.expression)
    let decoders: [String?] = [nil] + found + (choices.decoder.map { found.contains($0) ? [] : [$0] } ?? [])
    var all: [Alternative] = group("keys   ", \.keys, KeyRule.allCases, name: \.rawValue)
    all += group("dates  ", \.dates, DateRule.builtIns.map { [$0] }) { $0.map(\.name).joined(separator: ", ") }
    all += group("data   ", \.data, DataRule.allCases, name: \.rawValue)
    all += group("floats ", \.floats, [.throw, .usual], name: \.name)
    for flag in [false, true] {
      let label = "syntax  \(flag ? "JSON5" : "JSON")"
      all.append(Alternative(label: label, isChosen: current.allowsJSON5 == flag) { $0.strategies.allowsJSON5 = flag })
    }
    for decoder in decoders where decoders.count > 1 {
      let label = "decoder \(decoder ?? "JSONDecoder()")"
      all.append(Alternative(label: label, isChosen: decoder == choices.decoder) { $0.decoder = decoder })
    }
    return all
  }

  func pickStrategies() {
    let picker = Picker(title: "Strategies, with what each would leave. Enter chooses, Esc closes", items: [])
    picker.staysOpen = true
    picker.onRefresh = { [unowned self, unowned picker] in fill(picker, with: alternatives, counts: [:]) }
    picker.onCancel = { [unowned self] in jobs.cancel([.preview]) }
    panel = picker
    picker.findingsChanged(in: self)
  }

  /// Shows the counts so far, and asks for the next. An app's decoder is not run until it is chosen.
  private func fill(_ picker: Picker, with alternatives: [Alternative], counts: [String: Line]) {
    let report = page.findings?.report
    let own = report.map { Theme.counts(of: $0.table) }
    var items = alternatives.map { alternative in
      Picker.Item(
        alternative.label,
        detail: choices.model == nil ? Line() : (alternative.isChosen ? own : counts[alternative.label]) ?? Line(),
        isChosen: alternative.isChosen
      ) { [unowned self] in
        change(alternative.edit)
        picker.query = ""
        fill(picker, with: self.alternatives, counts: [:])
        picker.select(picker.items.firstIndex { $0.label == alternative.label } ?? 0)
      }
    }
    let typed: [(label: String, ask: () -> Void)] = [
      ("dates   formatted: type a pattern…", { [unowned self] in openDateLab() }),
      (
        "dates   time zone of patterns: \(choices.strategies.timeZone ?? "UTC")…",
        { [unowned self] in ask(for: "--time-zone", \.timeZone) }
      ),
      (
        "dates   locale of patterns: \(choices.strategies.locale ?? "en_US_POSIX")…",
        { [unowned self] in ask(for: "--locale", \.locale) }
      ),
      (
        "floats  convertFromString: type the words…",
        { [unowned self] in ask(for: "--floats", \.floats, text: FloatRule.usual.name) }
      ),
    ]
    for (label, ask) in typed {
      items.insert(
        Picker.Item(label, choose: ask), at: (items.lastIndex { $0.label.hasPrefix(label.prefix(6)) } ?? 0) + 1)
    }
    picker.items = items
    guard let report, report.model != nil, !jobs.isBusy(.report),
      let next = alternatives.first(where: { !$0.isChosen && counts[$0.label] == nil && !$0.label.hasPrefix("decoder") }
      )
    else { return }
    var trial = choices
    next.edit(&trial)
    jobs.submit(.preview) { [trial] session in
      let table = try session.report(report.document, named: "", trial, keepsReadings: false).table
      return Theme.counts(of: table)
    } then: { [unowned self] result in
      if panel === picker {
        fill(picker, with: alternatives, counts: counts.merging([next.label: (try? result.get()) ?? Line()]) { $1 })
      }
    }
  }

  /// Takes a value as the command line would, with the same checks.
  private func ask<Value>(for option: String, _ part: WritableKeyPath<Strategies, Value>, text: String = "") {
    panel = Prompt(option.dropFirst(2) + ": ", text: text) { [unowned self] typed in
      do {
        let value = try Invocation([option, typed]).choices.strategies[keyPath: part]
        change { $0.strategies[keyPath: part] = value }
      } catch {
        warn("\(error)".capitalizedSentence)
      }
    }
  }

  func openDateLab() {
    guard !page.isEmpty else { return }
    panel = DateLab(page: page, strategies: choices.strategies)
  }
}
