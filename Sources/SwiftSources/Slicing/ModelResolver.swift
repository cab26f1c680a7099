import CodascopeBasics
import SwiftParser
import SwiftSyntax

/// Finds the declarations that the names in a type expression mean.
struct ModelResolver {
  let index: SourceIndex
  let spelling: String
  private(set) var types: [ItemID] = []
  /// Those of them that are no generic arguments.
  private(set) var decodedTypes: [ItemID] = []
  private(set) var foreignNames: [String] = []

  private var catalog: Catalog { index.catalog }

  init(index: SourceIndex, spelling: String) {
    self.index = index
    self.spelling = spelling
  }

  /// The type written afresh, so that nothing but names and brackets reaches the compiler.
  ///
  /// - Parameter mustDecode: False for a generic argument, which may be a tag or a strategy.
  mutating func code(for type: TypeSyntax, mustDecode: Bool) throws(UserFacingError) -> String {
    switch type.as(TypeSyntaxEnum.self) {
    case .arrayType(let array): return "[\(try code(for: array.element, mustDecode: mustDecode))]"
    case .optionalType(let optional):
      return "Swift.Optional<\(try code(for: optional.wrappedType, mustDecode: mustDecode))>"
    case .dictionaryType(let dictionary):
      let key = try code(for: dictionary.key, mustDecode: mustDecode)
      return "[\(key): \(try code(for: dictionary.value, mustDecode: mustDecode))]"
    default: break
    }
    var path: [String] = []
    var arguments: [String] = []
    var next: TypeSyntax? = type
    while let current = next {
      if let metatype = current.as(MetatypeTypeSyntax.self) {
        path.insert(metatype.metatypeSpecifier.text, at: 0)
        arguments.insert("", at: 0)
        next = metatype.baseType
        continue
      }
      let member = current.as(MemberTypeSyntax.self)
      let first = current.as(IdentifierTypeSyntax.self)
      guard let name = member?.name ?? first?.name else { throw notDecodable }
      path.insert(name.bareText, at: 0)
      arguments.insert(try code(for: member?.genericArgumentClause ?? first?.genericArgumentClause), at: 0)
      next = member?.baseType
    }
    guard let id = try declaration(at: path, mustDecode: mustDecode) else {
      foreignNames.append(path.joined(separator: "."))
      return zip(path, arguments).map { $0 + $1 }.joined(separator: ".")
    }
    types.append(id)
    if mustDecode { decodedTypes.append(id) }
    let parameters = catalog[id].genericParameters
    guard parameters.isEmpty || arguments.last != "" else {
      let example = "\(catalog[id].name)<\(parameters.joined(separator: ", "))>"
      throw UserFacingError("\(catalog[id].name) is generic: give its arguments, as in '\(example)'")
    }
    let names = catalog.qualifiedName(of: id).pieces(separatedBy: ".").map { Self.alias(for: $0) ?? "`\($0)`" }
    let padded = (Array(repeating: "", count: names.count) + arguments).suffix(names.count)
    return zip(names, padded).map { $0 + $1 }.joined(separator: ".")
  }

  /// Whether `spelling` is a type that can be decoded.
  mutating func resolves() -> Bool {
    var parser = Parser(spelling)
    return (try? code(for: TypeSyntax.parse(from: &parser), mustDecode: true)) != nil
  }

  /// After a dot, `Type` and `Protocol` always mean a metatype, so a type of such a name is reached by an alias.
  static func alias(for name: String) -> String? { name == "Type" || name == "Protocol" ? "Codascope" + name : nil }

  private var notDecodable: UserFacingError { UserFacingError("'\(spelling)' is not a Decodable type") }

  private mutating func code(for clause: GenericArgumentClauseSyntax?) throws(UserFacingError) -> String {
    guard let clause else { return "" }
    var arguments: [String] = []
    for argument in clause.arguments {
      guard let type = Syntax(argument.argument).as(TypeSyntax.self) else { throw notDecodable }
      arguments.append(try code(for: type, mustDecode: false))
    }
    return "<\(arguments.joined(separator: ", "))>"
  }

  /// Nil for a type of Swift or Foundation.
  private func declaration(at path: [String], mustDecode: Bool) throws(UserFacingError) -> ItemID? {
    let name = path.joined(separator: ".")
    let isStandard = ["Swift", "Foundation"].contains(path[0]) || SystemNames.decodableTypes.contains(path[0])
    let all = TypeNames(catalog).types(endingIn: path).filter { id in
      catalog[id].kind != .associatedType && (!isStandard || catalog.qualifiedName(of: id) == name)
    }
    let decodable = all.filter { mayDecode($0) && catalog[$0].kind != .protocol }
    let certain = decodable.filter { catalog.isDecodable(.declared($0)) || UnknownDecoding(catalog).hasCodingMacro($0) }
    let aliases = decodable.filter { catalog[$0].kind == .alias && catalog.qualifiedName(of: $0) == name }
    let candidates =
      [decodable.filter((certain + aliases).contains), decodable, mustDecode ? [] : all].first { !$0.isEmpty } ?? []
    guard let best = candidates.first else {
      if let other = all.first {
        let reason = catalog[other].kind == .protocol ? "is a protocol: name a type that adopts it" : "is not Decodable"
        throw UserFacingError("\(catalog.qualifiedName(of: other)) (\(catalog.place(of: other))) \(reason)")
      }
      if isStandard { return nil }
      throw unknown(name)
    }
    let closest = candidates.filter {
      TypeNames(catalog).distance(of: $0, from: path) == TypeNames(catalog).distance(of: best, from: path)
    }
    // An alias that re-exports a type is not a second type.
    let rivals = closest.filter { id in
      catalog[id].kind != .alias
        || !catalog.lineage(of: .declared(id)).dropFirst().compactMap(\.declaration).contains(where: closest.contains)
    }
    let nominal = rivals.filter { catalog[$0].kind != .alias }
    guard nominal.count == 1 || rivals.count <= 1 else { throw ambiguous(name, among: rivals) }
    return nominal.first ?? rivals.first ?? best
  }

  /// An alias, or a supertype from a missing module, leaves it to the compiler to say.
  private func mayDecode(_ id: ItemID) -> Bool {
    catalog[id].kind == .alias || catalog.isDecodable(.declared(id)) || UnknownDecoding(catalog).hasCodingMacro(id)
      || catalog.lineage(of: .declared(id)).compactMap(\.foreignName).contains {
        !SystemNames.isPortable($0) && !SystemNames.inertProtocols.contains($0)
      }
  }

  private func unknown(_ name: String) -> UserFacingError {
    // A syntax error may hide the declaration.
    let mentioning = catalog.files.filter { $0.role <= .inGivenFolder && $0.hasWord(name.lastNamePart) }
    if let error = mentioning.lazy.compactMap(\.syntaxError).first { return error }
    let models = index.listing.models.map(\.name)
    let names = models + models.compactMap { $0.split(separator: ".").last.map(String.init) }
    let advice = name.nearest(among: names + SystemNames.decodableTypes.sorted()).map { "; did you mean '\($0)'?" }
    return catalog.files.isEmpty
      ? UserFacingError("there is no standard type named '\(name)'" + (advice ?? "; name its file with --source"))
      : UserFacingError("there is no type named '\(name)' in the sources" + (advice ?? ""))
  }

  private func ambiguous(_ name: String, among rivals: [ItemID]) -> UserFacingError {
    let names = TypeNames(catalog).distinctNames(of: rivals)
    let advice = Set(names).count < names.count ? "add the file of one as a --source" : "name one in full"
    let lines = zip(names, rivals).map { "\n  \($0)  \(catalog.place(of: $1))" }
    return UserFacingError("'\(name)' could be any of these; \(advice):" + lines.joined())
  }
}
