import CodascopeBasics
import SwiftParser
import SwiftSyntax

/// An expression that the user typed, checked and resolved against the sources.
struct EntryPoint {
  enum Role: String { case model, decoder, configuration, setup }

  let role: Role
  /// As typed.
  let spelling: String
  /// With short names written out.
  private(set) var code: String = ""
  /// The types of a model, and the declarations that the chains of names in an expression pass through.
  private(set) var items: [ItemID] = []
  private(set) var references: [Reference] = []
  /// Of `items`, the types that are decoded, as opposed to generic arguments.
  private(set) var modelTypes: [ItemID] = []
  private(set) var mutations: [Reference] = []
  /// Instance members that the expression reads as `Type.member`.
  private(set) var membersMadeStatic: Set<ItemID> = []

  var option: String { "--\(role.rawValue) \(spelling)" }

  /// Set if it was taken out of a function, whose file then decides what its names mean.
  private(set) var lifted: LiftedDecoder?
  /// Why it cannot be run. In a shared library it then keeps its place, so that the others can be.
  private(set) var refusal: UserFacingError?

  static func all(for request: ModelRequest, in index: SourceIndex) throws(UserFacingError) -> [EntryPoint] {
    var entries: [EntryPoint] = []
    for (role, spelling) in request.models.map({ (Role.model, $0) }) + request.decoders.map({ (Role.decoder, $0) }) {
      do {
        entries.append(
          try role == .model ? EntryPoint(model: spelling, in: index) : EntryPoint(decoder: spelling, in: index.catalog)
        )
      } catch {
        guard request.isShared else { throw error }
        entries.append(EntryPoint(role, spelling: spelling, refusal: error))
      }
    }
    if let configuration = request.configuration {
      guard !request.models.isEmpty else { throw UserFacingError("--configuration needs a --model") }
      entries.append(try EntryPoint(.configuration, spelling: configuration, in: index.catalog))
    }
    if let setup = request.setup { entries.append(try EntryPoint(setup: setup, in: index.catalog)) }
    return entries
  }

  /// The modules that declare what these name, or make it Decodable.
  static func modules(of entries: [EntryPoint], in catalog: Catalog) -> Set<String> {
    let named = entries.flatMap(\.items)
    let conformers = named.flatMap { catalog.conformingBodies(of: .declared($0)) }.filter {
      !Necessity(catalog).canOmit($0)
    }
    let declaring = (named + conformers).map(\.file).filter { !catalog.files[$0].role.isSubstitute }
    let files = declaring + entries.compactMap(\.lifted?.file)
    return files.isEmpty ? [""] : Set(files.map { catalog.files[$0].module })
  }

  init(_ role: Role, spelling: String, refusal: UserFacingError) {
    self.role = role
    self.spelling = spelling
    self.refusal = refusal
    code = role == .model ? "Swift.Int" : "Foundation.JSONDecoder()"
  }

  private init(decoder: String, in catalog: Catalog) throws(UserFacingError) {
    try self.init(.decoder, spelling: decoder, lifted: LiftedDecoder.named(decoder, in: catalog), in: catalog)
  }

  private init(setup: String, in catalog: Catalog) throws(UserFacingError) {
    role = .setup
    spelling = setup
    let syntax = Parser.parse(source: setup)
    guard !syntax.hasError else { throw UserFacingError("\(option): these are not Swift statements") }
    try resolve(Syntax(syntax), in: catalog)
  }

  private init(model: String, in index: SourceIndex) throws(UserFacingError) {
    role = .model
    spelling = model
    var parser = Parser(model)
    let type = TypeSyntax.parse(from: &parser)
    guard !type.hasError else { throw UserFacingError("'\(model)' is not a Swift type") }
    var resolver = ModelResolver(index: index, spelling: model)
    code = try resolver.code(for: type, mustDecode: true)
    items = resolver.types
    modelTypes = resolver.decodedTypes
    references = resolver.foreignNames.map { Reference($0) }
  }

  private init(_ role: Role, spelling: String, lifted: LiftedDecoder? = nil, in catalog: Catalog)
    throws(UserFacingError)
  {
    self.role = role
    self.spelling = spelling
    self.lifted = lifted
    var parser = Parser(lifted?.code ?? spelling)
    let syntax = ExprSyntax.parse(from: &parser)
    guard !syntax.hasError else { throw UserFacingError("\(option): this is not one Swift expression") }
    try resolve(Syntax(syntax), in: catalog)
  }

  private mutating func resolve(_ syntax: Syntax, in catalog: Catalog) throws(UserFacingError) {
    code = syntax.trimmedDescription
    let collector = ReferenceCollector()
    references = collector.references(in: [syntax]).references
    mutations = collector.takeEffects().mutations.references
    for reference in references where reference.isRooted { try follow(reference, in: catalog) }
  }

  /// The file that its code must be in, to reach private declarations.
  func privateHome(in catalog: Catalog) -> Int? {
    lifted?.file
      ?? items.first { id in
        ([id] + catalog.scopes(around: id).compactMap(\.declaration)).contains { catalog[$0].traits.contains(.private) }
      }?.file
  }

  private mutating func follow(_ reference: Reference, in catalog: Catalog) throws(UserFacingError) {
    let root =
      lifted.flatMap { catalog.topLevel(reference.path[0], from: $0.file).first }
      ?? catalog.topLevelItems(named: reference.path[0]).filter { catalog[$0].kind != .statement }
      .min { catalog.files[$0.file].role < catalog.files[$1.file].role }
    items += root.map { [$0] } ?? []
    var type = root.map(TypeID.declared) ?? .foreign(reference.path[0])
    for name in reference.path.dropFirst() {
      guard let member = catalog.members(of: type).first(where: { catalog[$0].name == name }) else { return }
      items.append(member)
      type = .declared(member)
      guard [.property, .function].contains(catalog[member].kind), !catalog[member].traits.contains(.static) else {
        continue
      }
      guard DecoderSearch(catalog).canBeReadWithoutInstance(member) else {
        throw UserFacingError(
          "\(option): \(name) (\(catalog.place(of: member))) depends on an instance; "
            + "make one in the expression, or write the \(role.rawValue) in a --replace file")
      }
      membersMadeStatic.insert(member)
    }
  }
}
