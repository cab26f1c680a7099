import CodascopeBasics
import SwiftSyntax

/// Follows decoded values through an initializer, to see which reads they decide. It errs towards a dependence.
///
/// In `kind = try c.decode(…, forKey: .kind); if kind == "a" { size = try c.decode(…, forKey: .size) }`, the read of
/// `size` depends on `kind`. A condition that only leads to a throw decides nothing: that is a check.
struct BranchReader {
  /// The keys that a value comes from.
  private typealias Sources = Set<String>

  private var branches: Branches = Branches()
  private var variables: [String: Sources] = [:]
  /// The decoder, and the containers made from it.
  private var readers: Set<String>
  /// What decides whether the code in hand runs.
  private var conditions: Sources = []
  /// What decides whether the initializer or a loop has been left by now.
  private var exits: Sources = []

  /// Keys go by the names of their cases.
  static func branches(in body: CodeBlockSyntax, decoder: String, parameters: Set<String>) -> Branches {
    var reader = BranchReader(readers: [decoder])
    for name in parameters { reader.variables[name] = [] }
    reader.walk(body)
    return reader.branches
  }

  private init(readers: Set<String>) { self.readers = readers }

  @discardableResult
  private mutating func walk(_ node: (some SyntaxProtocol)?) -> Sources {
    guard let node = node.map(Syntax.init) else { return [] }
    switch node.as(SyntaxEnum.self) {
    case .declReferenceExpr(let name): return sources(of: name.baseName.bareText)
    case .memberAccessExpr(let access):
      let name = access.declName.baseName.bareText
      if access.base?.trimmedDescription == "self" { return sources(of: name) }
      return name == "userInfo" ? [Branches.state] : name == "self" ? [] : walk(access.base)
    case .functionCallExpr(let call): return walk(call: call)
    case .sequenceExpr(let sequence): return walk(operands: Array(sequence.elements)[...])
    case .patternBinding(let binding): return assign(binding.initializer?.value, to: binding.pattern)
    case .optionalBindingCondition(let binding):
      return binding.initializer.map { assign($0.value, to: binding.pattern) }
        ?? sources(of: binding.pattern.trimmedDescription)
    case .matchingPatternCondition(let match): return assign(match.initializer.value, to: match.pattern)
    case .ifExpr(let choice):
      return walk([Syntax(choice.body), choice.elseBody.map(Syntax.init)], if: list(choice.conditions))
    case .guardStmt(let check): return walk([Syntax(check.body)], if: list(check.conditions))
    case .whileStmt(let loop): return walk([Syntax(loop.body)], if: list(loop.conditions))
    case .forStmt(let loop):
      return walk([Syntax(loop.body)], if: assign(loop.sequence, to: loop.pattern).union(walk(loop.whereClause)))
    case .switchExpr(let choice):
      var subject = walk(choice.subject)
      for label in choice.cases.compactMap({ $0.as(SwitchCaseSyntax.self)?.label }) {
        for name in Self.boundNames(in: label) { variables[name] = subject }
        subject.formUnion(walk(label))
      }
      return walk(choice.cases.map { $0.as(SwitchCaseSyntax.self).map { Syntax($0.statements) } }, if: subject)
    case .returnStmt, .continueStmt:
      defer { if !isInClosure(node) { exits.formUnion(conditions) } }
      return walk(children: node)
    case .throwStmt: return []
    default: return walk(children: node)
    }
  }

  private mutating func walk(children node: Syntax) -> Sources {
    node.children(viewMode: .sourceAccurate).reduce(into: []) { $0.formUnion(walk($1)) }
  }

  private mutating func walk(_ bodies: [Syntax?], if condition: Sources) -> Sources {
    let outer = conditions
    conditions.formUnion(condition)
    defer { conditions = outer }
    return bodies.reduce(into: condition) { $0.formUnion(walk($1)) }
  }

  /// Each condition is reached only if those before it held.
  private mutating func list(_ conditions: ConditionElementListSyntax) -> Sources {
    conditions.reduce([]) { walk([Syntax($1)], if: $0) }
  }

  /// The parser leaves operators in a flat list.
  private mutating func walk(operands: ArraySlice<ExprSyntax>) -> Sources {
    if operands.dropFirst().first?.is(AssignmentExprSyntax.self) == true, let target = operands.first {
      return store(walk(operands: operands.dropFirst(2)), in: target, from: operands.last)
    }
    var (all, deciding) = (Sources(), Sources())
    for operand in operands {
      let symbol = operand.as(BinaryOperatorExprSyntax.self)?.operator.text ?? ""
      if operand.is(UnresolvedTernaryExprSyntax.self) || ["&&", "||", "??"].contains(symbol) { deciding = all }
      all.formUnion(walk([Syntax(operand)], if: deciding))
    }
    return all
  }

  private mutating func walk(call: FunctionCallExprSyntax) -> Sources {
    let access = call.calledExpression.as(MemberAccessExprSyntax.self)
    let isContains = access?.declName.baseName.text == "contains" && isReader(access?.base)
    let keyArgument = call.arguments.first { $0.label?.text.hasSuffix("Key") == true || isContains }?.expression
    let key = keyArgument?.as(MemberAccessExprSyntax.self)?.declName.baseName.bareText
    let callee = access.map { walk($0) } ?? walk(call.calledExpression)
    let inputs = call.arguments.reduce(into: Sources()) { $0.formUnion(walk($1.expression)) }
    // A closure runs on what the call is given, as in `kind.map { try … }`.
    let closures = walk(
      [call.trailingClosure.map(Syntax.init), Syntax(call.additionalTrailingClosures)], if: callee.union(inputs))
    let method = access?.declName.baseName.text.lowercased() ?? ""
    guard key != nil || isReader(access?.base) || call.arguments.contains(where: { isReader($0.expression) }),
      key != nil || !method.hasSuffix("container")
    else { return closures }
    let read = key ?? Branches.otherRead
    // A type that is called, as in `Payload(from: decoder)`, is no state.
    let given = isReader(access?.base) ? inputs : inputs.union(callee.subtracting([Branches.state]))
    branches.deciders[read, default: []].formUnion(given.union(conditions).union(exits))
    return closures.subtracting([Branches.state]).union(given).union([read])
  }

  private mutating func assign(_ value: ExprSyntax?, to pattern: PatternSyntax) -> Sources {
    store(walk(value), in: pattern, from: value)
  }

  private mutating func store(_ sources: Sources, in target: some SyntaxProtocol, from value: ExprSyntax?) -> Sources {
    for name in Self.boundNames(in: target) {
      variables[name, default: []].formUnion(sources.union(conditions))
      if isReader(value) { readers.insert(name) }
    }
    return sources
  }

  /// A name that was never assigned is a global, or a property or method that may use any value so far.
  private func sources(of name: String) -> Sources {
    if let known = variables[name] { return known }
    if name.isCapitalized || name.hasPrefix("$") { return name.isCapitalized ? [Branches.state] : [] }
    return name == "super" ? [] : Set(branches.deciders.keys).union([Branches.state])
  }

  /// Whether it is the decoder, a container, or a call that makes one.
  private func isReader(_ expression: ExprSyntax?) -> Bool {
    if let attempt = expression?.as(TryExprSyntax.self) { return isReader(attempt.expression) }
    if let passed = expression?.as(InOutExprSyntax.self) { return isReader(passed.expression) }
    if let chain = expression?.as(OptionalChainingExprSyntax.self) { return isReader(chain.expression) }
    if let name = expression?.as(DeclReferenceExprSyntax.self) { return readers.contains(name.baseName.bareText) }
    let access = expression?.as(FunctionCallExprSyntax.self)?.calledExpression.as(MemberAccessExprSyntax.self)
    let method = access?.declName.baseName.text.lowercased() ?? ""
    return (method.hasSuffix("container") || method == "superdecoder") && isReader(access?.base)
  }

  private func isInClosure(_ node: Syntax) -> Bool {
    sequence(first: node, next: \.parent).first { $0.is(ClosureExprSyntax.self) || $0.is(FunctionDeclSyntax.self) }
      != nil
  }

  private static func boundNames(in node: some SyntaxProtocol) -> [String] {
    node.tokens(viewMode: .sourceAccurate).filter { $0.tokenKind == .identifier($0.text) }.map(\.bareText)
      .filter { !$0.isCapitalized }
  }
}
