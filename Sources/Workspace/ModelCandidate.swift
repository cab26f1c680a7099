import CodascopeBasics
import JSONDocument
import SwiftSources

/// A model whose keys overlap those of one part of a document.
package struct ModelCandidate {
  package let model: String
  package let pointer: String
  let isArray: Bool
  let likeness: Double

  var expression: String { isArray ? "[\(model)]" : model }

  /// The best first. Compiling is the slow part, so only these are worth trying.
  package static func likeliest(in original: Document, among models: [ModelDeclaration], under pointer: String)
    -> [ModelCandidate]
  {
    var lenient = original.dialect
    lenient.allowsJSON5 = true
    let document = original.faults.isEmpty ? original : original.reread(as: lenient)
    guard document.nodeCount > (document.dialect.isLines ? 1 : 0),
      let top = document.node(atPointer: pointer, from: document.dialect.isLines ? Node.root.next : .root)
    else { return [] }
    func envelopeMembers(of node: Node) -> [Node] {
      document.kind(of: node) == .object
        ? document.children(of: node).prefix(24).filter { document.childCount(of: $0) > 0 } : []
    }
    let parts = [top] + envelopeMembers(of: top) + envelopeMembers(of: top).flatMap(envelopeMembers)
    let usable = models.filter { $0.genericParameters.isEmpty && !$0.needsConfiguration }.map {
      ($0.name, Set($0.keys.map(\.looseSpelling)))
    }
    let total = Double(document.end(of: top).index - top.index)
    var candidates: [ModelCandidate] = []
    for part in parts {
      let isArray = document.kind(of: part) == .array
      let objects = isArray ? Array(document.children(of: part).prefix(20)) : [part]
      let keys = Set(
        objects.flatMap { document.children(of: $0).prefix(400).compactMap { document.key(of: $0)?.looseSpelling } })
      let share = Double(document.end(of: part).index - part.index) / total
      for (name, own) in usable where !own.isDisjoint(with: keys) {
        let likeness = Double(own.intersection(keys).count) / Double(own.union(keys).count) * share.squareRoot()
        candidates.append(
          ModelCandidate(model: name, pointer: document.pointer(of: part), isArray: isArray, likeness: likeness))
      }
    }
    let best = candidates.map(\.likeness).max() ?? 0
    return Array(candidates.filter { $0.likeness * 3 >= best }.sorted { $0.likeness > $1.likeness }.prefix(8))
  }
}
