import CodascopeBasics
import DecodingDiagnostics
import JSONDocument
import SwiftSources
import Workspace

extension Command {
  static func listModels(_ invocation: Invocation) throws -> Status {
    var sources = invocation.choices.sources
    sources.paths += invocation.operands
    guard !sources.paths.isEmpty else { throw Complaint("models needs --source PATH") }
    let index = try Console.makeWorkbench().index(sources)
    for note in index.notes { Console.complain(note) }
    guard invocation.isJSON else {
      if index.models.isEmpty { Console.complain("there are no Decodable types in the sources") }
      return Console.print(
        Help.columns(index.models.map { [$0.signature.printable, "\($0.file):\($0.line)".printable] }, indent: ""))
    }
    let entries = index.models.map {
      let parameters =
        $0.genericParameters.isEmpty ? nil : "[\($0.genericParameters.map(\.jsonQuoted).joined(separator: ", "))]"
      return "\n  {"
        + JSONReport.fields([
          ("name", $0.name.jsonQuoted), ("genericParameters", parameters), ("file", $0.file.jsonQuoted),
          ("line", "\($0.line)"),
        ]) + "}"
    }
    return Console.print("{\"version\": 1, \"models\": [\(entries.joined(separator: ","))\n]}\n")
  }
}
