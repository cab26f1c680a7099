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
    let codingPath: String?
    let record: Int?
    let message: String
    let hint: String?
    let count: Int?
    let declaration: Declaration?
    let fixes: [Fix]?

    var cause: Cause {
      var cause = Cause(kind, [.detail], hint: hint)
      (cause.key, cause.declaration, cause.fixes) = (key, declaration, fixes ?? [])
      // A note is listed once, however many places it stands for.
      if kind.severity == .note, let count, (1...Limit.maximumSize).contains(count) { cause.count = count - 1 }
      return cause
    }
  }

  /// What the findings of one cause have in common. The format does not name causes.
  private struct Group: Hashable {
    let kind: Finding.Kind
    let texts: [String?]
    let declaration: Declaration?
    let fixes: [Fix]?

    init(_ saved: Saved) {
      var isIndex = false
      let property = saved.codingPath?.utf8.filter {
        isIndex = $0 == .openBracket || isIndex && $0.isDigit
        return !isIndex
      }
      let place = saved.kind.severity == .note ? nil : property.map { String(decoding: $0, as: UTF8.self) }
      (kind, texts) = (saved.kind, [saved.key, saved.hint, place ?? saved.message])
      (declaration, fixes) = (saved.declaration, saved.fixes)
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

  package init(_ data: Data) throws(Complaint) {
    func read<Part: Decodable>(_ type: Part.Type) throws(Complaint) -> Part {
      if let part = try? DiagnosingDecoder().decode(type, from: data) { return part }
      let error = DiagnosingDecoder().diagnose(type, from: data).errors.first
      let problem = error.map {
        $0.kind == .syntax
          ? $0.message : "\($0.key.map { "\"\($0)\" is missing" } ?? "\($0.pointer) is not what a report has there")"
      }
      throw Complaint("it is not a Codascope report: line \(error?.line ?? 1): \(problem ?? "")")
    }
    guard case let version = try read(Head.self).version, version == JSONReport.version else {
      throw Complaint(
        "its format is version \(try read(Head.self).version), and this Codascope reads version \(JSONReport.version)")
    }
    files = try read(Body.self).files
  }

  /// The findings saved for this file, or for the only file there is.
  package func verdict(for path: String, in document: Document) throws(Complaint) -> (verdict: Verdict, model: String?)
  {
    func name(_ path: String) -> Substring? { path.split(separator: "/").last }
    guard
      let file = files.count == 1
        ? files[0] : files.first(where: { $0.file == path }) ?? files.first(where: { name($0.file) == name(path) })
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
      let group = Group(saved)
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
