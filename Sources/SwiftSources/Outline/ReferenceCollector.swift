import SwiftIfConfig
import SwiftSyntax

/// Gathers the names that a piece of syntax mentions.
final class ReferenceCollector: SyntaxVisitor {
  private let regions: ConfiguredRegions?
  private var spellings: Set<String> = []
  private var locals: Set<String> = []
  private var outerLocals: [Set<String>] = []
  private var logStatements: [Item.Mark] = []
  private var mutations: Set<String> = []
  private var isInLogStatement: Bool = false
  /// Local variables that start as a chain of names, and so may be another name for a shared object.
  private var aliases: [String: [String]] = [:]
  /// Those that start as a new value of a type that is not called a logger.
  private var madeLocals: Set<String> = []

  init(regions: ConfiguredRegions? = nil) {
    self.regions = regions
    super.init(viewMode: .sourceAccurate)
  }

  /// - Parameter locals: Names that mean nothing outside, such as those of parameters.
  func references(in nodes: [(any SyntaxProtocol)?], locals: Set<String> = []) -> ReferenceList {
    spellings = []
    self.locals = locals
    for case let node? in nodes { walk(node) }
    return ReferenceList(text: spellings.sorted().joined(separator: "\n"))
  }

  /// What the syntax that was walked since the last call logs and changes.
  func takeEffects() -> (logStatements: [Item.Mark], mutations: ReferenceList) {
    defer {
      logStatements = []
      mutations = []
      aliases = [:]
      madeLocals = []
    }
    return (logStatements, ReferenceList(text: mutations.sorted().joined(separator: "\n")))
  }

  override func visitPost(_ node: SequenceExprSyntax) {
    for (target, symbol) in zip(node.elements, node.elements.dropFirst()) where symbol.isAssignment {
      noteMutation(of: target)
    }
  }

  override func visitPost(_ node: InOutExprSyntax) { noteMutation(of: node.expression) }

  private func noteMutation(of target: ExprSyntax?) {
    guard var path = target?.namesAlongChain, !path.isEmpty else { return }
    if madeLocals.contains(path[0]), locals.contains(path[0]) { return }
    if path.count > 1, locals.contains(path[0]), let alias = aliases[path[0]] { path = alias + path.dropFirst() }
    let isLocal = locals.contains(path[0])
    if isLocal || path[0] == "self" || path[0] == "Self" { path.removeFirst() }
    if !path.isEmpty { mutations.insert(Reference(path: path, isRooted: !isLocal).spelling) }
  }

  override func visit(_ node: IfConfigDeclSyntax) -> SyntaxVisitorContinueKind {
    if let elements = regions?.activeClause(for: node)?.elements { walk(elements) }
    return .skipChildren
  }

  override func visit(_ node: CodeBlockItemListSyntax) -> SyntaxVisitorContinueKind {
    outerLocals.append(locals)
    return .visitChildren
  }

  override func visitPost(_ node: CodeBlockItemListSyntax) { locals = outerLocals.removeLast() }

  override func visitPost(_ node: VariableDeclSyntax) {
    guard node.parent?.is(CodeBlockItemSyntax.self) == true else { return }
    for binding in node.bindings {
      guard let name = binding.pattern.as(IdentifierPatternSyntax.self)?.identifier.bareText else { continue }
      let value = binding.initializer?.value
      if value?.constructedTypeName.map({ $0.isCapitalized && !$0.hasSuffix("Logger") }) == true {
        madeLocals.insert(name)
      }
      // Through a constant, only an object can be changed.
      let chain =
        node.bindingSpecifier.text == "let" && value?.is(FunctionCallExprSyntax.self) == false
        ? value?.namesAlongChain : nil
      aliases[name] = chain?.first.map(locals.contains) == false ? chain : nil
      locals.insert(name)
    }
  }

  override func visit(_ node: DeclReferenceExprSyntax) -> SyntaxVisitorContinueKind {
    node.baseName.tokenKind == .binaryOperator(node.baseName.text)
      ? addOperator(node.baseName) : add(chain(endingIn: ExprSyntax(node)))
  }

  override func visit(_ node: MemberAccessExprSyntax) -> SyntaxVisitorContinueKind {
    add(chain(endingIn: ExprSyntax(node)))
  }

  override func visit(_ node: FunctionCallExprSyntax) -> SyntaxVisitorContinueKind {
    // An object that the code has made itself may be collecting the lines for a purpose.
    if !isInLogStatement, node.isLogStatement, node.calledExpression.rootName.map(madeLocals.contains) != true {
      let inner = ReferenceCollector(regions: regions)
      inner.isInLogStatement = true
      let name = node.calledExpression.namesAlongChain.suffix(1)
      logStatements.append(
        Item.Mark(
          names: Array(name), range: node.trimmedBytes, references: inner.references(in: [node], locals: locals)))
      return .skipChildren
    }
    let method = node.calledExpression.as(MemberAccessExprSyntax.self)
    if let method, SystemNames.mutatingMethods.contains(method.declName.baseName.text) { noteMutation(of: method.base) }
    var callee = chain(endingIn: node.calledExpression)
    if callee.path.isEmpty { callee.path = ["init"] }
    if node.trailingClosure == nil {
      callee.labels = node.arguments.map { $0.label?.bareText ?? "_" }
    } else if callee.path.last?.isCapitalized == true {
      callee.path.append("init")
    }
    walk(node.arguments)
    if let closure = node.trailingClosure { walk(closure) }
    walk(node.additionalTrailingClosures)
    return add(callee)
  }

  override func visit(_ node: IdentifierTypeSyntax) -> SyntaxVisitorContinueKind {
    spellings.insert(node.name.bareText)
    return .visitChildren
  }

  override func visit(_ node: MemberTypeSyntax) -> SyntaxVisitorContinueKind {
    var type: TypeSyntax? = TypeSyntax(node)
    while let current = type {
      let member = current.as(MemberTypeSyntax.self)
      if let arguments = member?.genericArgumentClause ?? current.as(IdentifierTypeSyntax.self)?.genericArgumentClause {
        walk(arguments)
      }
      if member == nil, !current.is(IdentifierTypeSyntax.self) { walk(current) }
      type = member?.baseType
    }
    spellings.insert(TypeSyntax(node).dottedNames.first ?? "." + node.name.bareText)
    return .skipChildren
  }

  override func visit(_ node: KeyPathPropertyComponentSyntax) -> SyntaxVisitorContinueKind {
    add(Reference(path: [node.declName.baseName.bareText], isRooted: false))
  }

  override func visit(_ node: OptionalBindingConditionSyntax) -> SyntaxVisitorContinueKind {
    if node.initializer == nil { spellings.insert(node.pattern.trimmedDescription) }
    return .visitChildren
  }

  override func visitPost(_ node: SubscriptCallExprSyntax) {
    _ = add(Reference(path: ["subscript"], isRooted: false, labels: node.arguments.map { $0.label?.bareText ?? "_" }))
  }
  override func visitPost(_ node: ExpressionSegmentSyntax) { spellings.insert(".appendInterpolation") }
  override func visitPost(_ node: SwitchExprSyntax) { spellings.insert(".~=") }
  override func visitPost(_ node: BinaryOperatorExprSyntax) { _ = addOperator(node.operator) }
  override func visitPost(_ node: PrefixOperatorExprSyntax) { _ = addOperator(node.operator) }
  override func visitPost(_ node: PostfixOperatorExprSyntax) { _ = addOperator(node.operator) }
  override func visitPost(_ node: OperatorPrecedenceAndTypesSyntax) { spellings.insert(node.precedenceGroup.text) }

  private func addOperator(_ token: TokenSyntax) -> SyntaxVisitorContinueKind {
    token.text.contains(".") ? .skipChildren : add(Reference(path: [token.text], isRooted: false))
  }

  private func add(_ reference: Reference) -> SyntaxVisitorContinueKind {
    var reference = reference
    if reference.isRooted, locals.contains(reference.path[0]) {
      reference = Reference(path: Array(reference.path.dropFirst()), isRooted: false, labels: reference.labels)
    }
    if !reference.path.isEmpty { spellings.insert(reference.spelling) }
    return .skipChildren
  }

  /// The names at the end of an expression. What precedes them is walked.
  private func chain(endingIn expression: ExprSyntax) -> Reference {
    var names: [String] = []
    var next: ExprSyntax? = expression
    while let current = next {
      if let name = current.as(DeclReferenceExprSyntax.self) {
        return Reference(path: [name.baseName.bareText] + names.reversed(), isRooted: true)
      } else if let access = current.as(MemberAccessExprSyntax.self) {
        names.append(access.declName.baseName.bareText)
        next = access.base
      } else if let specialization = current.as(GenericSpecializationExprSyntax.self) {
        walk(specialization.genericArgumentClause)
        next = specialization.expression
      } else {
        walk(current)
        next = nil
      }
    }
    return Reference(path: names.reversed(), isRooted: false)
  }
}
