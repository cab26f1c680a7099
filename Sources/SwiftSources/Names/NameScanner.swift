import CodascopeBasics

/// Finds a file's `DeclaredNames` from its keywords and braces, without parsing it.
struct NameScanner {
  private typealias NeedsParser = SwiftLexer.NeedsParser

  /// What the next word is.
  private enum Expectation {
    case nothing, typeName, extendedType, inheritedType, functionName, valueName, moduleName
  }

  /// A longer start of a file is not worth parsing on every run, as the whole file's outline can be cached.
  private static let longestPreamble: Int = 4_000

  private var lexer: SwiftLexer
  private var names: DeclaredNames = DeclaredNames()
  private var expectation: Expectation = .nothing
  private var braceDepth: Int = 0
  private var conditionalDepth: Int = 0
  /// Zero if the last token was no symbol.
  private var lastSymbol: UInt8 = 0
  /// Whether the coming top-level declaration has been marked so.
  private var isPrivate: Bool = false
  private var isExported: Bool = false

  /// Nil if only the parser can tell.
  static func names(in text: [UInt8]) -> DeclaredNames? {
    var scanner = NameScanner(lexer: SwiftLexer(text))
    return try? scanner.scan()
  }

  private mutating func scan() throws(NeedsParser) -> DeclaredNames {
    while let token = try lexer.next() {
      switch token {
      case .word(let range): try read(word: range)
      case .quotedName(let range): try read(name: range)
      case .symbol(let symbol): try read(symbol: symbol)
      case .string: break
      }
      lastSymbol = if case .symbol(let symbol) = token { symbol } else { 0 }
    }
    guard braceDepth == 0 else { throw NeedsParser() }
    return names
  }

  private mutating func read(word range: Range<Int>) throws(NeedsParser) {
    // The dot must touch the word, as a line may also end in a range such as `200...`.
    let isMember = range.lowerBound > 0 && lexer.text[range.lowerBound - 1] == .period
    guard !isMember, let keyword = DeclarationKeyword(lexer.text[range]), isInUse(keyword) else {
      return try read(name: range)
    }
    // As in `import struct Foundation.Date`.
    if expectation == .moduleName { return }
    switch keyword {
    case .struct, .class, .enum, .protocol, .actor, .associatedtype: open(.type, expecting: .typeName)
    case .typealias: open(.alias, expecting: .typeName)
    case .extension: open(.extension, expecting: .extendedType)
    case .func, .operator, .precedencegroup: expectation = .functionName
    case .var, .let: expectation = braceDepth == 0 ? .valueName : .nothing
    case .import: expectation = .moduleName
    case .private, .fileprivate: isPrivate = braceDepth == 0
    case ._exported: isExported = true
    case .where: if expectation == .extendedType { expectation = .nothing }
    case .if: conditionalDepth += 1
    case .endif: conditionalDepth -= 1
    }
  }

  /// Most keywords can also be labels, and some can be names.
  private func isInUse(_ keyword: DeclarationKeyword) -> Bool {
    var place = lexer.offset
    while lexer.byte(at: place) == .space || lexer.byte(at: place) == .tab { place += 1 }
    let next = lexer.byte(at: place)
    switch keyword {
    case .if, .endif: return lastSymbol == UInt8(ascii: "#")
    case ._exported: return lastSymbol == UInt8(ascii: "@")
    case .private, .fileprivate: return next != UInt8(ascii: "(") && next != .colon
    case .import: return braceDepth == 0 && next != .colon && lastSymbol != UInt8(ascii: "(") && lastSymbol != .comma
    case .actor: return next.isNamePart || next == UInt8(ascii: "`") || next == .slash
    default: return next != .colon && next != .comma && next != .openBrace
    }
  }

  private mutating func open(_ kind: DeclaredNames.Header.Kind, expecting expectation: Expectation) {
    names.headers.append(DeclaredNames.Header(kind: kind))
    self.expectation = expectation
    if kind == .extension { isPrivate = false }
  }

  private mutating func read(name range: Range<Int>) throws(NeedsParser) {
    // The second name in `let width = 1, height = 2`.
    let mayBeVariable = braceDepth == 0 && lastSymbol == .comma
    guard expectation != .nothing || mayBeVariable else { return }
    let name = String(decoding: lexer.text[range], as: UTF8.self)
    switch expectation {
    case .nothing:
      names.sharedNames.append(name)
    case .typeName:
      addToHeader([name])
      declare(name)
      expectation = .inheritedType
    case .extendedType, .inheritedType:
      addToHeader([name])
    case .functionName:
      declareFunction(name)
    case .valueName:
      declare(name)
      expectation = .nothing
    case .moduleName:
      if conditionalDepth > 0 || names.preamble != nil { try notePreamble() }
      names.imports.add(name, isExported: isExported)
      isExported = false
      isPrivate = false
      expectation = .nothing
    }
  }

  private mutating func read(symbol: UInt8) throws(NeedsParser) {
    switch (symbol, expectation) {
    case (.openBrace, _), (.closeBrace, _):
      braceDepth += symbol == .openBrace ? 1 : -1
      guard braceDepth >= 0 else { throw NeedsParser() }
      expectation = .nothing
      isPrivate = false
    // The names in `let (width, height)` may have labels and patterns among them.
    case (_, .valueName), (_, .moduleName): throw NeedsParser()
    case (_, .functionName): declareOperator()
    // A macro is declared with no keyword that would use up its `private`.
    case (UInt8(ascii: "("), _): isPrivate = false
    case (.colon, .extendedType): expectation = .inheritedType
    case (.openBracket, .extendedType), (.openBracket, .inheritedType): addToHeader(["Array", "Dictionary"])
    case (UInt8(ascii: "?"), .extendedType), (UInt8(ascii: "?"), .inheritedType): addToHeader(["Optional"])
    default: break
    }
  }

  private mutating func notePreamble() throws(NeedsParser) {
    guard lexer.offset < Self.longestPreamble, conditionalDepth >= 0 else { throw NeedsParser() }
    names.preamble = Array(lexer.text[..<lexer.offset]) + String(repeating: "\n#endif", count: conditionalDepth).utf8
  }

  private mutating func addToHeader(_ words: [String]) {
    let last = names.headers.count - 1
    if expectation == .inheritedType {
      names.headers[last].inherited += words
    } else {
      names.headers[last].names += words
    }
  }

  private mutating func declareOperator() {
    let spelling = lexer.text[(lexer.offset - 1)...].prefix { "/=-+!*%<>&|^~?.".utf8.contains($0) }
    let wasPrivate = isPrivate
    declareFunction(String(decoding: spelling, as: UTF8.self))
    // In `func ==<T>`, the last symbol opens the generic parameters.
    guard spelling.last == UInt8(ascii: "<") else { return }
    isPrivate = wasPrivate
    declareFunction(String(decoding: spelling.dropLast(), as: UTF8.self))
  }

  private mutating func declareFunction(_ name: String) {
    names.functions.append(name)
    declare(name)
    expectation = .nothing
  }

  private mutating func declare(_ name: String) {
    guard braceDepth == 0 else { return }
    if isPrivate { names.privateNames.append(name) } else { names.sharedNames.append(name) }
    isPrivate = false
  }
}
