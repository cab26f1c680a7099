import CodascopeBasics
import Platform

/// The declarations in the user's sources at one moment. Nothing is compiled or run to make it.
package final class SourceIndex: Sendable {
  /// Every Decodable type, those in the given paths first.
  package let models: [ModelDeclaration]
  package let decoders: [DecoderDeclaration]
  /// What was indexed beyond the given paths.
  package let notes: [String]
  /// The files and folders whose change means indexing again.
  package let watchedPaths: [String]
  let catalog: Catalog

  package init(_ options: SourceOptions, cache folder: CacheFolder) throws {
    var layout = try ProjectLayout(options)
    var cache = OutlineCache(for: options.paths.compactMap { try? Files.resolve($0) }, in: folder)
    var platform = options.platform ?? (layout.hasXcodeProject ? .ios : .host)
    var files = try Self.read(layout.takeEntries(), in: layout)
    Self.outline(&files, for: platform, cache: &cache)
    if options.platform == nil, platform != .ios, files.contains(where: \.outline.importsUserInterface) {
      platform = .ios
      Self.outline(&files, for: platform, cache: &cache)
    }
    var added = files
    while !added.isEmpty {
      let imports = Set(added.flatMap(\.outline.imports)).subtracting(SystemNames.modules(on: platform))
      layout.addModules(named: imports.subtracting(files.map(\.module)))
      added = try Self.read(layout.takeEntries(), in: layout)
      var (own, checkedOut) = (added.filter { $0.role != .checkedOut }, added.filter { $0.role == .checkedOut })
      Self.outline(&own, for: platform, cache: &cache)
      // A package that is portable does the same everywhere, and its branch for this system is the one that builds.
      Self.outline(&checkedOut, for: .host, cache: &cache)
      added = own + checkedOut
      files += added
    }
    var builtIn = files.isEmpty ? [] : [InertReplacements.file]
    Self.outline(&builtIn, for: platform, cache: &cache)
    cache.save()

    catalog = Catalog(files + builtIn)
    models = catalog.modelDeclarations()
    decoders = catalog.decoderDeclarations()
    notes = layout.notes
    watchedPaths = layout.watchedPaths.sorted()
  }

  /// Where a type asks for a key, or with no key where it is declared.
  ///
  /// - Parameters:
  ///   - type: A runtime name without its module, such as `Order.Customer` or `Page<Song>`.
  ///   - key: A coding key's `stringValue`.
  package func declaration(ofType type: String, key: String?) -> Declaration? {
    catalog.declaration(ofType: type, key: key)
  }

  private static func read(_ entries: [ProjectLayout.Entry], in layout: ProjectLayout) throws -> [SourceFile] {
    try entries.map { entry in
      let path = entry.path.relative(to: layout.workingFolder)
      do {
        let bytes = try Files.contents(of: entry.path)
        let text = Array(bytes.dropFirst(bytes.starts(with: "\u{FEFF}".utf8) ? 3 : 0))
        return SourceFile(path: path, module: entry.module, role: entry.role, text: text)
      } catch {
        throw UserFacingError("cannot read \(path): \(error)")
      }
    }
  }

  private static func outline(_ files: inout [SourceFile], for platform: TargetPlatform, cache: inout OutlineCache) {
    for (index, outline) in cache.outlines(of: files.map(\.text), for: platform).enumerated() {
      (files[index].outline, files[index].platform) = (outline, platform)
    }
  }
}
