import CodascopeBasics
import SwiftParser
import SwiftSyntax

/// Follows decoded values through an initializer, to see which reads they decide. It errs towards a dependence.
///
/// In `kind = try c.decode(…, forKey: .kind); if kind == "a" { size = try c.decode(…, forKey: .size) }`, the read of
/// `size` depends on `kind`. A condition that only leads to a throw decides no read: that is a check.
struct BranchReader {
  /// The inputs that a value comes from.
  private typealias Sources = Set<InitializerSummary.Input>

  private static var mostLiterals: Int { 8 }

  private var body: DecodingBody = DecodingBody()
  private var variables: [String: Sources] = [:]
  private var readers: Readers
  /// Local functions and closures with a name. Their bodies count where they are used.
  private var routines: [String: (signature: Syntax?, body: CodeBlockItemListSyntax)] = [:]
  /// The routines being followed.
  private var calls: [String] = []
  /// The keys read so far, in order.
  private var reads: [InitializerSummary.Input] = []
  /// What decides whether the code in hand runs.
  private var conditions: Sources = []
  /// What decides whether the function or a turn of a loop has been left by now.
  private var exits: Sources = []
  /// The same for the nearest loop or `switch`.
  private var breaks: Sources = []
  /// What decides whether a `throw` has been reached.
  private var throwing: Sources = []

  static func read(_ code: CodeBlockSyntax, readers: Readers, parameters: Set<String>) -> DecodingBody {
    var reader = BranchReader(readers: readers)
    for name in parameters.union(["self"]) { reader.variables[name] = [] }
    reader.readers.addContainers(usedIn: Syntax(code))
    reader.walk(code)
    reader.body.summary.traits.insert(.isHandWritten)
    return reader.body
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
      if access.base?.trimmedDescription == "self", !readers.contains(access.base) { return sources(of: name) }
      if readers.mayReachState(access) { return [.sharedState] }
      return name == "self" ? [] : walk(access.base)
    case .functionCallExpr(let call): return walk(call: call)
    case .subscriptCallExpr(let call):
      let inputs = walk(children: node)
      return readers.read(madeBy: call).map { note($0, given: walk(call.arguments)) } ?? inputs
    case .tryExpr(let attempt):
      if attempt.questionOrExclamationMark != nil { body.summary.traits.insert(.mayCatch) }
      return walk(attempt.expression)
    case .stringLiteralExpr(let literal):
      noteLiteral(literal)
      return walk(children: node)
    case .sequenceExpr(let sequence): return walk(operands: Array(sequence.elements)[...])
    case .patternBinding(let binding): return assign(binding.initializer?.value, to: binding.pattern)
    case .optionalBindingCondition(let binding):
      return binding.initializer.map { assign($0.value, to: binding.pattern) }
        ?? sources(of: binding.pattern.trimmedDescription)
    case .matchingPatternCondition(let match): return assign(match.initializer.value, to: match.pattern)
    case .ifExpr(let choice):
      let condition = list(choice.conditions)
      if Self.refuses(choice.body), Self.testsForConstant(choice.conditions, with: "!=") { exits.formUnion(condition) }
      return walk([Syntax(choice.body), choice.elseBody.map(Syntax.init)], if: condition)
    case .guardStmt(let check):
      let condition = list(check.conditions)
      if Self.refuses(check.body), Self.testsForConstant(check.conditions, with: "==") { exits.formUnion(condition) }
      return walk([Syntax(check.body)], if: condition)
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
      let named = refusal.expression.as(FunctionCallExprSyntax.self).flatMap(readers.read(madeBy:))?.input
      noteCheck(of: Set([named].compactMap(\.self)).subtracting([.unnamedRead]))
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

  private mutating func walk(routine statements: CodeBlockItemListSyntax, if condition: Sources) -> Sources {
    let outer = exits
    defer { exits = outer }
    return walk([Syntax(statements)], if: condition)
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

  /// Whether the block ends by throwing an error of its own, as opposed to one that it has caught.
  private static func refuses(_ block: CodeBlockSyntax) -> Bool {
    block.statements.last?.item.as(ThrowStmtSyntax.self)?.expression.is(DeclReferenceExprSyntax.self) == false
  }

  /// Whether a condition compares a value with one text or case, as in `guard type == "text"`. Such a value is a
  /// discriminator even if all that the initializer does for other values is to throw.
  private static func testsForConstant(_ conditions: ConditionElementListSyntax, with comparison: String) -> Bool {
    let operands = conditions.compactMap { $0.condition.as(SequenceExprSyntax.self) }.flatMap(\.elements)
    return zip(operands, operands.dropFirst()).contains { symbol, constant in
      let isConstant =
        constant.is(StringLiteralExprSyntax.self)
        || constant.is(MemberAccessExprSyntax.self) && constant.rootName?.isCapitalized != false
      return isConstant && symbol.as(BinaryOperatorExprSyntax.self)?.operator.text == comparison
    }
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
    let attempted = reads[start...]
    let outer = throwing
    if !attempt.catchClauses.isEmpty { body.summary.traits.insert(.mayCatch) }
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
    var all = Sources()
    var condition = Sources()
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
    if name == "Result" { body.summary.traits.insert(.mayCatch) }
    let read = readers.read(madeBy: call)
    let isOwnMethod = name != nil && read?.isMethod == true
    let callee = name.flatMap { follow($0, given: inputs) } ?? (isOwnMethod ? [] : walk(call.calledExpression))
    // A closure runs on what the call is given, as in `kind.map { try … }`.
    let closures = walk(
      [call.trailingClosure.map(Syntax.init), Syntax(call.additionalTrailingClosures)], if: callee.union(inputs))
    guard let read else {
      // Opening a container with no spelled key can fail too, though it gives no value that could decide anything.
      let deciders = inputs.union(deciding).subtracting([.sharedState])
      if readers.contains(ExprSyntax(call)), !deciders.isEmpty { note([.unnamedRead], decidedBy: deciders) }
      if call.parent?.is(TryExprSyntax.self) == true, !readers.contains(ExprSyntax(call)) { noteCheck(of: closures) }
      // A `Result` holds its read's error until then.
      if call.calledExpression.as(MemberAccessExprSyntax.self)?.declName.baseName.text == "get" {
        note(reads.filter(callee.contains), decidedBy: deciding)
      }
      return closures
    }
    // A type that is called, as in `Payload(from: decoder)`, is no state.
    let given = inputs.union(callee.subtracting([.sharedState]))
    return closures.subtracting([.sharedState]).union(note(read, given: given))
  }

  /// Returns what the read's value comes from.
  private mutating func note(_ read: Readers.Read, given inputs: Sources) -> Sources {
    let given = read.mayUseState ? inputs.union([.sharedState]) : inputs
    note([read.input], decidedBy: read.canFail ? given.union(deciding) : [])
    reads.append(read.input)
    if let call = read.call, !body.calls.contains(call) { body.calls.append(call) }
    return given.union(read.mayGoDeeper ? [read.input, .unnamedRead] : [read.input])
  }

  private mutating func note(_ reads: some Sequence<InitializerSummary.Input>, decidedBy sources: Sources) {
    for read in reads { body.summary.deciders[read, default: []].formUnion(sources) }
  }

  private mutating func noteCheck(of subjects: Sources) {
    let values = subjects.union(deciding).subtracting([.sharedState])
    body.summary.checked.formUnion(values)
    if values.count > 1 { body.summary.checkedTogether.formUnion(values) }
  }

  /// Keeps a text that stands in a `case` or beside an operator, and not one that is part of a message.
  private mutating func noteLiteral(_ literal: StringLiteralExprSyntax) {
    let isCompared =
      literal.parent?.is(ExpressionPatternSyntax.self) == true || literal.parent?.is(ExprListSyntax.self) == true
    guard isCompared, let text = literal.representedLiteralValue, !text.isEmpty, !body.summary.literals.contains(text),
      body.summary.literals.count < Self.mostLiterals
    else { return }
    body.summary.literals.append(text)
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
    if name.isCapitalized || name.hasPrefix("$") { return name.isCapitalized ? [.sharedState] : [] }
    return name == "super" ? [] : Set(body.summary.deciders.keys).union([.sharedState])
  }

  private static func boundNames(in node: some SyntaxProtocol) -> [String] {
    node.tokens(viewMode: .sourceAccurate).filter { $0.tokenKind == .identifier($0.text) }.map(\.bareText)
      .filter { !$0.isCapitalized }
  }
}
