import CodascopeBasics
import SwiftSyntax

/// Follows decoded values through an initializer, to see which reads they decide. It errs towards a dependence.
///
/// In `kind = try c.decode(…, forKey: .kind); if kind == "a" { size = try c.decode(…, forKey: .size) }`, the read of
/// `size` depends on `kind`. A condition that only leads to a throw decides no read: that is a check.
struct BranchReader {
  /// The keys that a value comes from.
  private typealias Sources = Set<String>

  private var branches: Branches = Branches()
  private var variables: [String: Sources] = [:]
  private var readers: Readers
  /// Local functions and closures with a name. Their bodies count where they are used.
  private var routines: [String: (signature: Syntax?, body: CodeBlockItemListSyntax)] = [:]
  /// The routines being followed.
  private var calls: [String] = []
  /// The keys read so far, in order.
  private var reads: [String] = []
  /// What decides whether the code in hand runs.
  private var conditions: Sources = []
  /// What decides whether the function or a turn of a loop has been left by now.
  private var exits: Sources = []
  /// The same for the nearest loop or `switch`.
  private var breaks: Sources = []
  /// What decides whether a `throw` has been reached.
  private var throwing: Sources = []
  /// The values that are checked together with others.
  private var weighed: Sources = []

  /// Keys go by the names of their cases.
  static func branches(in body: CodeBlockSyntax, decoder: String, parameters: Set<String>) -> Branches {
    var reader = BranchReader(readers: Readers(decoder: decoder))
    for name in parameters { reader.variables[name] = [] }
    reader.walk(body)
    if !reader.weighed.isEmpty { reader.branches.deciders[Branches.refusal] = reader.weighed }
    return reader.branches
  }

  private init(readers: Readers) { self.readers = readers }

  private var deciding: Sources { conditions.union(exits).union(breaks) }

  @discardableResult
  private mutating func walk(_ node: (some SyntaxProtocol)?) -> Sources {
    guard let node = node.map(Syntax.init) else { return [] }
    switch node.as(SyntaxEnum.self) {
    case .declReferenceExpr(let name): return follow(name.baseName.bareText) ?? sources(of: name.baseName.bareText)
    case .memberAccessExpr(let access):
      let name = access.declName.baseName.bareText
      if access.base?.trimmedDescription == "self" { return sources(of: name) }
      return readers.mayReachState(access) ? [Branches.state] : name == "self" ? [] : walk(access.base)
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
    case .whileStmt(let loop): return walk(breakable: [Syntax(loop.body)], if: list(loop.conditions))
    case .forStmt(let loop):
      let turns = assign(loop.sequence, to: loop.pattern).union(walk(loop.whereClause))
      return walk(breakable: [Syntax(loop.body)], if: turns)
    case .switchExpr(let choice): return walk(choice: choice)
    case .doStmt(let attempt): return walk(attempt: attempt)
    case .closureExpr(let closure): return walk(routine: closure.statements, if: [])
    case .codeBlockItemList(let statements):
      for function in statements.compactMap({ $0.item.as(FunctionDeclSyntax.self) }) {
        routines[function.name.bareText] = function.body.map { (Syntax(function.signature), $0.statements) }
      }
      return walk(children: node)
    case .breakStmt(let jump) where jump.label == nil: breaks.formUnion(conditions)
    case .returnStmt, .continueStmt, .breakStmt:
      defer { exits.formUnion(conditions) }
      return walk(children: node)
    case .throwStmt(let refusal):
      throwing.formUnion(deciding)
      noteCheck(
        of: Set(refusal.expression.as(FunctionCallExprSyntax.self).flatMap(readers.read)?.key.map { [$0] } ?? []))
    case .functionDecl: break
    default: return walk(children: node)
    }
    return []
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

  private mutating func walk(breakable bodies: [Syntax?], if condition: Sources) -> Sources {
    let outer = breaks
    defer { breaks = outer }
    return walk(bodies, if: condition)
  }

  private mutating func walk(routine body: CodeBlockItemListSyntax, if condition: Sources) -> Sources {
    let outer = exits
    defer { exits = outer }
    return walk([Syntax(body)], if: condition)
  }

  /// Nil unless the name is a routine's. The limit on depth ends recursion, and bounds the time.
  private mutating func follow(_ name: String, given inputs: Sources = []) -> Sources? {
    guard let routine = routines[name], calls.count < 4, !calls.contains(name) else { return nil }
    let outer = variables
    let parameters = routine.signature.map(Self.boundNames) ?? []
    calls.append(name)
    defer {
      for name in parameters { variables[name] = outer[name] }
      calls.removeLast()
    }
    for name in parameters { variables[name] = inputs }
    return walk(routine: routine.body, if: inputs)
  }

  /// Each condition is reached only if those before it held.
  private mutating func list(_ conditions: ConditionElementListSyntax) -> Sources {
    conditions.reduce([]) { walk([Syntax($1)], if: $0) }
  }

  private mutating func walk(choice: SwitchExprSyntax) -> Sources {
    var subject = walk(choice.subject)
    let cases = choice.cases.compactMap { $0.as(SwitchCaseSyntax.self) }
    for label in cases.map(\.label) {
      for name in Self.boundNames(in: label) { variables[name, default: []].formUnion(subject) }
      subject.formUnion(walk(label))
    }
    return walk(breakable: cases.map { Syntax($0.statements) }, if: subject)
  }

  /// What decides whether an error is caught for good decides whether the read that threw it had to succeed.
  private mutating func walk(attempt: DoStmtSyntax) -> Sources {
    let start = reads.count
    var all = walk(attempt.body)
    let (attempted, outer) = (reads[start...], throwing)
    throwing = []
    for clause in attempt.catchClauses {
      for name in ["error"] + clause.catchItems.compactMap(\.pattern).flatMap(Self.boundNames) { variables[name] = [] }
      let filter = clause.catchItems.reduce(into: Sources()) { $0.formUnion(walk($1.whereClause)) }
      throwing.formUnion(filter)
      all.formUnion(walk([Syntax(clause.body)], if: filter))
    }
    note(attempted, decidedBy: throwing)
    throwing.formUnion(outer)
    return all
  }

  /// The parser leaves operators in a flat list.
  private mutating func walk(operands: ArraySlice<ExprSyntax>) -> Sources {
    if operands.dropFirst().first?.is(AssignmentExprSyntax.self) == true, let target = operands.first {
      return store(walk(operands: operands.dropFirst(2)), in: target, from: operands.last)
    }
    var (all, condition) = (Sources(), Sources())
    for operand in operands {
      let symbol = operand.as(BinaryOperatorExprSyntax.self)?.operator.text ?? ""
      if operand.is(UnresolvedTernaryExprSyntax.self) || ["&&", "||", "??"].contains(symbol) { condition = all }
      all.formUnion(walk([Syntax(operand)], if: condition))
    }
    return all
  }

  private mutating func walk(call: FunctionCallExprSyntax) -> Sources {
    let inputs = call.arguments.reduce(into: Sources()) { $0.formUnion(walk($1.expression)) }
    let name = call.calledExpression.as(DeclReferenceExprSyntax.self)?.baseName.bareText
    let callee = name.flatMap { follow($0, given: inputs) } ?? walk(call.calledExpression)
    // A closure runs on what the call is given, as in `kind.map { try … }`.
    let closures = walk(
      [call.trailingClosure.map(Syntax.init), Syntax(call.additionalTrailingClosures)], if: callee.union(inputs))
    guard let read = readers.read(madeBy: call) else {
      if call.parent?.is(TryExprSyntax.self) == true { noteCheck(of: closures) }
      // A `Result` holds its read's error until then.
      if call.calledExpression.as(MemberAccessExprSyntax.self)?.declName.baseName.text == "get" {
        note(reads.filter(callee.contains), decidedBy: deciding)
      }
      return closures
    }
    let key = read.key ?? Branches.otherRead
    // A type that is called, as in `Payload(from: decoder)`, is no state.
    var given = read.isMethod ? inputs : inputs.union(callee.subtracting([Branches.state]))
    if read.mayUseState { given.insert(Branches.state) }
    note([key], decidedBy: read.canFail ? given.union(deciding) : [])
    reads.append(key)
    return closures.subtracting([Branches.state]).union(given).union(
      read.mayGoDeeper ? [key, Branches.otherRead] : [key])
  }

  private mutating func note(_ keys: some Sequence<String>, decidedBy sources: Sources) {
    for key in keys { branches.deciders[key, default: []].formUnion(sources) }
  }

  private mutating func noteCheck(of subjects: Sources) {
    let values = subjects.union(deciding).subtracting([Branches.state])
    if values.count > 1 { weighed.formUnion(values) }
  }

  private mutating func assign(_ value: ExprSyntax?, to pattern: PatternSyntax) -> Sources {
    guard let closure = value?.as(ClosureExprSyntax.self) else { return store(walk(value), in: pattern, from: value) }
    routines[pattern.trimmedDescription] = (closure.signature.map(Syntax.init), closure.statements)
    return []
  }

  private mutating func store(_ sources: Sources, in target: some SyntaxProtocol, from value: ExprSyntax?) -> Sources {
    for name in Self.boundNames(in: target) {
      variables[name, default: []].formUnion(sources.union(conditions))
      if readers.contains(value) { readers.containers.insert(name) }
    }
    return sources
  }

  /// A name that was never assigned is a global, or a property or method that may use any value so far.
  private func sources(of name: String) -> Sources {
    if let known = variables[name] { return known }
    if name.isCapitalized || name.hasPrefix("$") { return name.isCapitalized ? [Branches.state] : [] }
    return name == "super" ? [] : Set(branches.deciders.keys).union([Branches.state])
  }

  private static func boundNames(in node: some SyntaxProtocol) -> [String] {
    node.tokens(viewMode: .sourceAccurate).filter { $0.tokenKind == .identifier($0.text) }.map(\.bareText)
      .filter { !$0.isCapitalized }
  }
}
