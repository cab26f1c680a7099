import CodascopeBasics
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
    picker.select(picker.items.firstIndex(where: \.isChosen) ?? 0)
  }

  private func choose(model: String?, sources: [String]? = nil, and edit: (inout Choices) -> Void = { _ in }) {
    page.isUntouched = page.findings?.report.model == nil
    change {
      $0.sources.paths = sources ?? $0.sources.paths
      ($0.model, $0.printedError, $0.savedReport) = (model, nil, nil)
      edit(&$0)
    }
  }

  /// Those whose keys are most like the document's come first.
  private var modelsByFit: [ModelDeclaration] {
    let models = sources?.models ?? []
    guard page.document.faults.isEmpty else { return models }
    let likely = ModelCandidate.likeliest(in: page.document, among: models, under: choices.pointer)
      .filter { $0.pointer == choices.pointer }.map(\.model)
    return likely.compactMap { name in models.first { $0.name == name } } + models.filter { !likely.contains($0.name) }
  }

  private func modelItems(for picker: Picker) -> [Picker.Item] {
    let top = page.document.node(atPointer: choices.pointer)
    let isArray = !page.document.dialect.isLines && top.map { page.document.kind(of: $0) == .array } == true
    var items = modelsByFit.flatMap { model -> [Picker.Item] in
      let place = Line("\(model.file.lastPathPart):\(model.line)", Theme.faint)
      guard model.genericParameters.isEmpty else {
        return [
          Picker.Item(model.signature, detail: place) { [unowned self] in
            picker.query = model.name + "<"
            panel = picker
          }
        ]
      }
      return ((isArray ? ["[\(model.name)]"] : []) + [model.name]).map { name in
        Picker.Item(name, detail: place, isChosen: name == choices.model) { [unowned self] in choose(model: name) }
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
        throw UserFacingError("there is no model for broken JSON")
      }
      let swift = ModelInference.swift(for: document, at: top, rootName: "Root")
      let path = try TemporaryFolders.make() + "/Inferred.swift"
      try Data(swift.utf8).write(to: URL(fileURLWithPath: path))
      return (swift, path)
    } then: { [unowned self] swift, path in
      choose(model: "Root", sources: [path]) {
        ($0.strategies.keys, $0.strategies.dates, $0.decoder, $0.configuration) = (nil, nil, nil, nil)
      }
      panel = Pager(
        title: "The inferred model, kept only until you quit", lines: swift.lines.map { Line($0) }, copyable: swift)
    }
  }
}
