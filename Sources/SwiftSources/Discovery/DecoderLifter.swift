import CodascopeBasics
import SwiftSyntax

/// Takes the code that builds a decoder out of the function that uses it.
///
///     func read(_ data: Data) throws -> Entry {          { () throws -> JSONDecoder in
///       let decoder = JSONDecoder()                        let branch: Int64 = 1
///       decoder.userInfo = [.branch: branch]        →      do { let decoder = JSONDecoder()
///       return try decoder.decode(Entry.self, …)                decoder.userInfo = [.branch: branch]
///     }                                                         return decoder } }()
///
/// The properties and methods that the code uses become local ones. A value that only a caller could give becomes a
/// placeholder.
struct DecoderLifter {
  private let catalog: Catalog
  private let function: ItemID
  private let parameters: [FunctionParameterSyntax]
  /// Of what the code needs from outside, each after those that it needs itself.
  private var declarations: [String] = []
  /// Of the properties that are never changed.
  private var initialValues: [String: String] = [:]
  private var declaredNames: Set<String> = []
  private var placeholders: [(name: String, value: String)] = []

  /// One for each call of a `JSONDecoder` in the function.
  static func decoders(of function: ItemID, in catalog: Catalog) throws(UserFacingError) -> [(
    call: DecodeCall, decoder: LiftedDecoder
  )] {
    guard let syntax = ItemSyntax(function, in: catalog).declaration else { return [] }
    let types = DecoderTypes(catalog: catalog, function: function)
    var found: [(call: DecodeCall, decoder: LiftedDecoder)] = []
    for call in DecodeCall.all(in: syntax) where types.isDecoder(call.decoder) {
      var lifter = DecoderLifter(function, syntax: syntax, in: catalog)
      let code = try lifter.closure(giving: call.decoder, after: StatementSlice.statements(before: call.syntax))
      found.append(
        (
          call,
          LiftedDecoder(
            code: code, file: function.file, placeholders: lifter.placeholders.map { "\($0.name) = \($0.value)" })
        ))
    }
    return found
  }

  private init(_ function: ItemID, syntax: Syntax, in catalog: Catalog) {
    self.catalog = catalog
    self.function = function
    parameters = Array(syntax.descendants(of: FunctionParameterListSyntax.self).first ?? [])
  }

  private mutating func closure(giving value: ExprSyntax, after candidates: [CodeBlockItemSyntax])
    throws(UserFacingError) -> String
  {
    let statements = StatementSlice(making: Set(value.variableNames), among: candidates).statements
    let locals = Set(statements.flatMap(\.declaredNames))
    let body = try spell(statements, locals: locals)
    let result = try spell(value, locals: locals)
    guard !body.isEmpty || !declarations.isEmpty else { return result }
    if body.isEmpty, declarations.count == 1, let initial = initialValues[result] { return initial }
    // `let decoder = JSONDecoder.api` needs no closure around it.
    let alias = statements.count == 1 ? statements[0].item.as(VariableDeclSyntax.self)?.bindings.first : nil
    if let alias, declarations.isEmpty, alias.typeAnnotation == nil, alias.pattern.trimmedDescription == result,
      let initial = alias.initializer
    {
      return try spell(initial.value, locals: [])
    }
    let inner = body + ["return " + result]
    return
      (["{ () throws -> JSONDecoder in"] + declarations + (declarations.isEmpty ? inner : ["do {"] + inner + ["}"]) + [
        "}()"
      ]).joined(separator: "\n")
  }

  private mutating func spell(
    _ statements: [CodeBlockItemSyntax], locals: Set<String>, renaming: [String: String] = [:]
  ) throws(UserFacingError) -> [String] {
    var lines: [String] = []
    for statement in statements {
      if let check = statement.item.as(GuardStmtSyntax.self) {
        lines.append(
          "guard \(try spell(check.conditions, locals: locals, renaming: renaming)) else { throw CancellationError() }")
      } else {
        lines.append(try spell(statement, locals: locals, renaming: renaming))
      }
    }
    try refuseGuesses(in: statements)
    return lines
  }

  /// A placeholder may go into the decoder, but must not choose between strategies.
  private func refuseGuesses(in statements: [CodeBlockItemSyntax]) throws(UserFacingError) {
    var guessed = Set(placeholders.map(\.name))
    for statement in statements {
      let isGuessed = !guessed.isDisjoint(with: statement.variableNames + statement.declaredNames)
      if isGuessed, statement.item.is(VariableDeclSyntax.self) { guessed.formUnion(statement.declaredNames) }
      let conditions =
        statement.descendants(of: ConditionElementListSyntax.self).map(Syntax.init)
        + statement.descendants(of: SwitchExprSyntax.self).map { Syntax($0.subject) }
        + statement.descendants(of: UnresolvedTernaryExprSyntax.self).compactMap(\.parent)
      let names = conditions.flatMap { $0.variableNames + $0.declaredNames }
      let words = statement.tokens(viewMode: .sourceAccurate).map(\.text)
      let onlyFillsUserInfo =
        statement.item.is(GuardStmtSyntax.self)
        || words.contains("userInfo") && !words.contains { $0.hasSuffix("Strategy") }
      if let name = names.first(where: guessed.contains), !onlyFillsUserInfo {
        throw UserFacingError("how its decoder is set up depends on \(name), which only the app knows")
      }
    }
  }

  /// The code with the names of its type's members made to work outside that type, and with no comments.
  private mutating func spell(_ node: some SyntaxProtocol, locals: Set<String>, renaming: [String: String] = [:])
    throws(UserFacingError) -> String
  {
    let locals = locals.union(node.declaredNames)
    var text = ""
    var isAfterSelf = false
    for token in node.tokens(viewMode: .sourceAccurate) {
      let reference = token.parent?.as(DeclReferenceExprSyntax.self)
      let next = token.nextToken(viewMode: .sourceAccurate)
      if !token.leadingTrivia.isEmpty { text += token.leadingTrivia.contains(where: \.isNewline) ? "\n" : " " }
      if token.text == "self", reference?.qualifier == nil, next?.tokenKind == .period {
        isAfterSelf = true
        continue
      }
      if isAfterSelf, token.tokenKind == .period { continue }
      // `if let siteID` also uses the outer variable of that name.
      let isShorthand =
        token.parent?.parent?.as(OptionalBindingConditionSyntax.self).map { $0.initializer == nil } == true
      let isFree =
        (reference != nil && reference?.qualifier == nil || token.parent?.is(IdentifierTypeSyntax.self) == true)
        && !isLocal(token, among: locals)
      if isAfterSelf || isFree || isShorthand {
        if let renamed = renaming[token.bareText] {
          text += renamed
        } else {
          text += try outsideName(for: token, isMember: isAfterSelf)
        }
      } else {
        text += token.text
      }
      isAfterSelf = false
      text += token.trailingTrivia.isEmpty ? "" : " "
    }
    return text.trimmingCharacters(in: .whitespacesAndNewlines)
  }

  private func parameter(named name: String) -> FunctionParameterSyntax? {
    parameters.first { ($0.secondName ?? $0.firstName).bareText == name }
  }

  /// In `let id = id`, the second is not the local variable.
  private func isLocal(_ token: TokenSyntax, among locals: Set<String>) -> Bool {
    let binding = sequence(first: Syntax(token), next: \.parent).first { $0.is(InitializerClauseSyntax.self) }?.parent
    let isOwnValue =
      binding?.firstToken(viewMode: .sourceAccurate).map { [$0, $0.nextToken(viewMode: .sourceAccurate)] }?.contains {
        $0?.text == token.text
      } == true
    return locals.contains(token.bareText)
      && !(isOwnValue && parameter(named: token.bareText) != nil)
  }

  private mutating func outsideName(for token: TokenSyntax, isMember: Bool) throws(UserFacingError) -> String {
    let name = token.bareText
    let scopes = catalog.scopes(around: function)
    if name == "Self", let owner = scopes.first { return catalog.name(of: owner) }
    if name == "self" { throw UserFacingError("its decoder is given the object itself, which only the app has") }
    if !isMember, let parameter = parameter(named: name) {
      if declaredNames.insert(name).inserted {
        try declare(name, as: parameter.type, value: parameter.defaultValue?.value, in: function)
      }
      return token.text
    }
    for scope in scopes {
      let members = catalog.lineage(of: scope).flatMap(catalog.members(of:)).filter { catalog[$0].name == name }
      guard let member = members.first else { continue }
      if catalog[member].kind.isType { return catalog.qualifiedName(of: member) }
      if catalog[member].traits.contains(.static) || catalog[member].kind == .enumCase {
        return catalog.name(of: scope) + "." + token.text
      }
      if declaredNames.insert(name).inserted { try declare(member: member) }
      break
    }
    return token.text
  }

  private mutating func declare(_ name: String, as type: TypeSyntax, value: ExprSyntax?, in item: ItemID)
    throws(UserFacingError)
  {
    let head = "let \(name.swiftIdentifier): \(try spell(type, locals: [])) = "
    if let value {
      let code = try spell(value, locals: [])
      return declarations.append(head + code)
    }
    let isDecoder = type.dottedNames.contains(
      where: DecoderTypes(catalog: catalog, function: item).isDecoder(typeNamed:))
    guard !isDecoder, let placeholder = PlaceholderValues(catalog: catalog).value(of: type, in: item) else {
      throw UserFacingError("it gets \(name) from outside, and no \(type.trimmedDescription) can be made up for that")
    }
    placeholders.append((name, placeholder))
    declarations.append(head + placeholder)
  }

  private mutating func declare(member: ItemID) throws(UserFacingError) {
    let name = catalog[member].name
    let syntax = ItemSyntax(member, in: catalog).declaration
    if let method = syntax?.as(FunctionDeclSyntax.self), let body = method.body {
      let signature = try spell(method.signature, locals: [])
      let code = try spell(body, locals: Set(method.signature.declaredNames))
      return declarations.append("func \(method.name.text)\(signature) \(code)")
    }
    guard
      let binding = syntax?.as(VariableDeclSyntax.self)?.bindings.first(where: { $0.pattern.declaredNames == [name] })
    else { return }
    let isComputed = binding.accessorBlock?.accessors.is(CodeBlockItemListSyntax.self) == true
    let setUp = try isComputed ? nil : setUp(of: member, binding)
    if setUp == nil, !isComputed, binding.initializer == nil, let type = binding.typeAnnotation?.type {
      return try declare(name, as: type, value: nil, in: member)
    }
    if let setUp { return declarations.append(setUp) }
    if let value = binding.initializer?.value, value.rootName?.isCapitalized == true {
      initialValues[name] = try spell(value, locals: [])
    }
    let code = try "var " + spell(binding, locals: [])
    declarations.append(code)
  }

  /// The declaration of a property with what an initializer does to it; nil if none does more than store its argument.
  private mutating func setUp(of property: ItemID, _ binding: PatternBindingSyntax) throws(UserFacingError) -> String? {
    let name = catalog[property].name
    let writers = (catalog.owner(of: property).map(catalog.members(of:)) ?? []).filter { id in
      id != property && id != function
        && catalog[id].mutations.references.contains { $0.isRooted && $0.path[0] == name }
    }
    let isDecoder = DecoderTypes(catalog: catalog, function: property).isDecoder(typeNamed: catalog[property].value)
    if isDecoder, let other = writers.first(where: { catalog[$0].kind != .initializer }) {
      throw UserFacingError("\(name) is changed by \(catalog.qualifiedName(of: other)), which is not run here")
    }
    guard let initializer = writers.first(where: { catalog[$0].kind == .initializer }),
      let syntax = ItemSyntax(initializer, in: catalog).declaration,
      let body = syntax.as(InitializerDeclSyntax.self)?.body
    else { return nil }
    var inner = DecoderLifter(initializer, syntax: syntax, in: catalog)
    inner.declaredNames = declaredNames.subtracting(inner.parameters.flatMap(\.declaredNames))
    let statements = StatementSlice(making: [name], among: Array(body.statements)).statements
    // A parameter of the property's name is spelled as it is; only `self.name` is the property then.
    let namesake = inner.parameter(named: name)
    if let parameter = namesake {
      try inner.declare(name, as: parameter.type, value: parameter.defaultValue?.value, in: initializer)
    }
    let own = name + "OfSelf"
    let lines = try inner.spell(
      statements, locals: Set(statements.flatMap(\.declaredNames) + (namesake == nil ? [] : [name])),
      renaming: [name: own])
    placeholders += inner.placeholders
    let type =
      try binding.typeAnnotation.map { annotation throws(UserFacingError) in try spell(annotation, locals: []) } ?? ""
    let initial = try binding.initializer.map { clause throws(UserFacingError) in try spell(clause, locals: []) } ?? ""
    return
      (["var \(own)\(type) \(initial)", "do {"] + inner.declarations + ["do {"] + lines + [
        "}", "}", "let \(name.swiftIdentifier) = \(own)",
      ]).joined(separator: "\n")
  }
}
