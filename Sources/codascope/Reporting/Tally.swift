import CodascopeBasics
import DecodingDiagnostics

/// The counts of a run.
struct Tally {
  var unread: Int = 0
  private var passed: Int = 0
  private var failed: Int = 0
  private var undecided: Int = 0
  private var errors: Int = 0
  private var warnings: Int = 0

  mutating func add(_ result: CheckResult) {
    let table = result.report.table
    if !result.check.expectsFailure {
      errors += table.count(of: .error)
      warnings += table.count(of: .warning)
    }
    if table.verdict == .undecided {
      undecided += 1
    } else if result.passes {
      passed += 1
    } else {
      failed += 1
    }
  }

  var fileCount: Int { passed + failed + unread + undecided }
  var status: Status {
    if unread + undecided > 0 { return .couldNotRun }
    return failed > 0 ? .errorsFound : .clean
  }

  var summary: String {
    "\(String(counting: fileCount, "file")): \(passed.grouped) passed, \(failed.grouped) failed"
      + (undecided > 0 ? ", \(undecided.grouped) undecided" : "")
      + (unread > 0 ? ", \(unread.grouped) could not be checked" : "")
      + " (\(String(counting: errors, "error")), \(String(counting: warnings, "warning")))"
  }
}
