import CodascopeBasics
import JSONDocument

/// Whether a stand-in may have sent an initializer down a branch that the real value would not take, even
/// though all stand-ins agreed: made-up values all reach a `default`. What is read after such a stand-in
/// counts only if the type's stored properties show that it is always read.
enum Suspicion: Int, Comparable {
  /// Every value of the type is tried, or it is no scalar.
  case none
  /// A scalar, on which the model may branch.
  case slight
  /// A `type` field, or text that the model uses but does not store.
  case strong

  private static let tagEndings: [String] = [
    "type", "kind", "version", "typename", "discriminator", "variant", "class",
  ]
  private static let tagNames: Set<String> = [
    "object", "tag", "case", "event", "op", "action", "method", "mode", "format",
  ]

  init(_ place: Place, asker: Plan, keys: Plan?, isOwnMember: Bool) {
    let (caseCount, name) = (place.plan.reflection.cases.count, place.name?.looseSpelling)
    let isText = place.plan.form == .string || caseCount > 0
    let isScalar = isText || [.int, .otherInteger, .double, .float].contains(place.plan.form)
    if keys == nil || (2...Exploration.mostVariants).contains(caseCount) || place.plan.form == .bool {
      self = .none
    } else if let name, Self.tagNames.contains(name) || Self.tagEndings.contains(where: name.hasSuffix) {
      self = .strong
    } else if !isScalar {
      self = .none
    } else if let owner = keys?.keyOwner, owner != asker.name {
      // Another type's initializer, called directly, is reading; the asker's properties say nothing of it.
      self = .slight
    } else if asker.reflection.isEnum {
      self = isOwnMember && (isText || name == nil) ? .strong : .slight
    } else {
      self =
        isText && name != nil && !asker.reflection.fields.contains { $0.name.looseSpelling == name } ? .strong : .slight
    }
  }

  static func < (left: Suspicion, right: Suspicion) -> Bool { left.rawValue < right.rawValue }

  /// Whether `asker` would have made the failed read whatever the earlier values were.
  func allows(_ failure: Failure, asker: Plan, in session: Session) -> Bool {
    guard self != .none else { return true }
    let (fields, type, isOptional) = (asker.reflection.fields, failure.plan.type, failure.request.isOptional)
    let key = session.name(at: failure.site)
    func isNamedAlike(_ field: Reflection.Field) -> Bool {
      field.name.looseSpelling == session.names.string(key).looseSpelling
    }
    guard self == .strong else {
      // A required read into an optional property is made on some branches only.
      return isOptional || !fields.contains { $0.wrapped == type && isNamedAlike($0) }
    }
    let owner = session.keyOwner(of: failure.request)
    return fields.contains { field in
      if field.wrapped == type { return isOptional }
      if field.type == type { return isNamedAlike(field) || !fields.contains(where: isNamedAlike) }
      return owner == TypeName.sugared(field.type) && !Reflection(field.type).isEnum
    }
  }
}
