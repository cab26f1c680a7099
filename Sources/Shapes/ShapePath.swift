import CodascopeBasics
import DecodingDiagnostics
import JSONDocument

/// The way to some values, such as `items[].minutes`, `prices.*` or `blocks[](type=photo).url`.
package struct ShapePath: Hashable, Sendable, CustomStringConvertible {
  package enum Step: Hashable, Sendable {
    case key(String)
    case element
    /// Any key but these.
    case entry(except: [String])
    case variant(field: String, name: String)
  }

  package var steps: [Step] = []

  package init() {}

  package func appending(_ step: Step) -> ShapePath {
    var longer = self
    longer.steps.append(step)
    return longer
  }

  /// Empty for the top.
  package var description: String {
    steps.reduce("") { text, step in
      switch step {
      case .key(let key): text + String(codingStep: key, ordinal: 0, isFirst: text.isEmpty)
      case .element: text + "[]"
      case .entry: text + (text.isEmpty ? "*" : ".*")
      case .variant(let field, let name): text + "(\(field)=\(name))"
      }
    }
  }

  /// In document order.
  ///
  /// - Parameters:
  ///   - kind: Nil gives the objects that lack the last key.
  ///   - document: Where to look.
  ///   - pointer: Where paths start.
  package func values(of kind: ValueKind?, in document: Document, at pointer: String) -> [Node] {
    let tops = document.values(atPointer: pointer)
    let found = steps.dropLast(kind == nil ? 1 : 0).reduce(tops) { nodes, step in
      nodes.flatMap { Self.follow(step, from: $0, in: document) }
    }
    if let kind { return found.filter { ValueKind(document.kind(of: $0)) == kind } }
    return found.filter { object in
      document.kind(of: object) == .object && steps.last.map { Self.follow($0, from: object, in: document) } == []
    }
  }

  private static func follow(_ step: Step, from node: Node, in document: Document) -> [Node] {
    guard document.kind(of: node) == (step == .element ? .array : .object) else { return [] }
    switch step {
    case .key(let key): return [document.member(of: node, named: key)].compactMap(\.self)
    case .element: return Array(document.children(of: node))
    case .entry(let fields): return document.children(of: node).filter { !fields.contains(document.key(of: $0) ?? "") }
    case .variant(let field, let name):
      return document.member(of: node, named: field).map {
        document.kind(of: $0) == .string && document.string(at: $0) == name
      } == true ? [node] : []
    }
  }
}
