import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument
import Platform

// Taking parts of the document elsewhere: to the clipboard, or to a page of their own.
extension App {
  func copy(_ what: Copyable) {
    let (document, node) = (page.document, page.cursor.node)
    let missingKey = page.missingKey
    let (text, name): (String?, String) =
      switch what {
      case .pretty: (missingKey == nil ? document.json(of: node, indented: true) : nil, "value")
      case .compact: (missingKey == nil ? document.json(of: node, indented: false) : nil, "value")
      case .unquoted:
        (
          document.kind(of: node).isContainer ? nil : document.excerpt(of: node, limit: document.text.count).text,
          "string"
        )
      case .key: (missingKey ?? document.key(of: node) ?? document.position(of: node).map { String($0.ordinal) }, "key")
      case .codingPath: (cursorPath.coding, "coding path")
      case .jqPath: (document.jqPath(of: node), "jq path")
      case .pointer: (document.pointer(of: node), "pointer")
      case .decoder: (DecoderSource(strategies: choices.strategies, base: choices.decoder).text, "decoder")
      case .fix: (page.currentSwiftFix, "Swift fix")
      }
    if let text, !text.isEmpty {
      effects.append(.copy(text, what: name))
    } else {
      warn("There is no \(name) here to copy.")
    }
  }

  /// The path of the cursor's row, with a ghost's key.
  var cursorPath: PathSpeller.Path {
    var paths = PathSpeller(document: page.document, table: page.findings?.table ?? FindingTable())
    var path = paths.path(of: page.cursor.node)
    if let key = page.missingKey {
      path.coding += String(codingStep: key, ordinal: 0, isFirst: path.coding.isEmpty)
    }
    return path
  }

  func openString() {
    guard page.document.kind(of: page.cursor.node) == .string else { return warn("This is not a string.") }
    let text = page.document.string(at: page.cursor.node)
    // HAR files hold some bodies in Base64.
    let plain = Document(Data(text.utf8))
    let document = plain.nodeCount > 0 ? plain : Document(Data(base64Encoded: text) ?? Data())
    guard document.nodeCount > 0, document.refusal == nil,
      document.faults.isEmpty || document.kind(of: .root).isContainer
    else {
      return warn("This string does not hold JSON.")
    }
    push(document, named: "\(page.shortName) › \(cursorPath.coding)")
  }

  func filter(throughJQ filter: String) {
    guard let jq = Program.path(of: "jq") else { return warn("jq is not installed, or not in PATH.") }
    let focus = page.tree.focus
    request { session, document, _ in
      // jq gives up at the first bad line, so it gets only the sound records.
      let parts =
        document.dialect.isLines && focus == .root
        ? document.children(of: .root).filter { document.kind(of: $0) != .invalid } : [focus]
      let input = parts.reduce(into: Data()) { $0 += document.text[document.range(of: $1)] + [.newline] }
      // The space keeps a filter that starts with a dash from being an option.
      let output = try Subprocess.run([jq, "--compact-output", " " + filter], input: input) {
        $0 > Limit.maximumSize || session.isCancelled()
      }
      if output.standardOutput.count > Limit.maximumSize {
        throw UserFacingError("the result is refused: \(Limit.size)")
      }
      if case .signalled(let number) = output.ending { throw UserFacingError("jq was stopped by signal \(number)") }
      guard output.ending == .exited(0) else {
        throw UserFacingError(String(decoding: output.standardError, as: UTF8.self))
      }
      var dialect = Dialect()
      dialect.isLines = output.standardOutput.dropLast().contains(.newline)
      let result = Document(output.standardOutput, dialect: dialect)
      if let limit = result.refusal { throw UserFacingError("the result is refused: \(limit)") }
      guard result.nodeCount > 0 else { throw UserFacingError("the filter gave nothing") }
      return result
    } then: { [unowned self] in
      push($0, named: "\(page.shortName) | \(filter)")
    }
  }

  private func push(_ document: Document, named name: String) {
    pages.append(Page(name: name, path: nil, document: document))
    (page.outerChoices, history) = (choices, [])
    (choices.model, choices.pointer, choices.printedError, choices.savedReport) = (nil, "", nil, nil)
    refresh()
    say("Esc goes back.")
  }
}
