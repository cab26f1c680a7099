import SwiftIfConfig
import SwiftParser
import SwiftParserDiagnostics
import SwiftSyntax

/// Parses one file into its `Outline`.
struct OutlineBuilder {
  private let regions: ConfiguredRegions
  private let lines: LineTable
  private let reader: ItemReader
  private var outline: Outline = Outline()

  static func outline(of text: [UInt8], for settings: BuildSettings) -> Outline {
    let tree = text.withUnsafeBufferPointer { Parser.parse(source: $0) }
    var builder = OutlineBuilder(
      regions: tree.configuredRegions(in: ModuleConfiguration(settings: settings)), lines: LineTable(text))
    for statement in tree.statements { builder.add(Syntax(statement.item), range: statement.trimmedBytes, parent: nil) }
    builder.addConditionals()
    if tree.hasError { builder.addSyntaxError(in: tree) }
    return builder.outline
  }

  private init(regions: ConfiguredRegions, lines: LineTable) {
    self.regions = regions
    self.lines = lines
    reader = ItemReader(collector: ReferenceCollector(regions: regions), lines: lines)
  }

  private mutating func add(_ node: Syntax, range: Range<Int>, parent: Int?) {
    if let conditional = node.as(IfConfigDeclSyntax.self) {
      for (node, range) in regions.activeClause(for: conditional)?.entries ?? [] {
        add(node, range: range, parent: parent)
      }
    } else if let declaration = node.as(ImportDeclSyntax.self), let module = declaration.path.first?.name.text {
      outline.imports.add(module, isExported: declaration.attributes.trimmedDescription.contains("@_exported"))
    } else {
      let items = reader.items(for: node, range: range)
      let (logStatements, mutations) = reader.collector.takeEffects()
      for var item in items {
        item.parent = parent
        item.logStatements = logStatements
        item.mutations = mutations
        if let parent, outline.items[parent].kind == .extension {
          item.traits.formUnion(outline.items[parent].traits.intersection([.private, .public]))
        }
        outline.items.append(item)
      }
      let index = outline.items.count - 1
      for member in node.asProtocol((any DeclGroupSyntax).self)?.memberBlock.members ?? [] {
        add(Syntax(member.decl), range: member.trimmedBytes, parent: index)
      }
    }
  }

  private mutating func addConditionals() {
    for (clause, _) in regions {
      guard let conditional = clause.parent?.parent?.as(IfConfigDeclSyntax.self), conditional.clauses.first == clause
      else { continue }
      let range = conditional.trimmedBytes
      let active = regions.activeClause(for: conditional)
      if let kept = active?.elements?.trimmedBytes, !kept.isEmpty {
        outline.inactiveRanges += [range.lowerBound..<kept.lowerBound, kept.upperBound..<range.upperBound]
      } else {
        outline.inactiveRanges.append(range)
      }
      let hidden = conditional.clauses.filter { $0 != active }.flatMap(\.entries).map(\.node)
      for declaration in hidden.compactMap({ $0.as(ImportDeclSyntax.self) }) {
        outline.imports.addInactive(declaration.path.first?.name.text ?? "")
      }
      outline.conditionals.append(
        Outline.Conditional(
          range: range, line: lines.line(at: range.lowerBound), condition: clause.condition?.trimmedDescription ?? "",
          hidesDecodingCode: hidden.contains(where: shapesDecoding)))
    }
  }

  private func shapesDecoding(_ node: Syntax) -> Bool {
    if let group = node.as(ExtensionDeclSyntax.self) {
      return group.memberBlock.members.contains { shapesDecoding(Syntax($0.decl)) }
    }
    return reader.items(for: node, range: node.trimmedBytes).contains { item in
      let isMember = node.parent?.is(MemberBlockItemSyntax.self) == true
      return (isMember && item.traits.contains(.stored) && !item.traits.contains(.static)) || item.kind == .enumCase
        || item.isDecodingInitializer || ["CodingKeys", "decode", "decodeIfPresent"].contains(item.name)
    }
  }

  private mutating func addSyntaxError(in tree: SourceFileSyntax) {
    let errors = ParseDiagnosticsGenerator.diagnostics(for: tree).filter { error in
      error.diagMessage.severity == .error
        && !outline.inactiveRanges.contains { $0.contains(error.position.utf8Offset) }
    }
    guard let error = errors.first else { return }
    let line = lines.line(at: error.position.utf8Offset)
    outline.syntaxError = Outline.SyntaxError(
      line: line, column: error.position.utf8Offset - lines.range(ofLine: line).lowerBound + 1, message: error.message)
  }
}

extension IfConfigClauseSyntax {
  /// Its declarations or statements. Their ranges include any semicolon.
  fileprivate var entries: [(node: Syntax, range: Range<Int>)] {
    switch elements {
    case .statements(let statements): statements.map { (Syntax($0.item), $0.trimmedBytes) }
    case .decls(let members): members.map { (Syntax($0.decl), $0.trimmedBytes) }
    default: []
    }
  }
}
