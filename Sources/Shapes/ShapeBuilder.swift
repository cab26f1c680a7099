import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument

/// Merges documents into one shape, in a single pass over each.
package struct ShapeBuilder {
  private static let discriminators: [String] = ["type", "kind", "__typename", "@type", "_type", "event", "object"]
  private static var mostVariants: Int { 40 }

  private let root: Shape = Shape(key: nil)
  private let greatestDepth: Int
  private var objectCount: Int = 0

  package init(greatestDepth: Int = 100) { self.greatestDepth = greatestDepth }

  /// - Parameters:
  ///   - document: In JSON Lines, each record counts as a value.
  ///   - pointer: The value to start at.
  ///   - report: A diagnosis of the document with its readings, if there is a model.
  package mutating func add(_ document: Document, at pointer: String = "", report: FileReport? = nil) {
    add(document.values(atPointer: pointer), of: document, report: report)
  }

  package mutating func add(_ tops: [Node], of document: Document, report: FileReport? = nil) {
    var pass = Pass(
      document: document, recorder: report.map(UseRecorder.init), greatestDepth: greatestDepth, objectCount: objectCount
    )
    for top in tops { pass.add(top, in: nil, to: root, depth: 0) }
    objectCount = pass.objectCount
  }

  /// Nothing may be added after this.
  package func finish() -> Shape {
    root.settle()
    return root
  }

  private struct Pass {
    let document: Document
    let recorder: UseRecorder?
    let greatestDepth: Int
    var objectCount: Int

    mutating func add(_ node: Node, in parent: Node?, to shape: Shape, depth: Int) {
      guard let kind = ValueKind(document.kind(of: node)) else { return }
      shape.counts[kind.rawValue] &+= 1
      if recorder != nil { recorder?.record(node, in: parent, into: &shape.use) }
      switch kind {
      case .string:
        shape.strings.add(document.text[document.range(of: node)])
        if document.spelling(of: node) == .odd, !isReadable(node) { shape.isUnreadable = true }
      case .number: addNumber(node, to: &shape.numbers)
      case .array where depth >= greatestDepth, .object where depth >= greatestDepth:
        shape.isCutOff = true
        if !(node.index..<document.end(of: node).index).allSatisfy({ isReadable(Node($0)) && hasReadableKey(Node($0)) })
        {
          shape.isUnreadable = true
        }
      case .array:
        let element = shape.element ?? Shape(key: nil)
        shape.element = element
        for child in document.children(of: node) { add(child, in: node, to: element, depth: depth &+ 1) }
      case .object: addMembers(of: node, to: shape, depth: depth)
      case .boolean, .null: break
      }
    }

    @inline(__always)
    private func addNumber(_ node: Node, to summary: inout NumberSummary) {
      let spelling = document.spelling(of: node)
      summary.add(
        document.text[document.range(of: node)], isInteger: spelling == .plain, isOdd: spelling == .odd,
        allowsJSON5: document.dialect.allowsJSON5)
    }

    private mutating func addMembers(of node: Node, to shape: Shape, depth: Int) {
      let object = variant(for: node, in: shape)
      if !object.isTable, recorder?.isDictionary(node) == true { object.makeTable() }
      object.count &+= 1
      objectCount &+= 1
      let serial = objectCount
      // Objects mostly have their keys in one order, so the field after the last one is tried first.
      var next = 0
      for member in document.children(of: node) {
        let field: Shape
        if let place = place(of: member, in: object, from: next) {
          field = object.fields[place]
          next = place &+ 1
        } else if object.isTable, let entries = object.entries {
          field = entries
        } else {
          let slot = object.slot(for: document.key(of: member) ?? "")
          field = slot.shape
          next = (slot.place ?? next - 1) + 1
        }
        if document.plainKeyRange(of: member) == nil, !hasReadableKey(member) { shape.isUnreadable = true }
        // `JSONDecoder` ignores a later duplicate.
        guard field.lastObject != serial || field.key == nil else { continue }
        field.lastObject = serial
        add(member, in: node, to: field, depth: depth &+ 1)
      }
    }

    /// It looks a few fields ahead, past optional ones.
    @inline(__always)
    private func place(of member: Node, in object: ObjectShape, from first: Int) -> Int? {
      guard let range = document.plainKeyRange(of: member), first < object.fields.count else { return nil }
      let key = document.text[range]
      return (first..<min(first &+ 4, object.fields.count)).first {
        object.fields[$0].keyBytes.withUnsafeBufferPointer(key.isSame)
      }
    }

    private func variant(for node: Node, in shape: Shape) -> ObjectShape {
      if shape.variants.isEmpty {
        let name = ShapeBuilder.discriminators.first {
          document.member(of: node, named: $0).map(document.kind(of:)) == .string
        }
        shape.discriminator = name.map { Array($0.utf8) }
      }
      guard let discriminator = shape.discriminator else { return shape.variants.first ?? shape.variant(named: nil) }
      let member = document.children(of: node).first { member in
        document.plainKeyRange(of: member).map { discriminator.withUnsafeBufferPointer(document.text[$0].isSame) }
          == true
      }
      guard let member, document.kind(of: member) == .string, shape.variants.count <= ShapeBuilder.mostVariants else {
        shape.stopDiscriminating()
        return shape.variant(named: nil)
      }
      let name = document.text[document.range(of: member).dropFirst().dropLast()]
      return shape.variants.first { $0.nameBytes.withUnsafeBufferPointer(name.isSame) }
        ?? shape.variant(named: document.string(at: member))
    }

    private func isReadable(_ value: Node) -> Bool {
      if document.kind(of: value) == .number {
        var summary = NumberSummary()
        addNumber(value, to: &summary)
        return !summary.traits.contains(.beyondDouble)
      }
      guard document.kind(of: value) == .string, document.spelling(of: value) == .odd else { return true }
      let decoder = JSONDecoder()
      decoder.allowsJSON5 = document.dialect.allowsJSON5
      return (try? decoder.decode(String.self, from: Data(document.text[document.range(of: value)]))) != nil
    }

    private func hasReadableKey(_ member: Node) -> Bool {
      document.dialect.allowsJSON5 || document.keyToken(of: member)?.spelling != .odd
    }
  }
}
