import Captures
import CodascopeBasics
import JSONDocument
import Shapes
import Terminal
import Workspace

/// One row for each path, and one more for each of its rarer kinds of value. Enter goes to those values.
final class ShapeList: PickerSource {
  private let navigator: Navigator
  private let services: Services
  /// Whether it is of the page alone, where there are other files or responses.
  private let isOfPage: Bool
  private var result: Result<(report: ShapeReport, rows: [ShapeRow], remarks: [String]), any Error>?

  init(navigator: Navigator, services: Services, isOfPage: Bool = false) {
    self.navigator = navigator
    self.services = services
    self.isOfPage = isOfPage
    load()
  }

  private var session: DocumentSession { navigator.session }
  private var presenter: Presenter { services.presenter }

  /// In a HAR file: those of the open response's route, or else all.
  private var exchanges: [HTTPArchive.Exchange] {
    guard !isOfPage, session.showsBody || !session.showsDerivedPage else { return [] }
    return session.archive?.exchanges(matching: session.choices.requestPattern.map(RequestPattern.init)) ?? []
  }

  private var files: [String] {
    isOfPage || session.showsDerivedPage || session.archive != nil || !navigator.browser.hasList
      ? [] : navigator.browser.files
  }

  private func load() {
    guard let snapshot = session.page.snapshot() else {
      result = .failure(UserFacingError("the document is still being read"))
      return
    }
    let bodies =
      session.archive.map { archive in exchanges.map { Input($0, of: archive, named: "", session.choices) } } ?? []
    let inputs = bodies.isEmpty ? [Input(name: session.page.name) { snapshot.document }] : bodies
    services.jobs.submit(.request) { [choices = session.choices, paths = files, files = services.files] service in
      let report =
        try paths.isEmpty
        ? ShapeReport(of: inputs, choices, using: service)
        : ShapeReport(of: Input.all(at: paths, choices, reading: files.inputs(at:_:)), choices, using: service)
      let rows = ShapeRow.all(in: report.shape)
      return (report: report, rows: rows, remarks: report.remarks(on: rows))
    } then: { [weak self] result in
      self?.result = result
      self?.presenter.panel?.refresh()
    }
  }

  var title: String {
    "Shape" + ((try? result?.get()).map { " of " + String(counting: $0.report.documents.count, "document") } ?? "")
      + ": type to filter, or ! for what the model misses"
  }
  var wantsAllRoom: Bool { true }

  func stop() { services.jobs.cancel([.request]) }

  func loadItems() -> [PickerItem] {
    guard let result else { return [PickerItem("Reading…") {}] }
    do {
      let (report, rows, remarks) = try result.get()
      let narrower = PickerItem("Only this document…") { [navigator, services] in
        services.presenter.show(
          Picker(ShapeList(navigator: navigator, services: services, isOfPage: true), presenter: services.presenter))
      }
      let notes = (remarks + report.skipped.prefix(5)).map { text in
        var item = PickerItem(text) { [presenter] in presenter.say(text) }
        item.isFailure = true
        return item
      }
      return (report.documents.count > 1 ? [narrower] : []) + notes
        + rows.prefix(20_000).flatMap { items(for: $0, in: report) }
    } catch {
      return [PickerItem("\(error)".lines[0]) {}]
    }
  }

  private func items(for row: ShapeRow, in report: ShapeReport) -> [PickerItem] {
    let remark = report.remark(on: row)
    let reader = report.reader(of: row)
    let main = row.kinds[0]
    let texts = [
      Line(row.bar, Theme.faint), Line("\(main.kind) \(main.count.grouped)").fitted(to: 14),
      Line(remark ?? "", Theme.warning), Line(reader, Theme.type), Line(row.valuesText, Theme.faint),
    ]
    var first = PickerItem(row.name, detail: texts.filter { $0.width > 0 }.reduce(Line()) { $0 + $1 + Line("  ") }) {
      self.go(to: main.kind, of: row)
    }
    first.isFailure = remark != nil
    let rarer: [(kind: ValueKind?, count: Int)] =
      row.kinds.dropFirst().map { ($0.kind, $0.count) } + (row.absentCount > 0 ? [(nil, row.absentCount)] : [])
    return [first]
      + rarer.map { kind, count in
        PickerItem(
          "\(row.name): \(kind?.description ?? "absent")",
          detail: Line("       in \(count.grouped) of \(row.places.grouped)", Theme.warning)
        ) { self.go(to: kind, of: row) }
      }
  }

  /// They become the matches, in the first document that has any.
  private func go(to kind: ValueKind?, of row: ShapeRow) {
    let bodies =
      session.archive.map { archive in exchanges.map { ($0, Input($0, of: archive, named: "", session.choices)) } }
      ?? []
    session.request { [paths = files, files = services.files] _, document, choices -> (place: Int?, nodes: [Node]) in
      let here =
        bodies.isEmpty || choices.requestPattern != nil
        ? row.path.values(of: kind, in: document, at: choices.pointer) : []
      guard here.isEmpty else { return (nil, here) }
      for place in 0..<max(paths.count, bodies.count) {
        guard let other = try? (paths.isEmpty ? bodies[place].1 : files.inputs(at: paths[place], choices)[0]).read()
        else { continue }
        let nodes = row.path.values(of: kind, in: other, at: choices.pointer)
        if !nodes.isEmpty { return (place, nodes) }
      }
      return (nil, [])
    } then: { [self, paths = files] place, nodes in
      presenter.attempt {
        if let place { try paths.isEmpty ? session.open(bodies[place].0) : session.openWhole(paths[place]) }
        session.page.searcher.start(
          Search(listing: nodes.filter { $0.index < session.page.document.nodeCount }), jumpingBy: 0)
      }
    }
  }
}
