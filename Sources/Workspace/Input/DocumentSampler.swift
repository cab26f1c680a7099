import Foundation
import JSONDocument

/// Thins out the long arrays and dictionaries of a large document, for work that would decode it many times over.
package struct DocumentSampler {
  /// About this many bytes are kept, of a document that has several times as many.
  private static let sampleSize: Int = 1 << 17
  /// An array that is shorter may be a record whose places have meanings.
  private static let fewestElements: Int = 16
  /// An object with fewer keys may be a type whose properties are all needed.
  private static let fewestEntries: Int = 1_000

  private let document: Document
  private var text: Data = Data()

  /// Nil if the document is small or broken, or if the pointer could lead to another element in the sample.
  package static func sample(of document: Document, at pointer: String) -> Document? {
    let steps = Document.steps(ofPointer: pointer) ?? []
    guard document.text.count > 4 * sampleSize, document.faults.isEmpty, document.nodeCount > 0,
      !document.dialect.assumesTopLevelDictionary, steps.allSatisfy({ Int($0) == nil })
    else { return nil }
    var sampler = DocumentSampler(document: document)
    let share = Double(sampleSize) / Double(document.text.count)
    if document.dialect.isLines {
      for record in sampler.keptChildren(of: .root, share: share) {
        sampler.text += (document.json(of: record, indented: false) + "\n").utf8
      }
    } else {
      sampler.write(.root, share: share)
    }
    let sample = Document(sampler.text, dialect: document.dialect)
    let hasPointer = document.dialect.isLines || sample.node(atPointer: pointer) != nil
    return sample.faults.isEmpty && hasPointer && sample.text.count < document.text.count / 2 ? sample : nil
  }

  /// - Parameters:
  ///   - node: A value of the document.
  ///   - share: How much of it to keep, from 0 to 1.
  private mutating func write(_ node: Node, share: Double) {
    let range = document.range(of: node)
    guard share < 0.5, range.count > 4_096, document.kind(of: node).isContainer else {
      text += document.text[range]
      return
    }
    let isObject = document.kind(of: node) == .object
    let kept = keptChildren(of: node, share: share)
    let innerShare = share * Double(document.childCount(of: node)) / Double(max(1, kept.count))
    text += (isObject ? "{" : "[").utf8
    for child in kept {
      if child != kept.first { text += ",".utf8 }
      // This is a member's key and colon, and nothing for an element.
      text += document.text[document.start(of: child)..<document.range(of: child).lowerBound]
      write(child, share: innerShare)
    }
    text += (isObject ? "}" : "]").utf8
  }

  /// They are spread evenly, as the end of a response often differs from its start.
  private func keptChildren(of node: Node, share: Double) -> [Node] {
    let count = document.childCount(of: node)
    let fewest = document.kind(of: node) == .object ? Self.fewestEntries : Self.fewestElements
    let step = max(1, count / max(fewest, Int(Double(count) * share)))
    return document.children(of: node).enumerated().lazy.filter { $0.offset % step == 0 }.map(\.element)
  }
}
