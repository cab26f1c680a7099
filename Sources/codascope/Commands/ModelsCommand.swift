import CodascopeBasics
import DecodingDiagnostics
import SwiftSources
import Workspace

enum ModelsCommand {
  static let command: Command = Command(
    name: "models", operands: "[PATH…]", help: "list the Decodable types", options: OptionGroup.sources + ["--format"],
    run: run)

  private static func run(_ invocation: Invocation) throws -> Status {
    var sources = invocation.choices(usingProject: invocation.operands.isEmpty).sources
    sources.paths += invocation.operands
    guard !sources.paths.isEmpty else { throw UserFacingError("outside a Swift project, models needs --source PATH") }
    let index = try Console.makeSession().index(sources)
    let models = index.listing.models
    for note in index.notes { Console.printError(note) }
    guard invocation.format == .json else {
      if models.isEmpty { Console.printError("there are no Decodable types in the sources") }
      return Console.print(
        Help.columns(models.map { [$0.signature.printable, "\($0.file):\($0.line)".printable] }, indent: ""))
    }
    let entries = models.map {
      JSONReport.object([
        ("name", $0.name.jsonQuoted),
        ("genericParameters", $0.genericParameters.isEmpty ? nil : JSONReport.array(of: $0.genericParameters)),
        ("file", $0.file.jsonQuoted), ("line", "\($0.line)"),
      ])
    }
    return Console.print(JSONReport.listing("models", of: entries))
  }
}
