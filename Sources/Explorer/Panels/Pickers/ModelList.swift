import CodascopeBasics
import JSONDocument
import Lessons
import SwiftSources
import Terminal
import Workspace

/// The types that the document can be decoded as.
final class ModelList: PickerSource {
  private let session: DocumentSession
  private let services: Services
  /// The likeliest first; nil until a job has found them.
  private var candidates: [ModelCandidate]?

  init(session: DocumentSession, services: Services) {
    self.session = session
    self.services = services
  }

  var title: String { "Model: type to filter, or type an expression such as [User] or Page<Song>" }
  private var presenter: Presenter { services.presenter }
  private var chooser: ModelChooser { ModelChooser(session: session, services: services) }

  func loadItems() -> [PickerItem] {
    let choices = session.choices
    let document = session.page.document
    let top = document.node(atPointer: choices.pointer)
    let isArray = !document.dialect.isLines && top.map { document.kind(of: $0) == .array } == true
    findCandidates()
    let declared = (session.sources?.quickListing?.models ?? []).flatMap { self.items(for: $0, isArray: isArray) }
    let likely = (candidates ?? []).map { candidate in
      item(for: candidate, place: declared.first { $0.label == candidate.model }?.detail)
    }
    var items = likely + declared.filter { item in !likely.contains { $0.label == item.label } }
    if !choices.sources.paths.isEmpty, session.sources?.quickListing == nil,
      services.jobs.isBusy(.report) || services.jobs.isBusy(.discovery)
    {
      items.append(PickerItem("Reading the sources…") { [self] in presenter.show(Picker(self, presenter: presenter)) })
    }
    items.append(PickerItem("Add a Swift file, folder or project…", choose: askForSource))
    for sample in services.lessons.samples where choices.sources.paths.isEmpty {
      let item = PickerItem(sample.manifest.model, detail: Line("the \(sample.name) sample", Theme.faint)) {
        [chooser] in
        chooser.choose(sample.manifest.model) { $0.sources.paths = [sample.modelPath] }
      }
      items.append(item)
    }
    items.append(PickerItem("Infer a model from this document", choose: chooser.infer))
    return items + (choices.model == nil ? [] : [PickerItem("No model") { self.chooser.choose(nil) }])
  }

  func items(forQuery query: String) -> [PickerItem] {
    query.isEmpty ? [] : [PickerItem(query, detail: Line("as typed", Theme.faint)) { self.chooser.choose(query) }]
  }

  func stop() { services.jobs.cancel([.discovery]) }

  private func findCandidates() {
    guard candidates == nil, session.sources != nil, !services.jobs.isBusy(.discovery),
      let snapshot = session.page.snapshot()
    else { return }
    services.jobs.submit(.discovery) { [choices = session.choices, name = session.page.name] service in
      let all = try service.finder(choices.sources).candidates(
        for: snapshot.document, named: name, under: choices.pointer, limit: 12)
      return all.filter { $0.pointer == choices.pointer }
    } then: { [self] result in
      candidates = (try? result.get()) ?? []
      presenter.panel?.refresh()
    }
  }

  /// It comes with the decoder that the project uses for it, unless the user has chosen strategies.
  private func item(for candidate: ModelCandidate, place: Line?) -> PickerItem {
    let known = candidate.decoders.compactMap(\.self)
    let isCertain = candidate.standing == .rootWithOwnDecoder || known.count == 1
    let decoder = isCertain && session.choices.strategies.options.isEmpty ? candidate.decoders[0] : nil
    let detail = decoder.map { Line("with \($0)", Theme.faint) } ?? place ?? Line()
    return PickerItem(candidate.model, detail: detail, isCurrent: candidate.model == session.choices.model) {
      [chooser] in
      chooser.choose(candidate.model) { $0.decoder = decoder ?? $0.decoder }
    }
  }

  private func items(for model: ModelDeclaration, isArray: Bool) -> [PickerItem] {
    let place = Line("\(model.file.lastPathPart):\(model.line)", Theme.faint)
    guard model.genericParameters.isEmpty else {
      let item = PickerItem(model.signature, detail: place) { [self] in
        presenter.show(Picker(self, query: model.name + "<", presenter: presenter))
      }
      return [item]
    }
    return ((isArray ? ["[\(model.name)]"] : []) + [model.name]).map { name in
      PickerItem(name, detail: place, isCurrent: name == session.choices.model) { self.chooser.choose(name) }
    }
  }

  private func askForSource() {
    let question = PlainQuestion(label: "Swift source: ", complete: services.files.completions(ofPath:)) {
      [self] typed in
      guard services.files.exists(typed.expandingHome) else { return presenter.warn("There is no \(typed)") }
      session.change { $0.sources.paths.append(typed.expandingHome) }
      candidates = nil
      presenter.show(Picker(self, presenter: presenter))
    }
    presenter.show(Prompt(question, presenter: presenter))
  }
}
