import DecodingDiagnostics
import Foundation
import JSONDocument
import SwiftSources
import Terminal
import Workspace

/// Each strategy and decoder, with the errors that choosing it would leave.
final class StrategyList: PickerSource {
  private struct Alternative: Sendable {
    let topic: Topic
    let name: String
    let isCurrent: Bool
    let edit: @Sendable (inout Choices) -> Void
  }

  private enum Topic: String, CaseIterable { case keys, dates, data, floats, syntax, decoder }

  private let session: DocumentSession
  private let services: Services
  /// Those that the project uses for the model; nil until a job has found them.
  private var ownDecoders: [String]?
  /// By label.
  private var counts: [String: Line] = [:]
  /// That of the findings which the counts belong to.
  private var countedReport: (document: Document, revision: Int)?

  /// What is counted in place of a large document.
  private var sample: Document?

  init(session: DocumentSession, services: Services) {
    self.session = session
    self.services = services
  }

  var title: String { "Strategies, with what each would leave" + (sample == nil ? "" : " in a sample of the document") }

  func firstSelection(among items: [PickerItem]) -> Int? { 0 }
  func stop() { services.jobs.cancel([.preview, .discovery]) }

  func loadItems() -> [PickerItem] {
    if countedReport?.document !== session.page.document || countedReport?.revision != session.revision {
      counts = [:]
      sample = nil
    }
    countedReport = (session.page.document, session.revision)
    findOwnDecoders()
    let alternatives = alternatives
    countNext(among: alternatives)
    let own = session.page.findings.map { Theme.counts(of: $0.table) }
    return Topic.allCases.flatMap { topic in
      alternatives.filter { $0.topic == topic }.map { alternative in
        let label = Self.label(topic, alternative.name)
        let count: Line? =
          if session.choices.model == nil {
            nil
          } else if alternative.isCurrent && sample == nil {
            own
          } else {
            counts[label]
          }
        return PickerItem(label, detail: count ?? Line(), isCurrent: alternative.isCurrent) { [session] in
          session.change(alternative.edit)
        }
      } + typedItems(on: topic)
    }
  }

  private func findOwnDecoders() {
    guard ownDecoders == nil, session.sources != nil, let model = session.choices.model,
      !services.jobs.isBusy(.discovery)
    else { return }
    services.jobs.submit(.discovery) { [sources = session.choices.sources] service in
      try service.index(sources).decoders(startingWithThoseFor: model)
    } then: { [self] result in
      ownDecoders = (try? result.get()) ?? []
      services.presenter.panel?.refresh()
    }
  }

  private static func label(_ topic: Topic, _ name: String) -> String {
    topic.rawValue.padding(toLength: 8, withPad: " ", startingAt: 0) + name
  }

  private var alternatives: [Alternative] {
    let choices = session.choices
    var all = alternatives(.keys, \.keys, KeyRule.allCases, name: \.rawValue)
    all += alternatives(.dates, \.dates, DateRule.builtIns.map { [$0] }) { $0.map(\.name).joined(separator: ", ") }
    all += alternatives(.data, \.data, DataRule.allCases, name: \.rawValue)
    all += alternatives(.floats, \.floats, [.throw, .usual], name: \.name)
    all += [false, true].map { flag in
      Alternative(topic: .syntax, name: flag ? "JSON5" : "JSON", isCurrent: choices.strategies.allowsJSON5 == flag) {
        $0.strategies.allowsJSON5 = flag
      }
    }
    let found = ((ownDecoders ?? []) + (session.sources?.quickListing?.decoders ?? []).map(\.expression)).withoutRepeats
    let decoders = found + [choices.decoder].compactMap(\.self).filter { !found.contains($0) }
    guard !decoders.isEmpty else { return all }
    return all
      + ([nil] + decoders).map { decoder in
        Alternative(topic: .decoder, name: decoder ?? "JSONDecoder()", isCurrent: decoder == choices.decoder) {
          $0.decoder = decoder
        }
      }
  }

  private func alternatives<Value: Equatable & Sendable>(
    _ topic: Topic, _ part: any WritableKeyPath<Strategies, Value?> & Sendable, _ values: [Value],
    name: (Value) -> String
  ) -> [Alternative] {
    let hasOwnDecoder = session.choices.decoder != nil
    let current = session.choices.strategies[keyPath: part] ?? (hasOwnDecoder ? nil : values[0])
    let all: [Value?] =
      (hasOwnDecoder ? [nil] : []) + values + [current].compactMap(\.self).filter { !values.contains($0) }
    return all.map { value in
      Alternative(topic: topic, name: value.map(name) ?? "the decoder's own", isCurrent: value == current) {
        $0.strategies[keyPath: part] = value
      }
    }
  }

  /// An app's decoder is not run until it is chosen.
  private func countNext(among alternatives: [Alternative]) {
    // In a sample the current choice is counted too, so that the counts can be compared.
    let next = alternatives.first {
      ($0.isCurrent ? sample != nil : $0.topic != .decoder) && counts[Self.label($0.topic, $0.name)] == nil
    }
    guard let next, session.page.findings?.report.model != nil, !services.jobs.isBusy(.report),
      let snapshot = session.page.snapshot()
    else { return }
    var trial = session.choices
    next.edit(&trial)
    services.jobs.submit(.preview) { [trial, known = sample] service in
      let sample = known ?? DocumentSampler.sample(of: snapshot.document, at: trial.pointer)
      let report = try service.report(sample ?? snapshot.document, named: "", trial, keepsReadings: false)
      return (counts: Theme.counts(of: report.table), sample: sample)
    } then: { [self] result in
      let counted = try? result.get()
      counts[Self.label(next.topic, next.name)] = counted?.counts ?? Line()
      sample = sample ?? counted?.sample
      services.presenter.panel?.refresh()
    }
  }

  /// The rows that ask for some text.
  private func typedItems(on topic: Topic) -> [PickerItem] {
    let strategies = session.choices.strategies
    let presenter = services.presenter
    func item(_ name: String, choose: @escaping () -> Void) -> PickerItem {
      PickerItem(Self.label(topic, name), choose: choose)
    }
    switch topic {
    case .dates:
      return [
        item("formatted: type a pattern…") { presenter.show(DateLab(for: self.session, presenter: presenter)) },
        item("time zone of patterns: \(strategies.timeZone ?? "UTC")…") {
          self.ask(for: "time-zone", \.timeZone, among: TimeZone.knownTimeZoneIdentifiers)
        },
        item("locale of patterns: \(strategies.locale ?? "en_US_POSIX")…") {
          self.ask(for: "locale", \.locale, among: Locale.availableIdentifiers)
        },
      ]
    case .floats:
      let usual = FloatRule.usual.name
      return [
        item("convertFromString: type the words…") { self.ask(for: "floats", \.floats, among: [usual], text: usual) }
      ]
    default: return []
    }
  }

  /// Takes a value as the command line would, with the same checks.
  private func ask<Value>(
    for option: String, _ part: WritableKeyPath<Strategies, Value>, among words: [String], text: String = ""
  ) {
    let presenter = services.presenter
    let complete = { (typed: String) in words.filter { $0.hasPrefix(typed) }.sorted() }
    let question = PlainQuestion(label: option + ": ", complete: complete) { [session] typed in
      presenter.attempt {
        let value = try Invocation(["--" + option, typed]).choices.strategies[keyPath: part]
        session.change { $0.strategies[keyPath: part] = value }
      }
    }
    presenter.show(Prompt(question, text: text, presenter: presenter))
  }
}
