import Foundation
import JSONDocument

/// Decodes parts of a document that is already indexed, with the default settings.
package struct NodeReader {
  private let session: Session

  package init(_ document: Document) { session = Session(document: document, settings: Settings(JSONDecoder())) }

  package func decode<Value: Decodable>(_ type: Value.Type, at node: Node) throws -> Value {
    try session.decodeTop(type, at: node)
  }
}
