import CodascopeBasics
import DecodingDiagnostics
import SwiftSources

/// One change in a patch.
package struct Step: Sendable {
  /// Such as `Item.id`, or the name of a decoder.
  package let subject: String
  package let title: String
  package let consequences: [Consequence]
  /// The type that it edits; nil for a decoder.
  let type: String?
  /// What it is for, and by which of its remedies; nil for a decoder.
  let origin: (fault: Fault, remedy: Remedy)?
}

extension Draft {
  /// Nil if the draft has that change already.
  mutating func apply(_ remedy: Remedy, for fault: Fault) throws(UserFacingError) -> Step? {
    let subject = fault.group.subject
    let before = editedFiles
    var name = remedy.changesEnum ? subject.expectedTypeName : subject.owner
    if case .makeKeyRepresentable(let key) = remedy { name = key }
    guard let definition = name.flatMap({ map.definition(ofType: $0, key: remedy.changesEnum ? nil : subject.key) })
    else {
      throw UserFacingError("the type that asks for this value is not in the sources")
    }
    var consequences: [Consequence] = []
    if remedy.changesEnum {
      let result = try EnumEditor(definition, in: self).edits(for: remedy)
      apply(result.edits)
      consequences = result.consequences
    } else if case .makeKeyRepresentable = remedy {
      apply([
        try TypeOutline(definition, in: self).declaration.file.appending(
          "extension \(definition.name): CodingKeyRepresentable {}")
      ])
    } else {
      guard let key = subject.key else { throw UserFacingError("no property asks for this value") }
      var editor = PropertyEditor(key: key, isElement: subject.isElement, of: definition, in: self)
      try editor.apply(remedy)
      guard fault.mayChangeType || editor.consequences.isEmpty && remedy != .useInitialValue else {
        throw UserFacingError(fault.obstacle ?? "")
      }
      self = editor.draft
      consequences = editor.consequences
    }
    guard editedFiles != before else { return nil }
    let title =
      remedy == .makeOptional && consequences.isEmpty
      ? "Read it with decodeIfPresent, as it is optional" : remedy.title(for: fault.group)
    let property = fault.group.declaration?.property ?? subject.key
    let label =
      remedy.changesEnum ? definition.name : [definition.name, property].compactMap(\.self).joined(separator: ".")
    return Step(
      subject: label, title: title, consequences: consequences, type: definition.name, origin: (fault, remedy))
  }
}

extension Remedy {
  /// Each edit finds its place by the key as it was, and wraps what earlier ones have left, so they go in this order.
  var order: Int {
    switch self {
    case .retype, .makeList: 0
    case .readThrough(.emptyAsNil): 2
    case .makeOptional, .useInitialValue: 3
    case .renameKey, .alsoRead: 4
    default: 1
    }
  }
}
