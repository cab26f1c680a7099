import CodascopeBasics
import Foundation

/// What a group of findings has in common.
package struct Cause: Codable, Sendable {
  package enum Part: Codable, Sendable {
    case text(String)
    /// The value with its kind, as in `the string "41"`, or just as it is spelled.
    case value, token
    case detail
  }

  package let kind: Finding.Kind
  package var message: [Part]
  package var hint: String?
  package var reason: Reason = .unknown
  /// The missing key.
  package var key: String?
  /// The type that asked, the key it asked by, and the type it asked for.
  package var owner: String?
  package var property: String?
  package var expected: String?
  /// Whether the value is an element of the property, rather than the property itself.
  var isElement: Bool = false
  var isOptional: Bool = false
  package var count: Int = 0
  /// How many values of the owner's type the document has.
  package var population: Int?
  /// How `JSONDecoder` prints the first of them.
  package var foundationText: String?
  package var declaration: Declaration?
  package var fixes: [Fix] = []
  /// The name of the lesson that explains it.
  package var lesson: String?

  init(_ kind: Finding.Kind, _ message: [Part], hint: String? = nil) {
    self.kind = kind
    self.message = message
    self.hint = hint
  }

  /// Adds the declaration, and calls the property by its Swift name where that is not its key.
  package mutating func declare(_ declaration: Declaration) {
    self.declaration = declaration
    guard let owner, let property, let name = declaration.property, name != property else { return }
    message = message.map { part in
      guard case .text(let text) = part else { return part }
      return .text(text.replacingOccurrences(of: "\(owner).\(property)", with: "\(owner).\(name)"))
    }
  }

  /// "the same in 37 of 120 items", if there is more than one.
  package var repetition: String? {
    guard count > 1 else { return nil }
    guard let population, population >= count, !isElement else { return "the same in \(count.grouped) places" }
    return "the same in \(count.grouped) of \(population.grouped) items"
  }
}

extension Cause {
  func about(owner: String?, property: String?, expected: String? = nil, reason: Reason = .unknown) -> Cause {
    var cause = self
    (cause.owner, cause.property, cause.expected, cause.reason) = (owner, property, expected, reason)
    return cause
  }
}
