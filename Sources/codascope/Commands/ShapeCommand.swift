import CodascopeBasics
import DecodingDiagnostics
import Shapes
import Workspace

enum ShapeCommand {
  static let command: Command = Command(
    name: "shape", operands: "FILE…", help: "print one row for each path, over all elements and files",
    options: OptionGroup.decoding + ["--format"], run: run)

  private static func run(_ invocation: Invocation) throws -> Status {
    let choices = try invocation.choicesWithOptionalModel()
    let report = try ShapeReport(of: Input.all(at: invocation.files(), choices), choices, using: Console.makeSession())
    let rows = ShapeRow.all(in: report.shape)
    if !report.documents.isEmpty {
      Console.print(invocation.format == .json ? json(of: rows, in: report) : text(of: rows, in: report))
    }
    for reason in report.skipped { Console.printError(reason) }
    return report.skipped.isEmpty ? .clean : .couldNotRun
  }

  private static func text(of rows: [ShapeRow], in report: ShapeReport) -> String {
    let hasModel = rows.contains { $0.shape.use.type != nil }
    let cells = rows.map { row in
      let reader = report.reader(of: row)
      let model = [reader.isEmpty ? nil : reader, report.remark(on: row)].compactMap(\.self).joined(separator: ", ")
      let texts = [row.name, row.bar, row.kindsText] + (hasModel ? [model] : []) + [row.valuesText]
      return texts.map(\.printable)
    }
    let remarks = report.remarks(on: rows) + [String(counting: report.documents.count, "document")]
    return Help.columns(cells, indent: "") + "\n" + remarks.map { $0.printable + "\n" }.joined()
  }

  private static func json(of rows: [ShapeRow], in report: ShapeReport) -> String {
    let paths = rows.map { row in
      let shape = row.variantCount == nil ? row.shape : nil
      let list = { (texts: [String]?) in texts.flatMap { $0.isEmpty ? nil : JSONReport.array(of: $0) } }
      return JSONReport.object([
        ("path", "\(row.path)".jsonQuoted), ("of", "\(row.places)"), ("absent", "\(row.absentCount)"),
        ("kinds", JSONReport.object(row.kinds.map { ("\($0.kind)", "\($0.count)") })),
        ("dateForms", list(shape?.strings.dateForms)),
        ("property", shape.flatMap { report.property(for: $0.use) }?.jsonQuoted), ("type", shape?.use.type?.jsonQuoted),
        ("unknownCases", list(shape?.use.unknownCases)), ("unread", shape?.use.isUnread == true ? "true" : nil),
      ])
    }
    let (neverSet, alwaysSet) = report.extremes(in: rows)
    let fields = [
      ("documents", "\(report.documents.count)"), ("neverSet", JSONReport.array(of: neverSet)),
      ("alwaysSet", JSONReport.array(of: alwaysSet)),
    ]
    return JSONReport.listing("paths", of: paths, after: fields)
  }
}
