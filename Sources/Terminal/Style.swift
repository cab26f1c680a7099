package struct Style: Equatable, Sendable {
  package enum Color: Int16, CaseIterable, Sendable {
    case plain, red, green, amber, blue, magenta, cyan
  }

  package var color: Color = .plain
  package var isBold: Bool = false
  package var isDim: Bool = false
  package var isReversed: Bool = false
  package var isUnderlined: Bool = false

  package init(_ color: Color = .plain) { self.color = color }

  package var bold: Style { setting(\.isBold) }
  package var dim: Style { setting(\.isDim) }
  package var reversed: Style { setting(\.isReversed) }
  package var underlined: Style { setting(\.isUnderlined) }

  private func setting(_ flag: WritableKeyPath<Style, Bool>) -> Style {
    var style = self
    style[keyPath: flag] = true
    return style
  }
}
