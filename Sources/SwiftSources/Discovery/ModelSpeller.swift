/// Writes types as `--model` takes them.
struct ModelSpeller {
  let catalog: Catalog
  /// Those that are not simply the qualified name.
  var names: [ItemID: String] = [:]

  /// Those that can be spelled, in the order of their spellings.
  func sorted(_ types: some Sequence<ModelType>) -> [ModelType] {
    let spelled = types.compactMap { type in spelling(of: type).map { (type: type, spelling: $0) } }
    return spelled.sorted { $0.spelling < $1.spelling }.map(\.type)
  }

  /// Nil if a part of it is not Decodable.
  func spelling(of type: ModelType, isArgument: Bool = false) -> String? {
    switch type {
    case .standard(let name): return name
    case .unknown: return nil
    case .array(let element): return spelling(of: element).map { "[\($0)]" }
    case .dictionary(let key, let value):
      return spelling(of: key).flatMap { key in spelling(of: value).map { "[\(key): \($0)]" } }
    case .declared(let id, let arguments):
      let spelled = arguments.compactMap { spelling(of: $0, isArgument: true) }
      let isUsable = isArgument || catalog.isDecodable(.declared(id))
      guard spelled.count == arguments.count,
        let name = names[id] ?? (isUsable ? catalog.qualifiedName(of: id) : nil)
      else { return nil }
      return arguments.isEmpty ? name : "\(name)<\(spelled.joined(separator: ", "))>"
    }
  }
}
