import CodascopeBasics
import Platform

/// Reads the files that some options name, and then those of the modules that they import.
struct SourceReader {
  private(set) var layout: ProjectLayout
  private(set) var build: Build
  private(set) var files: [SourceFile] = []
  private var outlines: OutlineStore

  init(_ options: SourceOptions, cache: CacheFolder) throws {
    layout = try ProjectLayout(options, cache: cache)
    outlines = OutlineStore(in: cache, givenPaths: options.paths, workingFolder: layout.workingFolder)
    let projects = layout.xcodeProjects.values
    let usualPlatform: TargetPlatform =
      if projects.isEmpty {
        .host
      } else if projects.allSatisfy(\.isForMac) {
        .macos
      } else {
        .ios
      }
    build = Build(options, platform: options.platform ?? usualPlatform)
    files = configured(try readNewFiles())
    if options.platform == nil, projects.isEmpty, files.contains(where: \.imports.hasUserInterface) {
      build.platform = .ios
      files = configured(files)
    }
    try readImportedModules()
    guard !files.isEmpty else { return }
    files += configured(StandInModules.files(forImports: Set(files.flatMap(\.imports.modules))))
  }

  private mutating func readImportedModules() throws {
    let supplied = SystemNames.modules(on: build.platform).union(StandInModules.names)
    var added = files
    while !added.isEmpty {
      let imported = Set(added.flatMap(\.imports.modules))
      layout.addModules(named: imported.subtracting(supplied).subtracting(files.map(\.module)))
      added = configured(try readNewFiles())
      files += added
    }
  }

  private mutating func readNewFiles() throws -> [SourceFile] {
    let results = Threads.map(layout.takeEntries()) { [folder = layout.workingFolder] entry in
      Result { try Self.read(entry, named: entry.path.relative(to: folder)) }
    }
    return try results.map { try $0.get() }
  }

  private static func read(_ entry: ProjectLayout.Entry, named path: String) throws -> SourceFile {
    do {
      let bytes = try Files.contents(of: entry.path)
      let text = Array(bytes.dropFirst(bytes.starts(with: "\u{FEFF}".utf8) ? 3 : 0))
      return SourceFile(path: path, module: entry.module, role: entry.role, text: text)
    } catch {
      throw UserFacingError("cannot read \(path): \(error)")
    }
  }

  /// With their modules' settings and caches.
  private mutating func configured(_ plainFiles: [SourceFile]) -> [SourceFile] {
    var files = plainFiles
    var settings: [String: BuildSettings] = [:]
    for (index, cache) in outlines.caches(for: plainFiles).sorted(by: { $0.key < $1.key }) {
      let file = plainFiles[index]
      var build = build
      // A package that is portable does the same everywhere, and its branch for this system is the one that builds.
      if file.role == .checkedOut { build.platform = .host }
      let own = settings[file.module] ?? layout.settings(of: file.module, for: build)
      settings[file.module] = own
      files[index].configure(for: own, cache: cache)
    }
    SourceFile.outline(files.filter(\.needsOutlineForNames))
    return files
  }
}
