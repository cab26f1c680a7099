import CodascopeBasics
import DecodingDiagnostics
import JSONDocument
import Workspace

extension Command {
  static func check(_ invocation: Invocation) throws -> Status {
    let (files, choices, workbench) = (try invocation.files(), invocation.choices, try Console.makeWorkbench())
    if choices.model == nil, !choices.sources.paths.isEmpty || choices.decoder != nil {
      throw Complaint(
        "say which type to decode with --model; codascope models lists them, and codascope suggest ranks them")
    }
    var json = invocation.isJSON ? JSONReport(output: Console.write) : nil
    var tally = Tally()
    for path in files {
      let name = DocumentReader.displayName(of: path)
      var report: FileReport
      do {
        let document = try DocumentReader.read(path: path, dialect: choices.dialect(for: path))
        report = try workbench.addingFixes(
          to: workbench.report(document, named: name, choices, keepsReadings: false), choices)
      } catch let complaint as Complaint where files.count > 1 {
        // One bad file does not hide the others' findings.
        Console.complain(complaint.description.contains(name) ? complaint.description : "\(name): \(complaint)")
        tally.unread += 1
        continue
      }
      if json == nil, tally.passed + tally.failed > 0 { report.verdict.remove { $0.reason == .build } }
      tally.add(report.verdict, isStrict: invocation.isStrict)
      json?.add(report)
      if json == nil { Console.print(TextReport.text(of: report) + TextReport.summary(of: report) + "\n") }
    }
    json?.finish()
    if json == nil, files.count > 1 { Console.print(tally.summary + "\n") }
    return tally.unread > 0 ? .couldNotRun : tally.failed > 0 ? .errorsFound : .clean
  }
}

private struct Tally {
  var passed: Int = 0
  var failed: Int = 0
  var unread: Int = 0
  var errors: Int = 0
  var warnings: Int = 0

  mutating func add(_ verdict: Verdict, isStrict: Bool) {
    errors += verdict.count(of: .error)
    warnings += verdict.count(of: .warning)
    if verdict.count(of: .error) > 0 || isStrict && verdict.count(of: .warning) > 0 { failed += 1 } else { passed += 1 }
  }

  var summary: String {
    "\(String(counting: passed + failed + unread, "file")): \(passed.grouped) passed, \(failed.grouped) failed"
      + (unread > 0 ? ", \(unread.grouped) could not be checked" : "")
      + " (\(String(counting: errors, "error")), \(String(counting: warnings, "warning")))"
  }
}
