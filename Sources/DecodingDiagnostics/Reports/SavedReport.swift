import CodascopeBasics
import Foundation
import JSONDocument

/// A JSON report that was written elsewhere, to be shown over its document.
package struct SavedReport: Sendable {
  private struct Head: Decodable {
    let version: Int
  }

  private struct Body: Decodable {
    let files: [File]
  }

  private struct File: Decodable {
    let file: String
    let model: String?
    let findings: [Saved]
  }

  private struct Saved: Decodable {
    let kind: Finding.Kind
    let key: String?
    let pointer: String?
    let record: Int?
    let message: String
    let hint: String?
    let count: Int?
    let declaration: Repeated<Declaration>?
    let fixes: Repeated<[Fix]>?

    var cause: Cause {
      var cause = Cause(kind, [.detail], hint: hint)
      (cause.key, cause.declaration, cause.fixes) = (key, declaration?.value, fixes?.value ?? [])
      // A note is listed once, however many places it stands for.
      if kind.severity == .note, let count, (1...Limit.maximumSize).contains(count) { cause.count = count - 1 }
      return cause
    }
  }

  /// What the findings of one cause have in common. The format does not name causes.
  private struct Group: Hashable {
    let kind: Finding.Kind
    let texts: [String?]
    let parts: [Digest?]

    /// Their messages differ from where they quote the document.
    init(_ saved: Saved, quoting quotes: [String]) {
      let quote = quotes.lazy.compactMap { saved.message.range(of: $0, options: [.backwards, .literal]) }.first
      let wording = quote.map { String(saved.message[..<$0.lowerBound]) } ?? saved.message
      (kind, texts) = (saved.kind, [saved.key, saved.hint, wording])
      parts = [saved.declaration?.digest, saved.fixes?.digest]
    }
  }

  private struct Identity: Hashable {
    let kind: Finding.Kind
    let node: Node
    /// Only caveats share a kind and a place. Others may have been worded by another version.
    let message: String?

    init(kind: Finding.Kind, node: Node?, message: @autoclosure () -> String) {
      (self.kind, self.node, self.message) = (kind, node ?? .root, kind == .caveat ? message() : nil)
    }
  }

  private let files: [File]

  package init(_ report: Document) throws(Complaint) {
    let version = try Self.read(Head.self, from: report).version
    guard version == JSONReport.version else {
      throw Complaint("its format is version \(version), and this Codascope reads version \(JSONReport.version)")
    }
    files = try Self.read(Body.self, from: report).files
  }

  private static func read<Part: Decodable>(_ type: Part.Type, from report: Document) throws(Complaint) -> Part {
    let settings = Settings(JSONDecoder())
    let session = Session(document: report, settings: settings)
    session.configuration = RepeatedValues()
    if report.faults.isEmpty, report.refusal == nil, let part = try? session.decodeTop(type, at: .root) {
      return part
    }
    var examination = Examination(report, model: Model(type), settings: settings)
    examination.usesStandIns = false
    let diagnosis = Diagnosis<Never>(value: nil, document: report, verdict: examination.run().verdict, model: nil)
    let problem = diagnosis.errors.first.map { error in
      let shape = error.key.map { "\"\($0)\" is missing" } ?? "\(error.pointer) is not what a report has there"
      return ": line \(error.line): \(error.kind == .syntax ? error.message : shape)"
    }
    throw Complaint("it is not a Codascope report\(problem ?? "")")
  }

  /// The findings saved for this file, or for the only file there is.
  package func verdict(for path: String, in document: Document) throws(Complaint) -> (verdict: Verdict, model: String?)
  {
    guard
      let file = files.count == 1
        ? files[0]
        : files.first(where: { $0.file == path }) ?? files.first(where: { $0.file.lastPathPart == path.lastPathPart })
    else { throw Complaint("the report says nothing about \(path)") }
    var (builder, resolver, strays) = (VerdictBuilder(document: document), PointerResolver(document: document), 0)
    // What needs no model is found afresh.
    builder.addDocumentFindings()
    let fresh = builder.verdict
    let known = Set(
      fresh.occurrences.map {
        Identity(kind: fresh.cause(of: $0).kind, node: $0.node, message: fresh.message(of: $0, in: document))
      })
    var causes: [Group: Int] = [:]
    for saved in file.findings {
      let (node, isExact) = resolver.node(at: saved.pointer ?? "", record: saved.record)
      guard !known.contains(Identity(kind: saved.kind, node: node, message: saved.message)) else { continue }
      if !isExact { strays += 1 }
      let quotes = node.map { [Wording.value(at: $0, in: document), Wording.token(at: $0, in: document)] }
      let group = Group(saved, quoting: saved.kind.severity == .note ? [] : quotes ?? [])
      let cause = causes[group] ?? builder.addCause(saved.cause)
      causes[group] = cause
      builder.add(
        cause, at: node, detail: saved.message + (isExact ? "" : " (at \(saved.pointer ?? ""), which this file lacks)"))
    }
    var verdict = builder.finish()
    verdict.pathStart = document.dialect.isLines ? 1 : 0
    if strays > 0 {
      verdict.addCaveat(
        "the report may be about another document: \(String(counting: strays, "finding")) had no place in this one",
        in: document)
    }
    return (verdict, file.model)
  }
}
