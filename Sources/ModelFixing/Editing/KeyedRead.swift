import SwiftSources
import SwiftSyntax

/// A call such as `container.decode(Int.self, forKey: .id)`.
struct KeyedRead {
  let file: SwiftFile
  let call: FunctionCallExprSyntax
  let container: ExprSyntax
  let method: TokenSyntax
  /// Such as `Int`.
  let typeExpression: ExprSyntax
  let key: LabeledExprSyntax

  init?(_ call: FunctionCallExprSyntax, in file: SwiftFile) {
    guard let callee = call.calledExpression.as(MemberAccessExprSyntax.self), let container = callee.base else {
      return nil
    }
    guard let first = call.arguments.first, first.label == nil,
      let metatype = first.expression.as(MemberAccessExprSyntax.self), metatype.declName.baseName.text == "self"
    else { return nil }
    guard let type = metatype.base, let key = call.arguments.first(where: { $0.label?.text == "forKey" })
    else { return nil }
    self.file = file
    self.call = call
    self.container = container
    self.key = key
    method = callee.declName.baseName
    typeExpression = type
  }

  var type: TypeSyntax { TypeSyntax(spelled: typeExpression.trimmedDescription) }
  var isRequired: Bool { method.text == "decode" }

  /// The call with the members that are taken from its result.
  var chain: Syntax {
    let links: [SyntaxKind] = [.memberAccessExpr, .functionCallExpr, .optionalChainingExpr]
    return Array(
      sequence(first: Syntax(call)) { node in
        node.parent.flatMap { links.contains($0.kind) && $0.position == node.position ? $0 : nil }
      }
    ).last ?? Syntax(call)
  }

  /// The variable or property that its statement sets.
  var destination: String? {
    let statement = sequence(first: Syntax(call), next: \.parent).lazy.compactMap { $0.as(CodeBlockItemSyntax.self) }
      .first
    let declared = statement?.item.as(VariableDeclSyntax.self)?.bindings.first?.pattern.trimmedDescription
    return declared ?? statement?.item.as(SequenceExprSyntax.self)?.elements.first?.namesAlongChain.last
  }

  /// Puts `access`, which starts with a dot, between the call and whatever is done with its result.
  func accessing(_ access: String, givesOptional: Bool) -> TextEdit {
    if let chain = call.parent?.as(OptionalChainingExprSyntax.self) {
      return file.inserting(access + (givesOptional ? "?" : ""), after: chain)
    }
    return file.inserting((method.text.hasSuffix("IfPresent") ? "?" : "") + access, after: call)
  }

  /// The edits that make it give nil for null and for an absent key.
  var makingOptional: [TextEdit] {
    guard isRequired else { return [] }
    return [file.replacing(method, with: "decodeIfPresent")]
      + (call.parent?.is(MemberAccessExprSyntax.self) == true ? [file.inserting("?", after: call)] : [])
  }
}
