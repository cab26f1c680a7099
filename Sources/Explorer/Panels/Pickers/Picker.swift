import Foundation
import Terminal

/// A list that typing filters. In every one, Enter closes it and chooses, and Esc closes it and changes nothing.
final class Picker: Panel {
  private let source: any PickerSource
  private unowned let presenter: Presenter
  private var field: TextField
  private var items: [PickerItem]
  private var shown: [PickerItem] = []
  private var selection: Int = 0
  /// Until the user moves or types, the selection is the source's to set.
  private var isUntouched: Bool = true
  private var top: Int = 0
  private var height: Int = 1

  init(_ source: any PickerSource, query: String = "", presenter: Presenter) {
    self.source = source
    self.presenter = presenter
    field = TextField(query)
    items = []
    refresh()
  }

  func refresh() {
    // Requests may have the same label, so the place counts first.
    let selected = shown.dropFirst(selection).first?.label
    items = source.loadItems()
    filter()
    if isUntouched {
      select(source.firstSelection(among: shown) ?? 0)
    } else if shown.dropFirst(selection).first?.label != selected {
      select(shown.firstIndex { $0.label == selected } ?? selection)
    } else {
      select(selection)
    }
  }

  private func select(_ index: Int) { selection = max(0, min(index, shown.count - 1)) }

  /// Every typed word must be in the label. An exact name comes first, or the list of it if that is offered.
  private func filter() {
    let wantsFailures = field.text.hasPrefix("!")
    let items = wantsFailures ? items.filter(\.isFailure) : items
    let query = field.text.dropFirst(wantsFailures ? 1 : 0).lowercased()
    let words = query.split(separator: " ")
    let matches = words.isEmpty ? items : items.filter { item in words.allSatisfy(item.label.lowercased().contains) }
    func isExact(_ item: PickerItem) -> Bool { [query, "[\(query)]"].contains(item.label.lowercased()) }
    shown = words.isEmpty ? matches : matches.filter(isExact) + matches.filter { !isExact($0) }
    shown += source.items(forQuery: field.text).filter { extra in !matches.contains { $0.label == extra.label } }
  }

  func handle(_ event: Event) -> Action? {
    isUntouched = false
    switch event {
    case .key(.escape): close()
    case .key(.enter): choose(selection)
    case .click(let row, _): if (1...height).contains(row) { choose(top + row - 1) }
    case .key(.down), .key(.control("n")): select(selection + 1)
    case .key(.up), .key(.control("p")): select(selection - 1)
    case .key(.pageDown): select(selection + height)
    case .key(.pageUp): select(selection - height)
    case .wheel(let rows): select(selection + rows)
    case .key(.tab):
      let completion = source.completions(of: field.text).commonStart ?? shown.dropFirst(selection).first?.label
      field.replace(with: completion ?? field.text)
      filterAgain()
    default: if field.handle(event) { filterAgain() }
    }
    return nil
  }

  private func filterAgain() {
    selection = 0
    filter()
  }

  private func close() {
    source.stop()
    presenter.closePanel()
  }

  private func choose(_ index: Int) {
    guard shown.indices.contains(index) else { return }
    close()
    shown[index].choose()
  }

  func fit(to size: Size) {
    // It leaves some of the tree in view, where there is room.
    let room = size.rows > 14 ? size.rows * 2 / 3 : size.rows
    height = max(1, source.wantsAllRoom ? size.rows - 2 : min(room - 2, max(items.count, shown.count)))
    top = max(0, min(max(top, selection - height + 1), selection, shown.count - height))
  }

  func view(columns: Int) -> PanelView {
    let visible = shown.dropFirst(top).prefix(height)
    let detailWidth = min(visible.map(\.detail.width).max() ?? 0, columns)
    let labelWidth = min(
      (visible.map { Line($0.label).width }.max() ?? 0) + 5, max(columns * 2 / 5, columns - detailWidth - 1))
    let list = visible.indices.map { index -> Line in
      let item = shown[index]
      let label =
        Line(index == selection ? "▌" : " ") + (item.mark ?? Line(item.isCurrent ? "• " : "  "))
        + Line(item.label, index == selection ? Style().reversed : Style())
      let hasDetail = item.detail.width > 0 && columns >= 40
      return hasDetail ? label.clipped(to: labelWidth - 1).fitted(to: labelWidth) + item.detail : label
    }
    let place = "\(shown.isEmpty ? 0 : selection + 1) of \(shown.count)   Enter chooses   Esc closes "
    let footer = field.line(after: Line(" filter: ", Theme.faint), note: columns < 60 ? "" : place, columns: columns)
    return PanelView(
      lines: [Theme.titleBar(source.title, columns: columns)] + list.padded(to: height), footer: footer, takesText: true
    )
  }
}
