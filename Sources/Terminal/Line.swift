/// One row of the screen. Text enters only through `add`, which makes it harmless and measures it, so no
/// other code can send a control character to the terminal or miscount a cell.
package struct Line: Equatable, Sendable {
  package struct Span: Equatable, Sendable {
    package var text: String
    package var style: Style
  }

  package private(set) var spans: [Span] = []
  /// In cells.
  package private(set) var width: Int = 0

  package init(_ text: String = "", _ style: Style = Style()) { add(text, style) }

  package var text: String { spans.map(\.text).joined() }

  package mutating func add(_ text: String, _ style: Style = Style()) {
    guard !text.isEmpty else { return }
    let shown = Cells.displayable(text)
    spans.append(Span(text: shown, style: style))
    width += Cells.width(of: shown)
  }

  package static func + (left: Line, right: Line) -> Line {
    var line = left
    line.spans += right.spans
    line.width += right.width
    return line
  }

  package static func += (left: inout Line, right: Line) { left = left + right }

  /// At most `limit` cells, ending in an ellipsis if anything was cut.
  package func clipped(to limit: Int) -> Line {
    guard width > limit else { return self }
    guard limit > 0 else { return Line() }
    let head = split(at: limit - 1).head
    return head + Line("…", head.spans.last?.style ?? Style())
  }

  /// Exactly `width` cells.
  package func fitted(to width: Int) -> Line {
    let line = clipped(to: width)
    return line + Line(String(repeating: " ", count: max(0, width - line.width)))
  }

  /// With `right` at the right edge. If both do not fit, this one gives way.
  package func justified(with right: Line, width: Int) -> Line {
    right.width == 0
      ? clipped(to: width)
      : (clipped(to: width - right.width - 1).fitted(to: width - right.width) + right).clipped(to: width)
  }

  package func dropping(cells: Int) -> Line { split(at: cells).tail }

  package func restyled(_ change: (Style) -> Style) -> Line {
    var line = self
    for index in spans.indices { line.spans[index].style = change(spans[index].style) }
    return line
  }

  /// Broken at spaces where it can be, into at most `most` lines; later ones start with `indent` spaces.
  package func wrapped(to width: Int, indent: Int = 0, most: Int = .max) -> [Line] {
    let indent = min(indent, width / 2)
    var lines = [Line]()
    var rest = self
    while rest.width > width, lines.count + 1 < most, width - indent >= 2 {
      let fitting = rest.split(at: width).head.text
      let atSpace = fitting.lastIndex(of: " ").map { Cells.width(of: String(fitting[...$0])) } ?? 0
      let (head, tail) = rest.split(at: atSpace > (width + indent) / 2 ? atSpace : width)
      lines.append(head)
      rest = Line(String(repeating: " ", count: indent)) + tail
    }
    return lines + [rest.clipped(to: width)]
  }

  /// The one place where text is cut. A wide character or a mark is never parted from its cell.
  private func split(at column: Int) -> (head: Line, tail: Line) {
    var head = Line()
    var tail = Line()
    var isFull = false
    for span in spans {
      let scalars = span.text.unicodeScalars
      var cut = scalars.startIndex
      while !isFull, cut < scalars.endIndex {
        let cells = Cells.width(of: scalars[cut])
        isFull = head.width + cells > column
        if !isFull {
          head.width = head.width + cells
          cut = scalars.index(after: cut)
        }
      }
      if cut > scalars.startIndex { head.spans.append(Span(text: String(scalars[..<cut]), style: span.style)) }
      if cut < scalars.endIndex { tail.spans.append(Span(text: String(scalars[cut...]), style: span.style)) }
    }
    tail.width = width - head.width
    return (head, tail)
  }
}
