import Foundation

/// Whether a stand-in may have sent an initializer down a branch that the real value would not take, even
/// though all stand-ins agreed: made-up texts all reach a `default`. What is read after such a stand-in
/// counts only if the type's stored properties show that it is always read.
enum Suspicion: Int, Comparable {
  case none
  /// Text that the model stores. It may still branch on it.
  case slight
  /// A `type` field, or text that the model uses but does not store.
  case strong

  private static let tagEndings: [String] = [
    "type", "kind", "version", "typename", "discriminator", "variant", "class",
  ]
  private static let tagNames: Set<String> = [
    "object", "tag", "case", "event", "op", "action", "method", "mode", "format",
  ]

  init(_ place: Place, asker: Plan, keys: (any CodingKey.Type)?, isOwnMember: Bool) {
    let caseCount = place.plan.reflection.cases.count
    let isText = place.plan.form == .string
    guard let name = place.name?.looseSpelling, !(2...Exploration.mostVariants).contains(caseCount),
      place.plan.form != .bool
    else {
      self = .none
      return
    }
    if Self.tagNames.contains(name) || Self.tagEndings.contains(where: name.hasSuffix) {
      self = .strong
    } else if let owner = keys.flatMap(TypeName.owner), owner != asker.name {
      // Another type's initializer, called directly, is reading; the asker's properties say nothing of it.
      self = .none
    } else if asker.reflection.isEnum {
      self = isOwnMember && (isText || caseCount > 0) ? .strong : .none
    } else if isText || caseCount > 0 {
      self = asker.reflection.fields.contains { $0.name.looseSpelling == name } ? .slight : .strong
    } else {
      self = .none
    }
  }

  static func < (left: Suspicion, right: Suspicion) -> Bool { left.rawValue < right.rawValue }

  /// Whether `asker` would have made the failed read whatever the earlier values were.
  func allows(_ failure: Failure, at place: Place, asker: Plan) -> Bool {
    let (fields, type) = (asker.reflection.fields, failure.plan.type)
    switch self {
    case .none:
      return true
    case .slight:
      // A required read into an optional property is made on some branches only.
      return failure.request.isOptional
        || !fields.contains {
          ($0.type as? any OptionalType.Type)?.wrapped == type && $0.name.looseSpelling == place.name?.looseSpelling
        }
    case .strong:
      let owner = failure.request.keyType.flatMap(TypeName.owner)
      return fields.contains { field in
        let isSameProperty = place.name == nil || field.name.looseSpelling == place.name?.looseSpelling
        if (field.type as? any OptionalType.Type)?.wrapped == type { return failure.request.isOptional }
        if field.type == type {
          return isSameProperty || !fields.contains { $0.name.looseSpelling == place.name?.looseSpelling }
        }
        return owner == TypeName.sugared(field.type) && !Reflection(field.type).isEnum
      }
    }
  }
}

protocol OptionalType {
  static var wrapped: Any.Type { get }
}

extension Optional: OptionalType {
  static var wrapped: Any.Type { Wrapped.self }
}
