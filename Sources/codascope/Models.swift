import CodascopeBasics
import DecodingDiagnostics
import SwiftSources
import Workspace

extension Command {
  static func listModels(_ invocation: Invocation) throws -> Status {
    var sources = invocation.choices.sources
    sources.paths += invocation.operands
    guard !sources.paths.isEmpty else { throw UserFacingError("models needs --source PATH") }
    let index = try Console.makeSession().index(sources)
    for note in index.notes { Console.printError(note) }
    guard invocation.isJSON else {
      if index.models.isEmpty { Console.printError("there are no Decodable types in the sources") }
      return Console.print(
        Help.columns(index.models.map { [$0.signature.printable, "\($0.file):\($0.line)".printable] }, indent: ""))
    }
    let entries = index.models.map {
      JSONReport.object([
        ("name", $0.name.jsonQuoted),
        ("genericParameters", $0.genericParameters.isEmpty ? nil : JSONReport.array(of: $0.genericParameters)),
        ("file", $0.file.jsonQuoted), ("line", "\($0.line)"),
      ])
    }
    return Console.print(JSONReport.listing("models", of: entries))
  }
}
