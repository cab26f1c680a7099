import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument

/// A JSON report that was written elsewhere, to be shown over its document.
package struct SavedReport: Sendable {
  /// The findings stay in the report's own text until they are placed, as there may be millions.
  private let report: Document
  private let files: [(head: FileHead, findings: Node)]

  private struct Head: Decodable {
    let version: Int
  }

  private struct FileHead: Decodable {
    let file: String
    let model: String?
    let verdict: String?
  }

  /// What a report must look like. It is decoded only to say where one does not.
  private struct Shape: Decodable {
    struct File: Decodable {
      let file: String
      let findings: [SavedFinding]
    }

    let files: [File]
  }

  package init(_ report: Document) throws(UserFacingError) {
    self.report = report
    guard report.faults.isEmpty, report.refusal == nil,
      let version = try? NodeReader(report).decode(Head.self, at: .root).version
    else { throw Self.fault(in: report, as: Head.self) }
    guard version == JSONReport.version else {
      throw UserFacingError("its format is version \(version), and this Codascope reads version \(JSONReport.version)")
    }
    guard let list = report.member(of: .root, named: "files"), report.kind(of: list) == .array else {
      throw Self.fault(in: report, as: Shape.self)
    }
    let reader = NodeReader(report)
    var files: [(head: FileHead, findings: Node)] = []
    for file in report.children(of: list) {
      guard let head = try? reader.decode(FileHead.self, at: file),
        let findings = report.member(of: file, named: "findings"),
        report.kind(of: findings) == .array,
        report.children(of: findings).allSatisfy({ (try? reader.decode(SavedFinding.self, at: $0)) != nil })
      else { throw Self.fault(in: report, as: Shape.self) }
      files.append((head, findings))
    }
    self.files = files
  }

  private static func fault(in report: Document, as type: any Decodable.Type) -> UserFacingError {
    var request = DiagnosisRequest(report, model: Model(type), settings: Settings(JSONDecoder()))
    request.usesStandIns = false
    let findings = FileReport(file: "", model: nil, document: report, table: request.run().table).findings
    guard let error = findings.first(where: { $0.severity == .error }) else {
      return UserFacingError("it is not a Codascope report")
    }
    let shape = error.key.map { "\"\($0)\" is missing" } ?? "\(error.pointer) is not what a report has there"
    return UserFacingError(
      "it is not a Codascope report: line \(error.line): \(error.kind == .syntax ? error.message : shape)")
  }

  /// The findings saved for this file, or for the only file there is.
  package func table(for path: String, in document: Document) throws(UserFacingError) -> (
    table: FindingTable, model: String?
  ) {
    let byPath = files.first { $0.head.file == path } ?? files.first { $0.head.file.lastPathPart == path.lastPathPart }
    guard let (head, findings) = files.count == 1 ? files[0] : byPath else {
      throw UserFacingError("the report says nothing about \(path)")
    }
    var placer = SavedFindingPlacer(from: report, onto: document)
    for finding in report.children(of: findings) { placer.place(finding) }
    var table = placer.finish()
    let isUndecided = head.verdict == Verdict.undecided.rawValue
    table.verdict =
      if isUndecided {
        .undecided
      } else if table.count(of: .error) == 0 {
        .decodes
      } else {
        .fails
      }
    return (table, head.model)
  }
}
