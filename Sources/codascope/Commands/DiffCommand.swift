import CodascopeBasics
import DecodingDiagnostics
import Shapes
import Workspace

enum DiffCommand {
  static let command: Command = Command(
    name: "diff", operands: "OLD NEW",
    help: "print the changes of shape between two files or folders, and their effect on the model",
    options: OptionGroup.decoding + ["--format"], run: run)

  private struct Entry {
    /// Set where two folders are compared file by file.
    let file: String?
    let change: ShapeChange
    let property: String?
    let effect: String?
  }

  private static func run(_ invocation: Invocation) throws -> Status {
    guard invocation.operands.count == 2 else {
      throw UserFacingError("diff takes two files or folders: the old and the new")
    }
    let choices = try invocation.choicesWithOptionalModel()
    let session = try Console.makeSession()
    let report = { (paths: [String]) in
      let report = try ShapeReport(of: Input.all(at: paths, choices), choices, using: session)
      guard report.skipped.isEmpty else { throw UserFacingError(report.skipped.joined(separator: "\n")) }
      return report
    }
    let sides = try invocation.operands.map { try DocumentFolders.files(in: [$0]) }
    let old = try report(sides[0])
    let names = zip(invocation.operands, sides).map { folder, paths in
      paths.map { String($0.dropFirst(folder.count).drop { $0 == "/" }) }
    }
    let common = names[0].filter(Set(names[1]).contains)
    var entries: [Entry] = []
    if choices.model == nil, sides[0].count > 1, !common.isEmpty, holdsSeveralKindsOfDocument(old.shape) {
      for name in common {
        entries += try changes(
          from: report(["\(invocation.operands[0])/\(name)"]), to: report(["\(invocation.operands[1])/\(name)"]),
          file: name)
      }
    } else {
      entries = try changes(from: old, to: report(sides[1]), file: nil)
    }
    Console.print(
      invocation.format == .json
        ? json(of: entries, hasModel: choices.model != nil) : text(of: entries, model: choices.model))
    return entries.contains { choices.model == nil || $0.change.harm != nil } ? .errorsFound : .clean
  }

  /// Merged, the change to one endpoint's response would pass for a rare key.
  private static func holdsSeveralKindsOfDocument(_ shape: Shape) -> Bool {
    guard let object = shape.object, shape.kinds.count == 1 else { return shape.kinds.count > 1 }
    return object.fields.reduce(0) { $0 + $1.count } * 3 < object.fields.count * object.count * 2
  }

  private static func changes(from old: ShapeReport, to new: ShapeReport, file: String?) -> [Entry] {
    ShapeDiff.changes(from: old.shape, to: new.shape).map {
      Entry(file: file, change: $0, property: new.property(for: $0.use), effect: new.effect(of: $0))
    }
  }

  private static func text(of entries: [Entry], model: String?) -> String {
    let lines = entries.map {
      ($0.file.map { $0 + ": " } ?? "") + $0.change.summary + ($0.effect.map { ": " + $0 } ?? "")
    }
    let harmful = entries.count { $0.effect != nil }
    let summary =
      entries.isEmpty
      ? "The shapes are the same."
      : String(counting: entries.count, "change")
        + (model.map { ", \(harmful.grouped) of them harmful to \($0)" } ?? "")
    return (lines + [summary]).map { $0.printable + "\n" }.joined()
  }

  private static func json(of entries: [Entry], hasModel: Bool) -> String {
    let objects = entries.map { entry in
      let change = entry.change
      return JSONReport.object([
        ("change", change.kind.rawValue.jsonQuoted), ("file", entry.file?.jsonQuoted),
        ("path", "\(change.path)".jsonQuoted), ("to", change.destination?.description.jsonQuoted),
        ("isGuess", change.kind == .renamed && !change.isCertain ? "true" : nil),
        ("detail", change.detail.isEmpty ? nil : change.detail.jsonQuoted),
        ("effect", hasModel ? (change.harm.map { "\($0)" } ?? "none").jsonQuoted : nil),
        ("property", entry.property?.jsonQuoted),
      ])
    }
    return JSONReport.listing("changes", of: objects)
  }
}
