import Foundation
import Terminal

/// A list that typing filters.
final class Picker: Panel {
  struct Item {
    let label: String
    let detail: Line
    let isChosen: Bool
    var style: Style = Style()
    let choose: () -> Void

    init(_ label: String, detail: Line = Line(), isChosen: Bool = false, choose: @escaping () -> Void) {
      (self.label, self.detail, self.isChosen, self.choose) = (label, detail, isChosen, choose)
    }
  }

  var items: [Item] {
    didSet {
      let selected = keepsSelection && selection < shown.count ? shown[selection].label : nil
      filter()
      select(shown.firstIndex { $0.label == selected } ?? selection)
    }
  }
  /// Rows made from what is typed. They follow the matches.
  var itemsForQuery: (String) -> [Item] = { _ in [] }
  /// Whether the selection follows its row when the items change.
  var keepsSelection: Bool = false
  var staysOpen: Bool = false
  var onRefresh: () -> Void = {}
  var onCancel: () -> Void = {}

  private let title: String
  private var field: TextField = TextField()
  private var shown: [Item]
  private var selection: Int = 0
  private var top: Int = 0
  private var height: Int = 1

  init(title: String, items: [Item]) {
    self.title = title
    self.items = items
    shown = items
  }

  var query: String {
    get { field.text }
    set {
      field = TextField(newValue)
      filter()
    }
  }

  func select(_ index: Int) { selection = max(0, min(index, shown.count - 1)) }
  func findingsChanged(in app: App) { onRefresh() }

  /// Every typed word must be in the label. An exact name comes first, or the list of it if that is offered.
  private func filter() {
    let (query, words) = (query.lowercased(), query.lowercased().split(separator: " "))
    let matches = words.isEmpty ? items : items.filter { item in words.allSatisfy(item.label.lowercased().contains) }
    func isExact(_ item: Item) -> Bool { [query, "[\(query)]"].contains(item.label.lowercased()) }
    shown = matches.filter(isExact) + matches.filter { !isExact($0) }
    shown += itemsForQuery(self.query).filter { extra in !matches.contains { $0.label == extra.label } }
    select(selection)
  }

  func handle(_ event: Event, in app: App) {
    switch event {
    case .key(.escape), .key(.tab):
      app.panel = nil
      onCancel()
    case .key(.enter): choose(selection, in: app)
    case .click(let row, _):
      if case let line = row - (app.size.rows - 1 - height), (0..<height).contains(line) { choose(top + line, in: app) }
    case .key(.down), .key(.control("n")): select(selection + 1)
    case .key(.up), .key(.control("p")): select(selection - 1)
    case .key(.pageDown): select(selection + height)
    case .key(.pageUp): select(selection - height)
    case .wheel(let rows): select(selection + rows)
    default:
      guard case let before = query, field.handle(event), query != before else { return }
      selection = 0
      filter()
    }
  }

  private func choose(_ index: Int, in app: App) {
    guard shown.indices.contains(index) else { return }
    if !staysOpen { app.panel = nil }
    shown[index].choose()
  }

  func lines(rows: Int, columns: Int, in app: App) -> [Line] {
    // It leaves some of the tree in view, where there is room, to show what a choice does.
    let room = app.hasDocument && rows > 14 ? rows * 2 / 3 : rows
    height = max(1, min(room - 2, max(items.count, shown.count)))
    top = max(0, min(max(top, selection - height + 1), selection, shown.count - height))
    let visible = shown.dropFirst(top).prefix(height)
    let details = visible.map(\.detail.width).max() ?? 0
    let labels = min((visible.map { Line($0.label).width }.max() ?? 0) + 5, max(columns / 2, columns - details - 1))
    let list = visible.indices.map { index -> Line in
      let item = shown[index]
      let label =
        Line(index == selection ? "▌" : " ") + Line(item.isChosen ? "• " : "  ")
        + Line(item.label, index == selection ? item.style.reversed : item.style)
      return item.detail.width == 0 || columns < 40
        ? label : label.clipped(to: labels - 1).fitted(to: labels) + item.detail
    }
    let hints = Line(
      columns < 60 ? "" : "\(shown.isEmpty ? 0 : selection + 1) of \(shown.count)   Up Down Enter Esc ", Theme.faint)
    return [titleBar(title, columns: columns)] + list + Array(repeating: Line(), count: height - list.count)
      + [
        (Line(" filter: ", Theme.faint) + field.line(width: max(2, columns - 10 - hints.width))).justified(
          with: hints, width: columns)
      ]
  }
}
