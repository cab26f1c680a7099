import CodascopeBasics

/// Says which of the project's decoders a model is likeliest to be decoded with. Nil stands for a plain `JSONDecoder`.
final class DecoderRanking {
  private let calls: RootFinder
  private let graph: ModelGraph
  private let speller: ModelSpeller
  private let declared: [DecoderDeclaration]
  /// By declaration, the decoders of the roots that hold it.
  private lazy var inheritedDecoders: [ItemID: [String?]] = speller.sorted(calls.roots.keys).reduce(into: [:]) {
    found, root in
    for id in graph.declarations(within: root) { found[id, default: []] += calls.roots[root] ?? [] }
  }

  init(calls: RootFinder, graph: ModelGraph, speller: ModelSpeller, declared: [DecoderDeclaration]) {
    self.calls = calls
    self.graph = graph
    self.speller = speller
    self.declared = declared
  }

  /// The type that a user means by `model`, in the form in which the project decodes it. Nil if there is none.
  func type(named model: String, in index: SourceIndex) -> ModelType? {
    var resolver = ModelResolver(index: index, spelling: model)
    guard resolver.resolves(), let first = resolver.types.first else { return nil }
    let written = TypeReader(in: first, of: index.catalog).type(spelled: model)
    return calls.roots[written] != nil ? written : .declared(first, arguments: [])
  }

  /// The likeliest first.
  func decoders(for type: ModelType) -> [String?] {
    if let own = calls.roots[type], !own.isEmpty { return Array(Self.plainestFirst(own).prefix(4)) }
    let inherited = type.declaration.flatMap { inheritedDecoders[$0] } ?? []
    let known =
      inherited.withoutRepeats.prefix(2) + Self.plainestFirst(calls.generalDecoders) + declared.map(\.expression)
    return (known.withoutRepeats.prefix(4) + [nil]).withoutRepeats
  }

  /// Where a project has several, such as `api` and `apiLegacy`, the usual one tends to have the shortest name.
  private static func plainestFirst(_ decoders: [String?]) -> [String?] {
    decoders.sorted { $0?.count ?? .max < $1?.count ?? .max }
  }
}

extension SourceIndex {
  /// The project's decoders that may suit a model, the likeliest first.
  ///
  /// It reads only the files that mention `word`, such as `userInfo`. If some of those also name the model and have a
  /// decoder for it, it reads only them.
  package func decoders(for model: String, inFilesMentioning word: String) -> [String] {
    suitableDecoders.value(for: [model, word]) {
      let setting = files(mentioning: word)
      let words = model.swiftNames
      let naming = setting.filter { words.contains(where: catalog.files[$0].hasWord) }
      let nearest = decoders(for: model, in: naming)
      return nearest.isEmpty ? decoders(for: model, in: setting) : nearest
    }
  }

  /// All that the project offers, found without parsing the files that have nothing to do with decoders.
  package func decoders(startingWithThoseFor model: String) -> [String] {
    let files = files(mentioning: "JSONDecoder")
    let declared = DecoderSearch(catalog).declarations(in: files).map(\.expression)
    return (decoders(for: model, in: files) + declared).withoutRepeats
  }

  private func files(mentioning word: String) -> [Int] {
    catalog.filesOfferingModels.filter { catalog.files[$0].hasWord(word) }
  }

  private func decoders(for model: String, in files: [Int]) -> [String] {
    let ranking = DecoderRanking(
      calls: RootFinder(catalog, in: files), graph: ModelGraph(catalog), speller: ModelSpeller(catalog: catalog),
      declared: DecoderSearch(catalog).declarations(in: files))
    return ranking.type(named: model, in: self).map(ranking.decoders(for:))?.compactMap(\.self) ?? []
  }
}
