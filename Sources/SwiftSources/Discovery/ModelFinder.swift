import CodascopeBasics
import Foundation
import JSONDocument

/// Finds the models and decoders in the sources that may suit a document. Nothing is compiled or run.
package final class ModelFinder {
  private struct Match {
    let type: ModelType
    let node: Node
    let estimate: KeyOverlap.Estimate
    let affinity: Double
    /// Higher is better.
    let rank: [Double]
  }

  private let index: SourceIndex
  private let graph: ModelGraph
  private let calls: RootFinder
  private let speller: ModelSpeller
  private let ranking: DecoderRanking
  private var words: [ModelType: [[String]]] = [:]

  /// The roots first.
  private lazy var types: [ModelType] = {
    let plain = index.listing.models.filter { $0.genericParameters.isEmpty && !$0.needsConfiguration }.map {
      ModelType.declared($0.item, arguments: [])
    }
    let others = speller.sorted(calls.instances) + plain
    return (speller.sorted(calls.roots.keys) + others + others.map(ModelType.array)).withoutRepeats
  }()

  package init(_ index: SourceIndex) {
    let catalog = index.catalog
    let listing = index.listing
    self.index = index
    graph = ModelGraph(catalog)
    calls = RootFinder(catalog, in: catalog.filesOfferingModels)
    speller = ModelSpeller(
      catalog: catalog, names: Dictionary(uniqueKeysWithValues: listing.models.map { ($0.item, $0.name) }))
    ranking = DecoderRanking(calls: calls, graph: graph, speller: speller, declared: listing.decoders)
  }

  /// For a model that the user has chosen.
  package func candidate(forModel model: String) -> ModelCandidate? {
    ranking.type(named: model, in: index).map { type in
      ModelCandidate(
        model: model, pointer: "", decoders: ranking.decoders(for: type), standing: standing(of: type), keyShare: 1,
        nameAffinity: 1)
    }
  }

  /// The likeliest first.
  ///
  /// - Parameters:
  ///   - original: The document.
  ///   - name: Its file's name, which may name its model.
  ///   - pointer: Where the model must start, or below which.
  ///   - limit: How many to return at most.
  package func candidates(for original: Document, named name: String, under pointer: String, limit: Int)
    -> [ModelCandidate]
  {
    var lenient = original.dialect
    lenient.allowsJSON5 = true
    let document = original.faults.isEmpty || original.dialect.isLines ? original : original.reread(as: lenient)
    guard document.nodeCount > (document.dialect.isLines ? 1 : 0),
      let top = document.node(atPointer: pointer, from: document.dialect.isLines ? Node.root.next : .root)
    else { return [] }
    var overlap = KeyOverlap(document, graph: graph)
    var matches: [Match] = []
    let fileName = String(name.lastPathPart.prefix { $0 != "." }).looseSpelling
    for node in Self.parts(of: top, in: document) {
      for type in types {
        let estimate = overlap.estimate(type, at: node)
        // A value with no keys, such as an empty list, can be paired only by its file's name.
        guard estimate.read > 0 || node == top && estimate.missed == 0 else { continue }
        let affinity = affinity(of: type, to: fileName)
        guard estimate.read > 0 || affinity > 1 else { continue }
        let weighted = estimate.score > 0 ? estimate.score * affinity : estimate.score + affinity / 100
        let rank = [weighted, node == top ? 1 : 0, Double(standing(of: type).rawValue), -Double(estimate.unused)]
        matches.append(Match(type: type, node: node, estimate: estimate, affinity: affinity, rank: rank))
      }
    }
    matches.sort { $1.rank.lexicographicallyPrecedes($0.rank) }
    let size = overlap.size(of: top)
    return shortlist(matches, limit: limit).compactMap { match in
      speller.spelling(of: match.type).map {
        ModelCandidate(
          model: $0, pointer: document.pointer(of: match.node), decoders: ranking.decoders(for: match.type),
          standing: standing(of: match.type), keyShare: size == 0 ? 1 : match.estimate.read / size,
          nameAffinity: match.affinity)
      }
    }
  }

  /// The estimates are rough, so the best roots are tried even where other types seem to read more.
  private func shortlist(_ matches: [Match], limit: Int) -> [Match] {
    let best = matches.first?.rank[0] ?? 0
    let near = matches.filter { $0.rank[0] >= min(best, best / 4) }
    let roots = near.indices.filter { standing(of: near[$0].type) > .part }.prefix(limit / 2)
    return (roots + near.indices).withoutRepeats.prefix(limit).sorted().map { near[$0] }
  }

  /// The top, and what an envelope may hold one or two levels down.
  private static func parts(of top: Node, in document: Document) -> [Node] {
    func contents(of node: Node) -> [Node] {
      document.kind(of: node) == .object
        ? document.children(of: node).prefix(24).filter { document.childCount(of: $0) > 0 } : []
    }
    return [top] + contents(of: top) + contents(of: top).flatMap(contents)
  }

  /// A factor from about 1 up, which grows with each word that a file's name shares with the type or its reader.
  private func affinity(of type: ModelType, to fileName: String) -> Double {
    if words[type] == nil {
      words[type] = ([speller.spelling(of: type) ?? ""] + calls.readers[type, default: []]).map(Self.stems(in:))
    }
    let factors = words[type, default: []].map { stems in
      let shared = stems.count(where: fileName.contains)
      return pow(1.8, Double(min(shared, 4))) * pow(0.98, Double(stems.count - shared))
    }
    return factors.max() ?? 1
  }

  /// The words of a name, cut so that `Category` is found in `categories`.
  private static func stems(in name: String) -> [String] {
    let words = name.map { $0.isUppercase ? " \($0)" : String($0) }.joined().lowercased().split {
      !$0.isLetter && !$0.isNumber
    }
    let telling = words.filter {
      $0.count > 1 && !["data", "envelope", "mapper", "model", "response", "result", "dto"].contains($0)
    }
    return telling.map { String($0.count > 4 && ["s", "y"].contains($0.last) ? $0.dropLast() : $0) }.withoutRepeats
  }

  private func standing(of type: ModelType) -> ModelCandidate.Standing {
    calls.roots[type].map { $0.isEmpty ? .root : .rootWithOwnDecoder } ?? .part
  }

}
