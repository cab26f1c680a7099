import CNCurses
import CodascopeBasics

/// How many cells text takes, by the same table that ncurses uses.
package enum Cells {
  package static let isUTF8: Bool = {
    setlocale(LC_CTYPE, "")
    return String(cString: locale_encoding()).uppercased().filter { $0 != "-" } == "UTF8"
  }()

  private static let plainGlyphs: [Unicode.Scalar: String] = [
    "▾": "v", "▸": ">", "┃": "|", "│": "|", "✗": "X", "✓": "*", "╰": "`", "─": "-", "‹": "<", "›": ">", "…": "~",
    "•": "*", "→": ">",
    "█": "#", "·": ".", "▌": ">",
  ]

  static func width(of scalar: Unicode.Scalar) -> Int {
    scalar.isASCII ? 1 : max(0, Int(wcwidth(wchar_t(scalar.value))))
  }
  static func width(of text: String) -> Int { text.unicodeScalars.reduce(0) { $0 + width(of: $1) } }

  static func displayable(_ text: String) -> String {
    guard text.utf8.contains(where: { $0 < .space || $0 >= 0x7F }) else { return text }
    var result = ""
    var marks = 0
    for scalar in text.unicodeScalars {
      if let escape = scalar.printableEscape {
        result += escape
      } else if scalar.isASCII {
        result.unicodeScalars.append(scalar)
      } else if !isUTF8 || wcwidth(wchar_t(scalar.value)) < 0 {
        result += plainGlyphs[scalar] ?? scalar.hexEscape
      } else if scalar == "\u{200D}" || scalar == "\u{FE0F}" || scalar.properties.isEmojiModifier {
        // Terminals disagree on the width of joined emoji, so the parts are shown.
        continue
      } else if width(of: scalar) == 0 {
        // A cell holds a few marks, and a mark needs a cell to sit on.
        marks += 1
        if marks <= 3, !result.isEmpty { result.unicodeScalars.append(scalar) } else { result += scalar.hexEscape }
        continue
      } else {
        result.unicodeScalars.append(scalar)
      }
      marks = 0
    }
    return result
  }
}
