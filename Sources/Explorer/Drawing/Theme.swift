import CodascopeBasics
import DecodingDiagnostics
import JSONDocument
import Terminal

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
    severity == .error ? error : severity == .warning ? warning : faint
  }
  static func mark(_ severity: Finding.Severity) -> String {
    severity == .error ? "✗" : severity == .warning ? "!" : "·"
  }

  static func counts(of table: FindingTable) -> Line {
    table.verdict == .undecided ? undecided : counts(table.count(of: .error), table.count(of: .warning))
  }

  static func counts(of suggestion: Suggestion) -> Line {
    suggestion.isUndecided ? undecided : counts(suggestion.errors, suggestion.warnings)
  }

  private static var undecided: Line { Line("? undecided", warning.bold) }

  static func counts(_ errors: Int, _ warnings: Int) -> Line {
    (errors > 0 ? Line(String(counting: errors, "error"), error.bold) : Line("✓ 0 errors", success))
      + Line(warnings > 0 ? "  " + String(counting: warnings, "warning") : "", warning)
  }
}
