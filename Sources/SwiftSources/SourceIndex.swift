import CodascopeBasics
import Platform

/// The declarations in the user's sources at one moment. Nothing is compiled or run to make it, and a file is parsed
/// only when a name leads to it.
package final class SourceIndex: Sendable {
  /// Sources of this size are parsed too quickly to notice.
  private static let quicklyParsedBytes: Int = 100_000

  /// What was indexed beyond the given paths.
  package let notes: [String]
  /// The files and folders whose change means indexing again.
  package let watchedPaths: [String]
  let catalog: Catalog
  let build: Build
  let hasXcodeProject: Bool
  /// By a model and a word. Each report that blames the decoder asks again.
  let suitableDecoders: Memo<[String], [String]> = Memo()
  /// The numbers of the files, in one group for each cache of outlines.
  private let filesByCache: Lazy<[[Int]]>
  private let wholeListing: Lazy<Listing>
  private let isListed: Locked<Bool> = Locked(false)

  init(
    files: [SourceFile], build: Build, hasXcodeProject: Bool = false, notes: [String] = [], watchedPaths: [String] = []
  ) {
    self.build = build
    self.hasXcodeProject = hasXcodeProject
    self.notes = notes
    self.watchedPaths = watchedPaths
    catalog = Catalog(files)
    filesByCache = Lazy {
      Array(Dictionary(grouping: files.indices) { files[$0].cache.map(ObjectIdentifier.init) }.values)
    }
    wholeListing = Lazy { [catalog] in Listing(catalog) }
  }

  package convenience init(_ options: SourceOptions, cache: CacheFolder) throws {
    let reader = try SourceReader(options, cache: cache)
    self.init(
      files: reader.files, build: reader.build, hasXcodeProject: !reader.layout.xcodeProjects.isEmpty,
      notes: reader.layout.notes, watchedPaths: reader.layout.watchedPaths.sorted())
  }

  /// The models and decoders. It needs every file parsed, which takes seconds in a large app.
  package var listing: Listing {
    let listing = wholeListing.value
    isListed.withValue { $0 = true }
    saveOutlines()
    return listing
  }

  /// Nil if `listing` would keep its caller waiting.
  package var quickListing: Listing? {
    let isSmall = catalog.files.reduce(0) { $0 + $1.text.count } < Self.quicklyParsedBytes
    return isSmall || isListed.withValue({ $0 }) ? wholeListing.value : nil
  }

  /// Keeps what has been parsed so far for later runs.
  package func saveOutlines() {
    for files in filesByCache.value {
      catalog.files[files[0]].cache?.save(keeping: Set(files.map { catalog.files[$0].digest.description }))
    }
  }

  /// The same sources with other texts for some files, by their paths. Nothing of these is cached.
  package func applying(_ edits: [String: [UInt8]]) -> SourceIndex {
    let files = catalog.files.map { file in
      guard let text = edits[file.path] else { return file }
      return SourceFile(path: file.path, module: file.module, role: file.role, text: text, settings: file.settings)
    }
    return SourceIndex(
      files: files, build: build, hasXcodeProject: hasXcodeProject, notes: notes, watchedPaths: watchedPaths)
  }

  /// Changes whenever a slice of these sources could.
  package var fingerprint: String {
    let settings = Dictionary(catalog.files.map { ($0.module, $0.settings) }) { first, _ in first }.map {
      $0.key + $0.value.identity
    }
    let files = catalog.files.map { "\($0.path) \($0.module) \($0.role) \($0.digest)" }
    let rest = ["\(build.isRelease) \(hasXcodeProject)", Files.stamp(of: Program.executablePath)]
    return Digest(of: files + settings.sorted() + rest).description
  }

  package var map: SourceMap { SourceMap(catalog: catalog) }
}
