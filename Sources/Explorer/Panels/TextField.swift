import Terminal

/// One line of typed text, with the usual editing keys.
struct TextField {
  private var characters: [Character]
  private var caret: Int

  init(_ text: String = "") { (characters, caret) = (Array(text), text.count) }

  var text: String { String(characters) }

  /// False if the event is not an edit.
  mutating func handle(_ event: Event) -> Bool {
    switch event {
    case .key(.character(let character)): insert(String(character))
    case .paste(let text): insert(text.lines.joined(separator: " "))
    case .key(.backspace): delete(from: max(0, caret - 1))
    case .key(.delete): if caret < characters.count { characters.remove(at: caret) }
    case .key(.control("u")): delete(from: 0)
    case .key(.control("w")):
      delete(from: characters[..<caret].dropLast().lastIndex { " /".contains($0) }.map { $0 + 1 } ?? 0)
    case .key(.left): caret = max(0, caret - 1)
    case .key(.right): caret = min(characters.count, caret + 1)
    case .key(.home), .key(.control("a")): caret = 0
    case .key(.end), .key(.control("e")): caret = characters.count
    default: return false
    }
    return true
  }

  private mutating func insert(_ text: String) {
    characters.insert(contentsOf: text, at: caret)
    caret += text.count
  }

  private mutating func delete(from start: Int) {
    characters.removeSubrange(start..<caret)
    caret = start
  }

  /// Scrolled so that the caret shows.
  func line(width: Int) -> Line {
    var before = characters[..<caret].suffix(max(0, width - 2))
    while Line(String(before)).width > max(0, width - 2) { before = before.dropFirst() }
    let after = characters[caret...].prefix(width + 1)
    return
      (Line(String(before)) + Line(after.first.map(String.init) ?? " ", Style().reversed)
      + Line(String(after.dropFirst()))).clipped(to: width)
  }
}
