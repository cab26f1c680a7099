import SwiftSyntax

/// The decoder of an initializer and the containers made from it, by name.
struct Readers {
  /// A call that takes something from the document.
  struct Read {
    /// The name of the key's case, if the call spells it.
    let key: String?
    /// Whether it is a method of a reader, rather than a call that is given one.
    let isMethod: Bool
    /// Whether it gives the decoder, and so `userInfo`, to a helper. A type's own initializer is read separately.
    let mayUseState: Bool
    /// Whether the reads beneath its key count as the initializer's own.
    let mayGoDeeper: Bool
    /// False if its statement has no `try`.
    let canFail: Bool
  }

  private static let standardMembers: Set<String> = [
    "codingPath", "contains", "decode", "decodeIfPresent", "decodeNil",
    "container", "nestedContainer", "nestedUnkeyedContainer", "singleValueContainer", "superDecoder",
    "unkeyedContainer",
  ]

  private let decoder: String
  var containers: Set<String> = []

  init(decoder: String) { self.decoder = decoder }

  /// Whether it is the decoder, a container, or a call that makes one.
  func contains(_ expression: ExprSyntax?) -> Bool {
    if let attempt = expression?.as(TryExprSyntax.self) { return contains(attempt.expression) }
    if let passed = expression?.as(InOutExprSyntax.self) { return contains(passed.expression) }
    if let chain = expression?.as(OptionalChainingExprSyntax.self) { return contains(chain.expression) }
    if let name = expression?.as(DeclReferenceExprSyntax.self) {
      return isDecoder(expression) || containers.contains(name.baseName.bareText)
    }
    let access = expression?.as(FunctionCallExprSyntax.self)?.calledExpression.as(MemberAccessExprSyntax.self)
    let method = access?.declName.baseName.text.lowercased() ?? ""
    return (method.hasSuffix("container") || method == "superdecoder") && contains(access?.base)
  }

  /// Whether it is `userInfo`, or a member that an extension gives the decoder and so may lead there.
  func mayReachState(_ access: MemberAccessExprSyntax) -> Bool {
    let name = access.declName.baseName.bareText
    return name == "userInfo" || isDecoder(access.base) && !Self.standardMembers.contains(name)
  }

  func read(madeBy call: FunctionCallExprSyntax) -> Read? {
    let access = call.calledExpression.as(MemberAccessExprSyntax.self)
    let (method, isMethod) = (access?.declName.baseName.text ?? "", contains(access?.base))
    let argument = call.arguments.first { $0.label?.text.hasSuffix("Key") == true || isMethod && method == "contains" }
    let key = argument?.expression.as(MemberAccessExprSyntax.self)?.declName.baseName.bareText
    let takesReader = isMethod || call.arguments.contains { contains($0.expression) }
    guard key != nil || takesReader && !method.lowercased().hasSuffix("container") else { return nil }
    let isInitializer = call.arguments.first?.label?.text == "from" && (access == nil || method == "init")
    let isHelper = !isInitializer && !Self.standardMembers.contains(method)
    let isConfigured = call.arguments.last?.label?.text == "configuration"
    let takesDecoder = ([access?.base] + call.arguments.map(\.expression)).contains(where: isDecoder)
    let statement = sequence(first: Syntax(call), next: \.parent).first { $0.is(CodeBlockItemSyntax.self) }
    return Read(
      key: key, isMethod: isMethod, mayUseState: isHelper && takesDecoder, mayGoDeeper: isHelper || isConfigured,
      canFail: statement?.tokens(viewMode: .sourceAccurate).contains { $0.tokenKind == .keyword(.try) } != false)
  }

  private func isDecoder(_ expression: ExprSyntax?) -> Bool {
    expression?.as(DeclReferenceExprSyntax.self)?.baseName.bareText == decoder
  }
}
