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
    let declaration: Declaration?
    let fixes: [Fix]?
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
    var (verdict, resolver, strays) = (Verdict(document), PointerResolver(document: document), 0)
    // What needs no model is found afresh.
    let known = Set(verdict.occurrences.map { [verdict.cause(of: $0).kind.rawValue, "\($0.node?.index ?? 0)"] })
    var placed: [(cause: Cause, node: Node?, offset: Int)] = []
    for saved in file.findings {
      let (node, isExact) = resolver.node(at: saved.pointer ?? "", record: saved.record)
      guard !known.contains([saved.kind.rawValue, "\(node?.index ?? 0)"]) || saved.kind == .caveat else { continue }
      if !isExact { strays += 1 }
      var cause = Cause(
        saved.kind, [.text(saved.message + (isExact ? "" : " (at \(saved.pointer ?? ""), which this file lacks)"))],
        hint: saved.hint)
      (cause.key, cause.count, cause.declaration, cause.fixes) = (
        saved.key, saved.count ?? 1, saved.declaration, saved.fixes ?? []
      )
      if cause.kind.severity != .note || cause.count < 1 || cause.count > Limit.maximumSize { cause.count = 1 }
      placed.append((cause, node, node.map { document.range(of: $0).lowerBound } ?? 0))
    }
    verdict.add(placed)
    if strays > 0 {
      verdict.addCaveat(
        "the report may be about another document: \(String(counting: strays, "finding")) had no place in this one",
        in: document)
    }
    return (verdict, file.model)
  }
}

/// Follows many pointers without searching a large object once for each.
private struct PointerResolver {
  let document: Document
  var members: [Node: [String: Node]] = [:]

  /// The node, or else the deepest one on the way to it.
  mutating func node(at pointer: String, record: Int?) -> (node: Node?, isExact: Bool) {
    guard document.nodeCount > 0 else { return (nil, pointer.isEmpty) }
    guard let steps = Document.steps(ofPointer: pointer) else { return (.root, false) }
    var node = Node.root
    for step in (document.dialect.isLines ? record.map { [String($0 &- 1)] } ?? [] : []) + steps {
      if document.kind(of: node) == .object, document.childCount(of: node) > 64, members[node] == nil {
        members[node] = Dictionary(document.children(of: node).map { (document.key(of: $0) ?? "", $0) }) { first, _ in
          first
        }
      }
      guard let child = members[node].map({ $0[step] }) ?? document.child(of: node, step: step) else {
        return (node, false)
      }
      node = child
    }
    return (node, true)
  }
}
