import CodascopeBasics
import SwiftSyntax

/// The decoder of an initializer or helper and the containers made from it, by name.
struct Readers {
  /// A call that takes something from the document.
  struct Read {
    /// By the name of the key's case, if the call spells it.
    let input: InitializerSummary.Input
    /// Whether it is a method of a reader, rather than a call that is given one.
    let isMethod: Bool
    /// Whether it gives the decoder, and so `userInfo`, to a helper. A type's own initializer is read separately.
    let mayUseState: Bool
    /// Whether the reads beneath its key count as the initializer's own.
    let mayGoDeeper: Bool
    /// False if its statement has no `try`.
    let canFail: Bool
    /// Nil for a method of the standard library.
    let call: DecodingBody.Call?
  }

  private static let standardMembers: Set<String> = [
    "codingPath", "contains", "decode", "decodeIfPresent", "decodeNil", "container", "nestedContainer",
    "nestedUnkeyedContainer", "singleValueContainer", "superDecoder", "unkeyedContainer",
  ]
  private static let standardLabels: Set<String?> = [nil, "forKey", "keyedBy", "configuration"]

  private var decoders: Set<String> = []
  var containers: Set<String> = []
  /// In an extension of a decoder or container, whose methods are called with no base.
  private var isSelfReader: Bool = false

  /// Nil if the function is given nothing to read from.
  init?(parameters: FunctionParameterListSyntax, extending type: String?) {
    for parameter in parameters {
      let name = (parameter.secondName ?? parameter.firstName).bareText
      let words = Set(parameter.type.tokens(viewMode: .sourceAccurate).map(\.text))
      if words.contains("Decoder") {
        decoders.insert(name)
      } else if !words.isDisjoint(with: SystemNames.decodingContainers) {
        containers.insert(name)
      }
    }
    if let type, SystemNames.decodingContainers.contains(type) {
      isSelfReader = true
      if type == "Decoder" { decoders.insert("self") } else { containers.insert("self") }
    }
    if decoders.isEmpty, containers.isEmpty { return nil }
  }

  /// Adds the variables that are used as containers, as one that a helper has made is.
  mutating func addContainers(usedIn node: Syntax) {
    for child in node.children(viewMode: .sourceAccurate) { addContainers(usedIn: child) }
    guard let call = node.as(FunctionCallExprSyntax.self),
      let access = call.calledExpression.as(MemberAccessExprSyntax.self),
      let base = access.base?.as(DeclReferenceExprSyntax.self)?.baseName.bareText, !base.isCapitalized, base != "self"
    else { return }
    let method = access.declName.baseName.bareText
    let isRead = ["decode", "decodeIfPresent"].contains(method) && call.arguments.first?.expression.lastName == "self"
    guard isRead || method.hasPrefix("nested") && Self.standardMembers.contains(method) else { return }
    if Self.standardLabels.isSuperset(of: call.arguments.map(\.label?.text)) { containers.insert(base) }
  }

  /// Whether it is the decoder, a container, or a call that makes one.
  func contains(_ expression: ExprSyntax?) -> Bool {
    if let attempt = expression?.as(TryExprSyntax.self) { return contains(attempt.expression) }
    if let passed = expression?.as(InOutExprSyntax.self) { return contains(passed.expression) }
    if let chain = expression?.as(OptionalChainingExprSyntax.self) { return contains(chain.expression) }
    if let unwrapped = expression?.as(ForceUnwrapExprSyntax.self) { return contains(unwrapped.expression) }
    if let group = expression?.as(TupleExprSyntax.self), group.elements.count == 1 {
      return contains(group.elements.first?.expression)
    }
    if let name = expression?.as(DeclReferenceExprSyntax.self) {
      return isDecoder(expression) || containers.contains(name.baseName.bareText)
    }
    guard let call = expression?.as(FunctionCallExprSyntax.self), let method = method(of: call)?.lowercased() else {
      return false
    }
    return method.hasSuffix("container") || method == "superdecoder"
  }

  /// Whether it is `userInfo`, or a member that an extension gives the decoder and so may lead there.
  func mayReachState(_ access: MemberAccessExprSyntax) -> Bool {
    let name = access.declName.baseName.bareText
    return name == "userInfo" || isDecoder(access.base) && !Self.standardMembers.contains(name)
  }

  /// Its name, if the call is of a reader's method.
  private func method(of call: FunctionCallExprSyntax) -> String? {
    if let access = call.calledExpression.as(MemberAccessExprSyntax.self) {
      return contains(access.base) ? access.declName.baseName.bareText : nil
    }
    guard isSelfReader, let name = call.calledExpression.as(DeclReferenceExprSyntax.self)?.baseName.bareText else {
      return nil
    }
    let isOwn =
      Self.standardMembers.contains(name) || call.arguments.contains { $0.label?.text.hasSuffix("Key") == true }
    return isOwn || name.lowercased().contains("decode") && !name.isCapitalized ? name : nil
  }

  func read(madeBy call: FunctionCallExprSyntax) -> Read? {
    let access = call.calledExpression.as(MemberAccessExprSyntax.self)
    let name = access?.declName.baseName.bareText ?? call.calledExpression.lastName ?? ""
    let isMethod = method(of: call) != nil
    let takesReader = isMethod || call.arguments.contains { contains($0.expression) }
    var (input, isKeyed) = Self.key(among: call.arguments, mayBeUnlabelled: takesReader)
    guard input != .unnamedRead || takesReader && !(isMethod && contains(ExprSyntax(call))) else {
      return nil
    }
    // Whether some key is there is not a value that a stand-in could change.
    if isMethod, name == "contains", input == .unnamedRead { return nil }
    let isInitializer = call.arguments.first?.label?.text == "from" && (name == "init" || name.isCapitalized)
    let isStandard =
      isMethod && Self.standardMembers.contains(name)
      && Self.standardLabels.isSuperset(of: call.arguments.map(\.label?.text))
      && !(name.hasPrefix("decode") && call.arguments.first?.expression.isImplicitMember == true)
    let isHelper = !isInitializer && !isStandard
    let isConfigured = call.arguments.last?.label?.text == "configuration"
    let takesDecoder = ([access?.base] + call.arguments.map(\.expression)).contains(where: isDecoder)

    var handOver: DecodingBody.Call?
    if isInitializer, takesReader {
      let type = name == "init" ? access?.base?.lastName ?? "" : name
      if input == .unnamedRead { input = .call(type) }
      handOver = DecodingBody.Call(callee: .decodingInitializer, name: type, read: input, isKeyed: false)
    } else if isHelper, takesReader, call.parent?.is(ThrowStmtSyntax.self) != true {
      if input == .unnamedRead, !isKeyed { input = .call(name) }
      let keepsReader = name.isCapitalized || name == "init" && access?.base?.lastName != "self"
      handOver = DecodingBody.Call(
        callee: keepsReader ? .unknown : .function, name: name, read: input, isKeyed: isKeyed)
    }
    return Read(
      input: input, isMethod: isMethod, mayUseState: isHelper && takesDecoder,
      mayGoDeeper: isHelper && input != .call(name) || isConfigured,
      canFail: Self.hasTry(around: call), call: handOver)
  }

  /// For `try container[.id]`.
  func read(madeBy call: SubscriptCallExprSyntax) -> Read? {
    guard contains(call.calledExpression) else { return nil }
    let (input, _) = Self.key(among: call.arguments, mayBeUnlabelled: true)
    let handOver = DecodingBody.Call(callee: .unknown, name: "subscript", read: input, isKeyed: true)
    return Read(input: input, isMethod: true, mayUseState: false, mayGoDeeper: true, canFail: true, call: handOver)
  }

  /// The key that is spelled among the arguments, and whether there is one at all.
  private static func key(among arguments: LabeledExprListSyntax, mayBeUnlabelled: Bool) -> (
    InitializerSummary.Input, Bool
  ) {
    let labelled = arguments.filter { $0.label?.text.lowercased().hasSuffix("key") == true }
    let unlabelled = arguments.filter { mayBeUnlabelled && $0.label == nil && $0.expression.isImplicitMember }
    let keys = labelled.isEmpty ? unlabelled : labelled
    guard keys.count == 1, let key = keys.first?.expression else { return (.unnamedRead, false) }
    let name = key.as(MemberAccessExprSyntax.self)?.declName.baseName.bareText
    return (name.map(InitializerSummary.Input.key) ?? .unnamedRead, true)
  }

  private static func hasTry(around call: FunctionCallExprSyntax) -> Bool {
    let statement = sequence(first: Syntax(call), next: \.parent).first { $0.is(CodeBlockItemSyntax.self) }
    return statement?.tokens(viewMode: .sourceAccurate).contains { $0.tokenKind == .keyword(.try) } != false
  }

  private func isDecoder(_ expression: ExprSyntax?) -> Bool {
    expression?.as(DeclReferenceExprSyntax.self).map { decoders.contains($0.baseName.bareText) } == true
  }
}

extension ExprSyntax {
  /// Whether it is such as `.id`.
  fileprivate var isImplicitMember: Bool { self.as(MemberAccessExprSyntax.self).map { $0.base == nil } ?? false }

  /// `B` for `A.B<C>`.
  fileprivate var lastName: String? {
    switch self.as(ExprSyntaxEnum.self) {
    case .declReferenceExpr(let name): name.baseName.bareText
    case .memberAccessExpr(let access): access.declName.baseName.bareText
    case .genericSpecializationExpr(let generic): generic.expression.lastName
    case .superExpr: "super"
    case .arrayExpr: "Array"
    case .dictionaryExpr: "Dictionary"
    default: nil
    }
  }
}
