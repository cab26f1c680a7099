import Foundation
import JSONDocument
import Support

/// A good document with a few values changed or taken out, each of which can be put back.
struct DamagedDocument {
  struct Damage {
    let node: Node
    let pointer: String
    /// Nil takes the member out.
    let replacement: String?
  }

  private static let replacements: [String] = ["null", "true", "-7", "2.5", #""x""#, #""circle""#, "[]", "{}"]

  private let document: Document
  private(set) var damages: [Damage] = []

  init(_ json: String, using random: inout Seeded) {
    document = Document(Data(json.utf8))
    for _ in 0..<random.number(1...4) {
      let node = Node(random.number(1...document.nodeCount - 1))
      let overlaps = damages.contains {
        document.subtree($0.node, contains: node) || document.subtree(node, contains: $0.node)
      }
      guard !overlaps else { continue }
      let isRemoved = document.hasKey(node) && random.chance(25)
      let replacement = isRemoved ? nil : random.pick(Self.replacements)
      // The members of an emptied object can be put back one by one.
      let isEmptied = replacement == "{}" && document.kind(of: node) == .object
      // In place of another kind of value, it would lack keys that putting something back cannot add.
      guard isEmptied || replacement != "{}" else { continue }
      for node in isEmptied ? Array(document.children(of: node)) : [node] {
        damages.append(
          Damage(node: node, pointer: document.pointer(of: node), replacement: isEmptied ? nil : replacement))
      }
    }
  }

  var text: String { text(keeping: damages) }

  /// Every way to mend some of the damage, as what is left of it.
  var remainders: [[Damage]] {
    damages.reduce([[]]) { subsets, damage in subsets + subsets.map { $0 + [damage] } }
  }

  func text(keeping damages: [Damage]) -> String { text(of: .root, damages) ?? "" }

  private func text(of node: Node, _ damages: [Damage]) -> String? {
    if let damage = damages.first(where: { $0.node == node }) { return damage.replacement }
    guard document.kind(of: node).isContainer else { return document.text.string(document.range(of: node)) }
    let children = document.children(of: node).compactMap { child in
      text(of: child, damages).map { value in document.key(of: child).map { "\"\($0)\": \(value)" } ?? value }
    }
    let joined = children.joined(separator: ", ")
    return document.kind(of: node) == .array ? "[\(joined)]" : "{\(joined)}"
  }
}
