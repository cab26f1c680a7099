import CodascopeBasics
import Foundation
import JSONDocument

/// Works out from a group's cause, and from the values that it is about, how the model could be mended.
package struct RemedyFinder {
  /// With more new values than this, an enum is not a closed set.
  private static var mostNewCases: Int { 12 }

  private let group: FindingGroup
  private let nodes: [Node]
  private let table: FindingTable
  private let document: Document

  /// One for each group of the table.
  package static func all(for table: FindingTable, in document: Document) -> [RemedyFinder] {
    var nodes = [[Node]](repeating: [], count: table.groups.count)
    for occurrence in table.occurrences where nodes[occurrence.group].count < 2_000 {
      if let node = occurrence.node { nodes[occurrence.group].append(node) }
    }
    return zip(table.groups, nodes).map { RemedyFinder(group: $0, nodes: $1, table: table, document: document) }
  }

  /// The least harmful first.
  package var remedies: [Remedy] {
    guard !nodes.isEmpty, group.kind.severity != .note else { return [] }
    if group.cause == .elementNeverConsumed { return [.skipElement] }
    if group.kind == .precisionLoss { return [.retype(to: "Int64"), .retype(to: "Decimal")] }
    switch group.cause {
    case .keyStyle(let key), .misspelled(let key): return renaming(to: table.readings.codingNames[key] ?? key)
    case .acronym(_, let converted), .convertedAway(let converted): return renaming(to: converted)
    case .nested(let parent): return nested(under: parent)
    case .relocated(let keys):
      let converted = keys.map { table.readings.codingNames[$0] ?? $0 }
      return keys.count == 1 ? renaming(to: converted[0]) : [.alsoRead(path: converted)]
    case .absent: return group.subject.isOptional ? [] : [.useInitialValue, .makeOptional]
    case .null: return [.makeOptional]
    case .unknownCase: return newCases
    case .enumWantsObject: return [.addStringRawType]
    case .dictionaryWantsArray(let key, _, keyHasRawValue: true): return [.makeKeyRepresentable(type: key)]
    case .dictionaryWantsArray(_, let value, _): return [.retype(to: "[String: \(value)]")]
    case .fraction: return [.retype(to: "Double")]
    case .outOfRange:
      return ["Double", "Float"].contains(type)
        ? [] : [.retype(to: ["Int", "Int64", "UInt64"].contains(type) ? "Decimal" : "Int64")]
    case .jsonInString: return table.evidence.convertsKeys ? [] : [.readThrough(.embeddedJSON)]
    case .errorEnvelope, .graphQLError, .missingUserInfo, .nonFiniteFloat, .malformedToken: return []
    default: return emptyValues + otherForms
    }
  }

  private var type: String { group.subject.expectedTypeName ?? "" }
  private var isList: Bool { type.hasPrefix("[") && !type.contains(":") }

  private func texts(of nodes: [Node]) -> [String] { nodes.map { document.excerpt(of: $0, limit: 200).text } }

  private func isEmpty(_ node: Node) -> Bool {
    document.kind(of: node).isContainer
      ? document.childCount(of: node) == 0 : document.kind(of: node) == .string && texts(of: [node]) == [""]
  }

  private func renaming(to key: String) -> [Remedy] { [.renameKey(to: key), .alsoRead(path: [key])] }

  private func nested(under parent: String) -> [Remedy] {
    guard let wanted = group.subject.key, let object = document.member(of: nodes[0], named: parent) else { return [] }
    let inFile =
      document.children(of: object).lazy.compactMap(document.key(of:)).first {
        $0.looseSpelling == wanted.looseSpelling
      } ?? wanted
    return [
      .alsoRead(path: [table.readings.codingNames[parent] ?? parent, table.evidence.convertsKeys ? wanted : inFile])
    ]
  }

  private var newCases: [Remedy] {
    if nodes.allSatisfy(isEmpty) { return [.readThrough(.emptyAsNil(fallback: nil)), .addCases([.text("")])] }
    let values: [Remedy.RawValue] = zip(nodes, texts(of: nodes)).compactMap { node, text in
      document.kind(of: node) == .string ? .text(text) : Int(text).map(Remedy.RawValue.number)
    }.withoutRepeats
    let spellings = texts(of: nodes).withoutRepeats.compactMap { text in
      group.knownCases.first { Self.isSameWord($0, text) }.map { (text, $0) }
    }
    if spellings.count == values.count {
      return [.acceptSpellings(Dictionary(uniqueKeysWithValues: spellings)), .addCases(values)]
    }
    // Other spellings must not become cases of their own. They are accepted once the really new values have theirs.
    let new = values.filter { value in !spellings.contains { value == .text($0.0) } }
    return (new.count <= Self.mostNewCases ? [.addCases(new)] : []) + (spellings.isEmpty ? [.addCatchAllCase] : [])
  }

  /// But for case, separators and the doubled l of British spelling.
  private static func isSameWord(_ first: String, _ second: String) -> Bool {
    let words = [first, second].map { $0.looseSpelling.replacingOccurrences(of: "lled", with: "led") }
    return words[0] == words[1]
  }

  private var emptyValues: [Remedy] {
    guard group.kind.severity == .error, nodes.contains(where: isEmpty), type != "String" else { return [] }
    return [.readThrough(.emptyAsNil(fallback: isList ? "[]" : type.hasPrefix("[") ? "[:]" : nil))]
  }

  /// For the values that are not empty.
  private var otherForms: [Remedy] {
    let values = nodes.filter { !isEmpty($0) }
    let kinds = Set(values.map(document.kind(of:)))
    guard !values.isEmpty, group.kind != .nothingRead else { return [] }
    if group.cause.concernsDates { return dates(values) }
    if isList { return kinds.contains(.array) ? [] : [.readThrough(.oneOrMany)] }
    if kinds == [.array] {
      return (values.allSatisfy { document.childCount(of: $0) == 1 } ? [.readThrough(.onlyElement)] : []) + [.makeList]
    }
    switch group.cause {
    // As a number, a postcode such as "02134" would lose a digit.
    case .numberInQuotes where texts(of: values).contains(where: Self.hasLeadingZero): return [.retype(to: "String")]
    case .numberInQuotes: return [.readThrough(type == "Decimal" ? .quotedDecimal : .quoted)]
    case .bareNumberForString: return [.readThrough(.numberAsString)]
    case .ownError where kinds == [.string] && group.expectsPlainEnum: return Array(newCases.prefix(1))
    default: break
    }
    let words = ["true", "false", "yes", "no", "0", "1"]
    return type == "Bool" && texts(of: values).allSatisfy { words.contains($0.lowercased()) }
      ? [.readThrough(.lenientBool)] : []
  }

  private static func hasLeadingZero(_ text: String) -> Bool {
    text.hasPrefix("0") && text.dropFirst().first?.isNumber == true
  }

  private func dates(_ values: [Node]) -> [Remedy] {
    let proposals = Proposer(document: document, strategies: Strategies(), now: Date()).dates(for: values)
    // Where day and month could be either way round, a guess would give wrong dates in silence.
    guard let best = proposals.first, best.doubt == nil || document.kind(of: values[0]) == .number else { return [] }
    var strategies = Strategies()
    strategies.dates = best.rules
    strategies.locale = best.locale
    let isMisread = group.kind == .implausibleDate || group.kind == .misreadDate
    return [.readThrough(.date(strategies, keepsOwn: !isMisread))]
  }
}
