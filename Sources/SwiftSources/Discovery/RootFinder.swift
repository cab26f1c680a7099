import CodascopeBasics
import Platform
import SwiftSyntax

/// Finds the types that the project decodes whole documents as, and the decoders that it uses for them.
struct RootFinder {
  /// A function that decodes whatever type its caller asks for.
  private struct Helper {
    let function: ItemID
    let decoders: [String?]
    let depth: Int
  }

  /// With the `--decoder` of each place that decodes it; nil stands for a plain `JSONDecoder`. Where no call could be
  /// followed to a decoder, there is none.
  private(set) var roots: [ModelType: [String?]] = [:]
  /// The names of the types whose own functions decode each root.
  private(set) var readers: [ModelType: [String]] = [:]
  /// Those of generic functions, which may decode any type.
  private(set) var generalDecoders: [String?] = []
  /// Instances of generic models that the sources spell anywhere.
  private(set) var instances: Set<ModelType> = []

  private let catalog: Catalog
  private let files: [Int]
  private let functions: [ItemID]
  private var helpers: [Helper] = []

  /// Reads the calls in these files.
  init(_ catalog: Catalog, in files: [Int]) {
    self.catalog = catalog
    self.files = files
    functions = catalog.items(in: files, where: \.kind.isCallable)
    for function in functions where DecodeCall.mayBeIn(catalog[function]) { readDecodeCalls(in: function) }
    generalDecoders = helpers.flatMap(\.decoders).withoutRepeats
    var next = 0
    while next < min(helpers.count, 200) {
      readCalls(of: helpers[next])
      next += 1
    }
    readGenericTypes()
  }

  private mutating func readDecodeCalls(in function: ItemID) {
    let found = (try? DecoderLifter.decoders(of: function, in: catalog)) ?? []
    let reader = TypeReader(in: function, of: catalog)
    for (call, lifted) in found {
      let decoders = Set(found.map(\.decoder.code)).count == 1 ? [name(of: lifted, in: function)] : []
      if let type = reader.type(passedAs: call.type), type.isConcrete {
        add(type, decoders: decoders)
        readers[type, default: []] += catalog.owner(of: function).map { [catalog.name(of: $0)] } ?? []
      } else {
        addHelper(function, decoders: decoders, depth: 0)
      }
    }
  }

  /// An expression that needs nothing of the function is its own name.
  private func name(of lifted: LiftedDecoder, in function: ItemID) -> String? {
    if lifted.code == "JSONDecoder()" { return nil }
    let path = Reference(lifted.code).path
    let root = catalog.topLevelItems(named: path.first ?? "")
    let isShared =
      !lifted.code.contains("\n") && root.count <= 1 && root.allSatisfy { !catalog[$0].traits.contains(.private) }
    let owner = catalog.owner(of: function)?.declaration.map { type in
      let namesakes = TypeNames(catalog).types(endingIn: catalog.qualifiedName(of: type).pieces(separatedBy: "."))
        .filter {
          $0 != type
        }
      return TypeNames(catalog).distinctNames(of: [type] + namesakes)[0] + "." + catalog[function].signature
    }
    return isShared ? lifted.code : owner ?? catalog.qualifiedName(of: function)
  }

  private mutating func add(_ type: ModelType, decoders: [String?]) {
    roots[type] = (roots[type, default: []] + decoders).withoutRepeats
  }

  private mutating func addHelper(_ function: ItemID, decoders: [String?], depth: Int) {
    guard depth < 6, !helpers.contains(where: { $0.function == function && $0.decoders == decoders }) else { return }
    helpers.append(Helper(function: function, decoders: decoders, depth: depth))
  }

  /// Calls are matched by name and labels, as the type of a receiver is unknown.
  private mutating func readCalls(of helper: Helper) {
    let callee = catalog[helper.function]
    guard callee.kind == .function else { return }
    for caller in functions where caller != helper.function && catalog[caller].bodyReferences.mentions(callee.name) {
      let references = catalog[caller].bodyReferences.references
      guard references.contains(where: { $0.path.last == callee.name && callee.accepts($0.labels) }),
        let syntax = ItemSyntax(caller, in: catalog).declaration
      else { continue }
      let types = DecoderTypes(catalog: catalog, function: caller)
      for call in syntax.descendants(of: FunctionCallExprSyntax.self)
      where call.calledExpression.lastToken(viewMode: .sourceAccurate)?.text == callee.name {
        let labels = call.trailingClosure == nil ? call.arguments.map { $0.label?.text ?? "_" } : nil
        guard callee.accepts(labels), DecodeCall(call).map({ types.isDecoder($0.decoder) }) != true else { continue }
        if let type = decodedType(of: call, in: caller) {
          add(type, decoders: helper.decoders)
        } else if !catalog[caller].genericParameters.isEmpty {
          addHelper(caller, decoders: helper.decoders, depth: helper.depth + 1)
        }
      }
    }
  }

  /// From a type that is passed, or else from what the result is given to.
  private func decodedType(of call: FunctionCallExprSyntax, in caller: ItemID) -> ModelType? {
    let reader = TypeReader(in: caller, of: catalog)
    let around = sequence(first: Syntax(call), next: \.parent).prefix { !$0.is(CodeBlockItemListSyntax.self) }
    let annotations = around.compactMap { $0.as(PatternBindingSyntax.self)?.typeAnnotation?.type }
    let closureParameters =
      call.trailingClosure?.signature?.descendants(of: ClosureParameterSyntax.self).compactMap(\.type) ?? []
    let spelled =
      call.arguments.compactMap { reader.type(passedAs: $0.expression) }
      + (annotations + closureParameters).map(reader.type)
    guard spelled.isEmpty else { return spelled.lazy.compactMap { Self.model(in: $0, catalog) }.first }
    let isStored = around.contains { $0.is(PatternBindingSyntax.self) }
    return isStored ? nil : Self.decodedType(inResultOf: caller, catalog)
  }

  /// The model in a function's result, or in that which it hands to a completion handler.
  private static func decodedType(inResultOf function: ItemID, _ catalog: Catalog) -> ModelType? {
    guard catalog[function].genericParameters.isEmpty,
      let signature = ItemSyntax(function, in: catalog).declaration?.as(FunctionDeclSyntax.self)?.signature
    else { return nil }
    let handlers = signature.parameterClause.parameters.map(\.type).filter {
      !$0.descendants(of: FunctionTypeSyntax.self).isEmpty
    }
    let types = [signature.returnClause?.type].compactMap(\.self) + handlers
    return types.lazy.compactMap { model(in: TypeReader(in: function, of: catalog).type($0), catalog) }.first
  }

  /// The type itself if it can be decoded, or else such an argument of it, as in `Result<User, Error>`.
  private static func model(in type: ModelType, _ catalog: Catalog) -> ModelType? {
    if type.isConcrete, let id = type.declaration, catalog.isDecodable(.declared(id)) { return type }
    switch type {
    case .declared(_, let arguments), .unknown(let arguments):
      return arguments.lazy.compactMap { model(in: $0, catalog) }.first
    default: return nil
    }
  }

  /// `Page<Song>` may be decoded wherever it is spelled, and `Request<User>` says that `User` is.
  private mutating func readGenericTypes() {
    let verdicts: Memo<String, Bool> = Memo()
    for number in files {
      let file = catalog.files[number]
      for bracket in file.text.indices where file.text[bracket] == UInt8(ascii: "<") {
        let start = file.text[..<bracket].lastIndex { !$0.isNamePart && $0 != .period }.map { $0 + 1 } ?? 0
        let name = file.text(in: start..<bracket).lastNamePart
        guard verdicts.value(for: name, otherwise: { catalog.types(named: name).contains(where: isGenericOverModels) }),
          let item = file.outline.items.lastIndex(where: { $0.range.contains(start) })
        else { continue }
        let reader = TypeReader(in: ItemID(file: number, index: item), of: catalog)
        let type = reader.type(spelled: file.text(in: start..<min(bracket + 200, file.text.count)))
        guard let model = Self.model(in: type, catalog) else { continue }
        if model == type { instances.insert(model) } else { add(model, decoders: []) }
      }
    }
  }

  private func isGenericOverModels(_ type: ItemID) -> Bool {
    guard catalog[type].kind.isNominal, !catalog[type].genericParameters.isEmpty else { return false }
    let constraints = catalog[type].headerReferences
    return catalog.isDecodable(.declared(type)) || constraints.mentions("Decodable") || constraints.mentions("Codable")
  }
}
