import DecodingDiagnostics
import JSONDocument
import SwiftSources
import Workspace

extension Command {
  static func infer(_ invocation: Invocation) throws -> Status {
    let (name, document) = try invocation.onlyDocument(for: "infer")
    let report = try Console.makeSession().report(
      document, named: name, invocation.choices.withoutModel, keepsReadings: false)
    guard document.faults.isEmpty, let top = document.node(atPointer: invocation.choices.pointer) else {
      Console.printError(
        document.faults.isEmpty
          ? "infer cannot combine --at with JSON Lines"
          : "there is no model for broken JSON\n" + TextReport(report).text.dropLast())
      return document.faults.isEmpty ? .couldNotRun : .errorsFound
    }
    return Console.print(ModelInference.swift(for: document, at: top, rootName: invocation.rootName))
  }
}
