import Foundation
import Platform
import Terminal

/// Asks for one line of text.
final class Prompt: Panel {
  var label: String
  /// Shown at the right, in place of the count of matches.
  var note: String?
  var completesPaths: Bool = false
  var onChange: (String) -> Void = { _ in }
  var onCancel: () -> Void = {}
  var onControlR: () -> Void = {}

  private var field: TextField
  private let onAccept: (String) -> Void

  init(_ label: String, text: String = "", onAccept: @escaping (String) -> Void) {
    self.label = label
    self.onAccept = onAccept
    field = TextField(text)
  }

  func handle(_ event: Event, in app: App) {
    switch event {
    case .key(.enter):
      app.panel = nil
      onAccept(field.text)
    case _ where event == .key(.escape) || event == .key(.backspace) && field.text.isEmpty:
      app.panel = nil
      onCancel()
    case .key(.control("r")):
      onControlR()
      onChange(field.text)
    case .key(.tab) where completesPaths: completePath()
    default:
      let before = field.text
      if field.handle(event), field.text != before { onChange(field.text) }
    }
  }

  private func completePath() {
    let typed = field.text
    let folder = String(typed[..<(typed.lastIndex(of: "/").map(typed.index(after:)) ?? typed.startIndex)])
    let names =
      Files.names(in: folder.isEmpty ? "." : folder.expandingHome).filter { (folder + $0).hasPrefix(typed) }
    guard let first = names.first else { return }
    let completed = folder + names.reduce(first) { $0.commonPrefix(with: $1) }
    field = TextField(
      completed + (names.count == 1 && URL(fileURLWithPath: completed.expandingHome).hasDirectoryPath ? "/" : ""))
    note = names.count > 1 ? names.prefix(4).joined(separator: "  ") : nil
  }

  func lines(rows: Int, columns: Int, in app: App) -> [Line] {
    let start = Line(" " + label, Theme.heading).clipped(to: columns * 3 / 4)
    let right = Line(note ?? (label.hasSuffix("/") ? app.searchStatus ?? "^R plain or regex" : ""), Theme.faint)
      .clipped(to: columns / 3)
    return [
      (start + field.line(width: max(2, columns - start.width - right.width - 1))).justified(
        with: right, width: columns)
    ]
  }
}
