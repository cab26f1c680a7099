import CodascopeBasics
import Foundation
import JSONDocument

/// What each node was read as.
package struct Readings: Sendable {
  package struct Instant: BitwiseCopyable, Sendable {
    let node: Int
    let seconds: Double
  }

  /// By node; empty if they were not kept.
  package var marks: [Mark] = []
  /// In document order.
  package var dates: [Instant] = []
  package var typeNames: [String] = []
  /// The model's spelling of members whose key a strategy changed, by the document's spelling.
  package var codingNames: [String: String] = [:]
  /// The objects whose keys no strategy touches, in document order.
  package var dictionaries: [Int32] = []

  package func typeName(of node: Node) -> String? {
    guard node.index < marks.count, case let mark = marks[node.index], mark.type > 0 else { return nil }
    return typeNames[mark.type - 1] + (mark.contains(.optional) ? "?" : "")
  }

  package func date(at node: Node) -> Date? {
    let index = dates.indices.partitionPoint { dates[$0].node >= node.index }
    return index < dates.count && dates[index].node == node.index
      ? Date(timeIntervalSinceReferenceDate: dates[index].seconds) : nil
  }

  /// Whether the model finished with the parent and never asked for this member.
  package func isUnread(_ node: Node, in parent: Node) -> Bool {
    node.index < marks.count && marks[node.index].isEmpty && marks[parent.index].wasReadToTheEnd
  }

  package func codingName(of member: Node, in parent: Node, _ document: Document) -> String? {
    guard let key = document.key(of: member) else { return nil }
    guard let converted = codingNames[key] else { return key }
    let index = dictionaries.indices.partitionPoint { dictionaries[$0] >= parent.index }
    return index < dictionaries.count && dictionaries[index] == parent.index ? key : converted
  }
}

extension Mark {
  var wasReadToTheEnd: Bool { contains(.keyed) && !contains(.unfinished) }
}
