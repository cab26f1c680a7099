import CodascopeBasics
import Foundation
import Platform

/// A file as it was when the sources were indexed.
struct SourceFile: Sendable {
  /// How it came to be indexed. An earlier role wins a clash of names.
  enum Role: Comparable, Sendable {
    case replacement
    case givenFile
    case inGivenFolder
    /// In the package target or Xcode project that holds a given path.
    case inEnclosingModule
    /// In a module that the others import.
    case dependency
    /// In someone else's package, which the project has checked out.
    case checkedOut
    /// The stand-ins for frameworks that this program supplies.
    case builtIn

    var offersModels: Bool { self < .dependency }
    var isSubstitute: Bool { self == .replacement || self == .builtIn }
  }

  /// As the user would recognise it.
  let path: String
  /// Empty for files that belong to no package or project; those see every module.
  let module: String
  let role: Role
  let text: [UInt8]
  let digest: Digest
  /// What its `#if` is resolved for.
  private(set) var settings: BuildSettings
  private(set) var cache: OutlineCache?
  private var syntax: FileSyntax

  init(path: String, module: String, role: Role, text: [UInt8], settings: BuildSettings = BuildSettings()) {
    self.path = path
    self.module = module
    self.role = role
    self.text = text
    self.settings = settings
    digest = Digest(text)
    syntax = FileSyntax(of: text, digest: digest, scanned: NameScanner.names(in: text), for: settings, cache: nil)
  }

  mutating func configure(for settings: BuildSettings, cache: OutlineCache) {
    self.settings = settings
    self.cache = cache
    syntax = FileSyntax(of: text, digest: digest, scanned: syntax.scanned, for: settings, cache: cache)
  }

  /// The file is parsed when this is first asked for, unless its cache has the outline.
  var tree: OutlineTree { syntax.tree.value }
  var outline: Outline { tree.outline }
  var hasOutline: Bool { syntax.tree.knownValue != nil }
  var needsOutlineForNames: Bool { syntax.scanned == nil }
  var names: DeclaredNames { syntax.scanned ?? DeclaredNames(outline) }
  var imports: Imports { syntax.imports.value }

  /// Makes the outlines that are still missing, on every processor.
  static func outline(_ files: some Sequence<SourceFile>) {
    // The largest go first, so that no thread is left with one at the end.
    let missing = files.filter { !$0.hasOutline }.sorted { $0.text.count > $1.text.count }
    _ = Threads.map(missing) { $0.tree }
  }

  /// Whether the text has this name, other than as a part of a longer one. Comments and strings count too.
  func hasWord(_ word: String) -> Bool { text.hasWord(word) }

  func text(in range: Range<Int>) -> String { String(decoding: text[range], as: UTF8.self) }

  /// A line without its line break.
  func text(ofLine line: Int) -> String {
    text(in: LineTable(text).range(ofLine: line)).trimmingCharacters(in: .newlines)
  }

  /// A line, as findings quote it.
  func declaration(atLine line: Int, property: String? = nil) -> Declaration {
    let text = text(ofLine: line).trimmingCharacters(in: .whitespaces)
    return Declaration(file: path, line: line, text: text, property: property)
  }
}
