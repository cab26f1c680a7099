import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument
import SwiftSources
import Terminal
import Workspace

/// Every colour has a mark or a word beside it, so none carries meaning alone.
enum Theme {
  static let key: Style = Style(.blue)
  static let type: Style = Style(.cyan)
  static let faint: Style = Style().dim
  static let heading: Style = Style().bold
  static let error: Style = Style(.red)
  static let warning: Style = Style(.amber)
  static let success: Style = Style(.green)

  static func style(_ kind: Kind) -> Style {
    switch kind {
    case .string: Style(.green)
    case .number: Style(.magenta)
    case .true, .false, .null: Style(.amber)
    case .invalid: error
    case .array, .object: Style()
    }
  }

  static func style(_ severity: Finding.Severity) -> Style {
    switch severity {
    case .error: error
    case .warning: warning
    case .note: faint
    }
  }
  static func mark(_ severity: Finding.Severity) -> String {
    switch severity {
    case .error: "✗"
    case .warning: "!"
    case .note: "·"
    }
  }

  static func rule(_ columns: Int) -> Line { Line(String(repeating: "─", count: max(0, columns)), faint) }

  static func titleBar(_ title: String, columns: Int) -> Line {
    let start = (Line("─ ", faint) + Line(title, heading) + Line(" ")).clipped(to: columns)
    return start + rule(columns - start.width)
  }

  /// Keys with what they do, as many as fit.
  static func hints(_ hints: [(key: String, meaning: String)], columns: Int) -> Line {
    let gap = columns < 90 ? "  " : "   "
    return hints.reduce(Line()) { line, hint in
      let longer = line + Line("\(line.width == 0 ? " " : gap)\(hint.key) ", heading) + Line(hint.meaning, faint)
      return longer.width > columns ? line : longer
    }
  }

  static func lines(ofSwift source: String) -> [Line] { SwiftToken.lines(of: source).map(line(of:)) }

  static func line(of tokens: [SwiftToken]) -> Line {
    tokens.reduce(into: Line()) { $0.add($1.text.replacingOccurrences(of: "\t", with: "  "), style($1.kind)) }
  }

  private static func style(_ kind: SwiftToken.Kind) -> Style {
    switch kind {
    case .plain: Style()
    case .keyword: Style(.magenta)
    case .type: type
    case .string: Style(.green)
    case .number: Style(.amber)
    case .comment: faint
    }
  }

  /// A line of broken JSON, with at most `lead` characters before the fault, and a caret under that.
  static func lines(of excerpt: Excerpt, indent: Int, lead: Int, style: Style) -> [Line] {
    let before = Line(String(repeating: " ", count: indent) + excerpt.before.suffix(lead))
    return [
      before + Line(excerpt.span, style.reversed) + Line(excerpt.after),
      Line(String(repeating: " ", count: before.width) + "^", style.bold),
    ]
  }

  static func counts(of table: FindingTable) -> Line {
    table.verdict == .undecided ? undecided : counts(table.count(of: .error), table.count(of: .warning))
  }

  static func counts(of suggestion: Recommendation) -> Line {
    suggestion.isUndecided ? undecided : counts(suggestion.errors, suggestion.warnings)
  }

  private static var undecided: Line { Line("? undecided", warning.bold) }

  static func counts(_ errors: Int, _ warnings: Int) -> Line {
    (errors > 0 ? Line(String(counting: errors, "error"), error.bold) : Line("✓ 0 errors", success))
      + Line(warnings > 0 ? "  " + String(counting: warnings, "warning") : "", warning)
  }
}
