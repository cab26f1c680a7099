import DecodingDiagnostics
import Foundation
import JSONDocument
import Platform
import SwiftSources
import Terminal
import Workspace

extension App {
  func pickModel() {
    let picker = Picker(title: "Model: type to filter, or type an expression such as [User] or Page<Song>", items: [])
    picker.onRefresh = { [unowned self, unowned picker] in picker.items = modelItems(for: picker) }
    picker.itemsForQuery = { [unowned self] query in
      query.isEmpty
        ? [] : [Picker.Item(query, detail: Line("as typed", Theme.faint)) { [unowned self] in choose(model: query) }]
    }
    panel = picker
    picker.findingsChanged(in: self)
  }

  private func choose(model: String?, sources: [String]? = nil) {
    page.isUntouched = page.findings?.report.model == nil
    change {
      $0.sources.paths = sources ?? $0.sources.paths
      ($0.model, $0.printedError, $0.savedReport) = (model, nil, nil)
    }
  }

  private func modelItems(for picker: Picker) -> [Picker.Item] {
    let top = page.document.node(atPointer: choices.pointer)
    let isArray = !page.document.dialect.isLines && top.map { page.document.kind(of: $0) == .array } == true
    var items = (sources?.models ?? []).flatMap { model -> [Picker.Item] in
      let place = Line("\(model.file):\(model.line)", Theme.faint)
      guard model.genericParameters.isEmpty else {
        return [
          Picker.Item(model.signature, detail: place) { [unowned self] in
            picker.query = model.name + "<"
            panel = picker
          }
        ]
      }
      return ((isArray ? ["[\(model.name)]"] : []) + [model.name]).map { name in
        Picker.Item(name, detail: place) { [unowned self] in choose(model: name) }
      }
    }
    items.append(Picker.Item("Add a Swift file, folder or project…") { [unowned self] in askForSource() })
    if choices.sources.paths.isEmpty {
      items += Example.samples.map { sample in
        Picker.Item(sample.manifest.model, detail: Line("the \(sample.name) sample", Theme.faint)) { [unowned self] in
          choose(model: sample.manifest.model, sources: [sample.modelPath])
        }
      }
    }
    items.append(Picker.Item("Infer a model from this document") { [unowned self] in inferModel() })
    return items + (choices.model == nil ? [] : [Picker.Item("No model") { [unowned self] in choose(model: nil) }])
  }

  private func askForSource() {
    let prompt = Prompt("Swift source: ") { [unowned self] typed in
      guard case let path = typed.expandingHome, FileManager.default.fileExists(atPath: path) else {
        return warn("There is no \(typed)")
      }
      change { $0.sources.paths.append(path) }
      pickModel()
    }
    prompt.completesPaths = true
    panel = prompt
  }

  private func inferModel() {
    request { _, document, choices in
      guard document.faults.isEmpty, let top = document.node(atPointer: choices.pointer) else {
        throw Complaint("there is no model for broken JSON")
      }
      let swift = ModelInference.swift(for: document, at: top, rootName: "Root")
      let path = try TemporaryFolders.make() + "/Inferred.swift"
      try Data(swift.utf8).write(to: URL(fileURLWithPath: path))
      return (swift, path)
    } then: { [unowned self] swift, path in
      choose(model: "Root", sources: [path])
      (choices.strategies.keys, choices.strategies.dates, choices.decoder, choices.configuration) = (nil, nil, nil, nil)
      refresh()
      panel = Pager(
        title: "The inferred model, kept only until you quit", lines: swift.lines.map { Line($0) }, copyable: swift)
    }
  }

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
    return group("keys   ", \.keys, KeyRule.allCases, name: \.rawValue)
      + group("dates  ", \.dates, DateRule.builtIns.map { [$0] }) { $0.map(\.name).joined(separator: ", ") }
      + group("data   ", \.data, DataRule.allCases, name: \.rawValue)
      + group("floats ", \.floats, [.throw, .usual], name: \.name)
      + [false, true].map { flag in
        Alternative(label: "syntax  \(flag ? "JSON5" : "JSON")", isChosen: current.allowsJSON5 == flag) {
          $0.strategies.allowsJSON5 = flag
        }
      }
      + (decoders.count == 1 ? [] : decoders).map { decoder in
        Alternative(label: "decoder \(decoder ?? "JSONDecoder()")", isChosen: decoder == choices.decoder) {
          $0.decoder = decoder
        }
      }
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
    let own = report.map { Theme.counts($0.verdict.count(of: .error), $0.verdict.count(of: .warning)) }
    var items = alternatives.map { alternative in
      Picker.Item(
        alternative.label,
        detail: choices.model == nil ? Line() : (alternative.isChosen ? own : counts[alternative.label]) ?? Line(),
        isChosen: alternative.isChosen
      ) { [unowned self] in
        change(alternative.edit)
        picker.query = ""
        fill(picker, with: self.alternatives, counts: [:])
        picker.select(self.alternatives.firstIndex { $0.label == alternative.label } ?? 0)
      }
    }
    let lastDates = alternatives.lastIndex { $0.label.hasPrefix("dates") } ?? 0
    items.insert(
      Picker.Item("dates   formatted: type a pattern…") { [unowned self] in openDateLab() }, at: lastDates + 1)
    items.append(Picker.Item("floats  convertFromString: type the words…") { [unowned self] in askForFloatWords() })
    picker.items = items
    guard let report, report.model != nil, !jobs.isBusy(.report),
      let next = alternatives.first(where: { !$0.isChosen && counts[$0.label] == nil && !$0.label.hasPrefix("decoder") }
      )
    else { return }
    var trial = choices
    next.edit(&trial)
    jobs.submit(.preview) { [trial] workbench in
      let verdict = try workbench.report(report.document, named: "", trial, keepsReadings: false).verdict
      return Theme.counts(verdict.count(of: .error), verdict.count(of: .warning))
    } then: { [unowned self] result in
      if panel === picker {
        fill(picker, with: alternatives, counts: counts.merging([next.label: (try? result.get()) ?? Line()]) { $1 })
      }
    }
  }

  private func askForFloatWords() {
    panel = Prompt("The words for infinity,-infinity,NaN: ", text: "Infinity,-Infinity,NaN") { [unowned self] words in
      guard let rule = FloatRule(name: "convertFromString:" + words) else {
        return warn("Give three words with commas between them.")
      }
      change { $0.strategies.floats = rule }
    }
  }

  func openDateLab() {
    guard !page.isEmpty else { return }
    panel = DateLab(page: page, strategies: choices.strategies)
  }

  func listFindings() {
    guard let findings = page.findings, !findings.verdict.occurrences.isEmpty else {
      return say("There are no findings.")
    }
    var firsts: [Int32: Int] = [:]
    for (index, occurrence) in findings.all.enumerated() where firsts[occurrence.cause] == nil {
      firsts[occurrence.cause] = index
    }
    var seen = [Bool](repeating: false, count: findings.verdict.causes.count)
    var rows: [(severity: Int, item: Picker.Item)] = []
    for occurrence in findings.verdict.occurrences where !seen[Int(occurrence.cause)] {
      seen[Int(occurrence.cause)] = true
      let cause = findings.verdict.cause(of: occurrence)
      let label =
        "\(Theme.mark(cause.kind.severity)) \(cause.kind.rawValue): \(findings.verdict.message(of: occurrence, in: findings.report.document))"
      var item = Picker.Item(
        label, detail: Line(cause.repetition.map { String($0.dropFirst("the same in ".count)) } ?? "", Theme.faint)
      ) { [unowned self] in
        page.isUntouched = false
        if let first = firsts[occurrence.cause] {
          page.go(toFinding: first)
        } else if let node = occurrence.node {
          page.go(to: Row(node: node))
        }
      }
      item.style = Theme.style(cause.kind.severity)
      rows.append((Finding.Severity.allCases.firstIndex(of: cause.kind.severity) ?? 0, item))
    }
    let picker = Picker(
      title: "Findings, one row for each cause", items: rows.sorted { $0.severity < $1.severity }.map(\.item))
    picker.onRefresh = { [unowned self] in
      // The rows point into findings that are gone.
      if page.findings?.all.count != findings.all.count || page.findings?.report.document !== findings.report.document {
        panel = nil
      }
    }
    panel = picker
  }
}

extension String {
  var lines: [String] { split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map(String.init) }
}
