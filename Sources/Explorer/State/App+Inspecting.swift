import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument
import Terminal
import ToolDiagnostics
import Workspace

extension App {
  func inspect() {
    let pager = Pager(title: "Inspect " + (page.isEmpty ? page.name : cursorPath.coding), lines: [])
    var decoded: [Line] = []
    pager.onRefresh = { [unowned self, unowned pager] in
      pager.lines = Array((problemSection + findingSection + declarationSection + decoded + valueSection).dropFirst())
      pager.copyable = page.currentSwiftFix
    }
    panel = pager
    pager.findingsChanged(in: self)
    guard page.findings?.report.model != nil, choices.model != nil, page.problem == nil, !page.isEmpty,
      page.cursor.ghost == nil
    else { return }
    request { [node = page.cursor.node] session, document, choices in
      let run = try session.prepare(document, choices)
      return try run.runner.inspect(run.document, run.setup, node: node)
    } then: { [unowned self] inspection in
      guard let inspection else { return }
      decoded =
        section("Decoded as", inspection.value) + (inspection.encoded.map { section("Encodes back to", $0) } ?? [])
      if panel === pager { pager.findingsChanged(in: self) }
    }
  }

  private func section(_ title: String, _ text: String, style: Style = Style()) -> [Line] {
    [Line(), Line(title, Theme.heading)] + text.trimmingCharacters(in: .newlines).lines.map { Line("  " + $0, style) }
  }

  private var problemSection: [Line] { page.problem.map { section("Problem", $0) } ?? [] }

  private var findingSection: [Line] {
    guard let findings = page.findings else { return [] }
    let caveats = findings.table.occurrences.prefix(200).filter { findings.table.group(of: $0).kind == .caveat }
    let caveatLines =
      caveats.isEmpty
      ? []
      : section(
        "Caveats",
        caveats.map { findings.table.message(of: $0, in: findings.report.document) }.joined(separator: "\n"))
    guard let finding = page.currentFinding else { return caveatLines }
    let group = findings.group(finding)
    var lines = [
      Line(),
      Line("\(group.kind.severity.rawValue) \(group.kind.rawValue): ", Theme.style(group.kind.severity).bold)
        + Line(findings.message(finding)),
    ]
    let occurrence = findings.all[finding]
    let remarks = [occurrence.isThrown ? group.thrownRemark : nil, group.hint, group.repetition]
    lines += remarks.compactMap { $0.map { Line("  " + $0) } }
    if let text = findings.table.detail(of: occurrence)?.foundationText { lines += section("JSONDecoder says", text) }
    for fix in group.fixes {
      lines += [
        Line(), Line("Fix: ", Theme.heading) + Line(fix.summary + (fix.options == nil ? "" : "; a applies it")),
      ]
      lines += fix.swift?.lines.map { Line("  " + $0, Theme.type) } ?? []
    }
    if course == nil, let lesson = Lesson.explaining(group) {
      lines += section(
        "Lesson", "\(lesson.example.manifest.title): press L, or run codascope learn \(lesson.example.name)"
      )
    }
    return lines + caveatLines
  }

  /// What declares the finding's property, or else the value under the cursor.
  var declaration: Declaration? {
    guard let findings = page.findings, !page.isEmpty else { return nil }
    if let known = page.currentGroup?.declaration { return known }
    guard sources != nil, !findings.table.readings.flags.isEmpty else { return nil }
    let (document, readings) = (page.document, findings.table.readings)
    var member = page.cursor.node
    while true {
      let parent = document.parent(of: member)
      let type = readings.typeName(of: parent ?? member)?.trimmingCharacters(
        in: CharacterSet(charactersIn: parent == nil ? "[]?" : "?"))
      let key = parent.flatMap { readings.codingName(of: member, in: $0, document) }
      if let type, key != nil || parent == nil, let found = sources?.declaration(ofType: type, key: key) {
        return found
      }
      guard let parent else { return nil }
      member = parent
    }
  }

  private var declarationSection: [Line] {
    guard let declaration else { return [] }
    // A saved report may name any path, and only the user's own sources are shown.
    let source =
      choices.model == nil ? [] : (try? String(contentsOfFile: declaration.file, encoding: .utf8))?.lines ?? []
    let context = source.indices.filter { abs($0 + 1 - min(declaration.line, 1 << 40)) <= 3 }.map { index in
      let isIt = index + 1 == declaration.line
      return Line("  \(isIt ? "›" : " ") \(index + 1)", Theme.faint).fitted(to: 10)
        + Line(source[index].replacingOccurrences(of: "\t", with: "  "), isIt ? Style().bold : Style())
    }
    return [Line(), Line("Declared at ", Theme.heading) + Line("\(declaration.file):\(declaration.line)")]
      + (context.isEmpty ? [Line("  " + declaration.text)] : context)
  }

  private var valueSection: [Line] {
    guard !page.isEmpty else { return [] }
    let (document, node) = (page.document, page.cursor.node)
    let places = """
      pointer  \(document.pointer(of: node))
      jq       \(document.jqPath(of: node))
      size     \(String(counting: document.range(of: node).count, "byte"))
      """
    guard document.kind(of: node) == .string else { return section("In the file", places) }
    let (text, isWhole) = document.excerpt(of: node, limit: 20_000)
    return section("In the file", places) + section("Text", text + (isWhole ? "" : "…"))
  }

  func openDeclaration() {
    if let location = page.problemLocation, let line = location.line {
      return effects.append(.edit(file: location.file, line: line))
    }
    if let declaration, FileManager.default.fileExists(atPath: declaration.file) {
      return effects.append(.edit(file: declaration.file, line: declaration.line))
    }
    guard let course else {
      return warn(
        choices.model == nil ? "Press m to pick a model first." : "Nothing in the sources declares this value.")
    }
    effects.append(.edit(file: course.lesson.scratchPath, line: 1))
  }

  func openTrace() {
    guard choices.model != nil else { return say("Press m to pick a model first.") }
    TracePanel(record: page.cursor.node).load(around: 0, in: self)
  }
}
