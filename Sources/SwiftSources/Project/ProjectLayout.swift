import CodascopeBasics
import Foundation
import Platform

/// Finds the Swift files that some paths stand for, and the module of each. Paths are absolute.
struct ProjectLayout {
  struct Entry {
    let path: String
    let module: String
    let role: SourceFile.Role
  }

  private static let skippedFolders: Set<String> = [
    "Pods", "Carthage", "SourcePackages", "DerivedData", "node_modules",
  ]
  private static let bundleSuffixes: [String] = [
    ".xcodeproj", ".xcworkspace", ".xcassets", ".docc", ".lproj", ".playground", ".framework", ".xcframework", ".build",
  ]

  let workingFolder: String = Files.workingFolder
  private(set) var notes: [String] = []
  private(set) var watchedPaths: Set<String> = []
  /// By folder.
  private(set) var xcodeProjects: [String: XcodeModules] = [:]
  private let build: Build
  private let cache: CacheFolder
  private let buildFolders: BuildFolders = BuildFolders()
  /// By module.
  private var packageTargets: [String: (package: PackageManifest, target: PackageManifest.Target)] = [:]
  private var pending: [Entry] = []
  private var seenPaths: Set<String> = []
  private var manifests: [String: PackageManifest?] = [:]
  /// Folders in which other people's packages may be checked out.
  private var projectFolders: Set<String> = []

  init(_ options: SourceOptions, cache: CacheFolder) throws(UserFacingError) {
    build = Build(options, platform: options.platform ?? .ios)
    self.cache = cache
    for path in options.replacementFiles { add(file: try Self.resolve(path), module: "", role: .replacement) }
    var given: [(path: String, isFolder: Bool)] = []
    for path in options.paths {
      var resolved = try Self.resolve(path)
      if [".xcodeproj", ".xcworkspace", "/Package.swift"].contains(where: resolved.hasSuffix) {
        resolved = Files.ancestors(of: resolved).first ?? resolved
      }
      given.append((resolved, (try? FileStatus(resolved))?.isFolder == true))
    }
    let homes = given.map { home(of: $0.path) }
    for (entry, home) in zip(given, homes) where !entry.isFolder {
      add(file: entry.path, module: home?.module ?? "", role: .givenFile)
    }
    for (entry, home) in zip(given, homes) where entry.isFolder {
      add(folder: entry.path, module: home?.module ?? "", role: .inGivenFolder, excluding: home?.excludedPaths ?? [])
      guard pending.contains(where: { $0.path.isInside(entry.path) }) else {
        throw UserFacingError("there are no Swift files in \(entry.path.relative(to: workingFolder))")
      }
    }
    for case (let entry, let home?) in zip(given, homes) {
      let count = pending.count
      add(folder: home.folder, module: home.module, role: .inEnclosingModule, excluding: home.excludedPaths)
      if let (package, target) = packageTargets[home.module] { add(target, of: package, role: .inEnclosingModule) }
      guard pending.count > count else { continue }
      notes.append("\(entry.path.relative(to: workingFolder)) is part of \(home.title), whose other files are used too")
    }
  }

  /// The files found since the last call.
  mutating func takeEntries() -> [Entry] {
    defer { pending = [] }
    return pending
  }

  /// Adds imported modules whose sources are in the project, beside it or checked out by it.
  mutating func addModules(named names: Set<String>) {
    guard !names.isEmpty else { return }
    var visited: Set<String> = []
    while let folder = projectFolders.subtracting(visited).min() {
      visited.insert(folder)
      for checkout in buildFolders.checkouts(of: folder) where manifest(in: checkout) == nil {
        guard let name = names.first(where: { checkout.hasSuffix("/" + $0) }) else { continue }
        add(folder: checkout, module: name, role: .checkedOut, excluding: [])
      }
      if let project = xcodeProjects[folder] {
        let workspace = Self.workspace(around: folder)
        // CocoaPods and Carthage check out beside the workspace.
        if let workspace { projectFolders.insert(workspace.folder) }
        for neighbour in project.project.packageFolders + (workspace?.members ?? []) {
          guard manifest(in: neighbour) == nil, !neighbour.hasSuffix("/Pods") else { continue }
          _ = xcodeProject(in: neighbour, among: Files.names(in: neighbour))
        }
        if !project.frameworks.isDisjoint(with: names) {
          add(folder: folder, module: "", role: .dependency, excluding: [])
        }
      }
      guard let package = manifest(in: folder) else { continue }
      projectFolders.formUnion(package.localDependencies)
      for target in package.targets where names.contains(target.name) {
        add(target, of: package, role: BuildFolders.isCheckout(folder) ? .checkedOut : .dependency)
      }
    }
  }

  /// What the build of a module sets. Loose files get what any debug or release build would.
  func settings(of module: String, for build: Build) -> BuildSettings {
    var settings =
      packageTargets[module].map { $0.package.settings(of: $0.target, for: build) }
      ?? xcodeProjects.sorted { $0.key < $1.key }.lazy.compactMap { $0.value.settings(of: module, for: build) }.first
      ?? BuildSettings(conditions: build.isRelease ? [] : ["DEBUG"])
    settings.platform = build.platform
    settings.conditions.formUnion(build.conditions)
    return settings
  }

  /// The folder of the nearest workspace, and those of the projects and packages in it.
  private static func workspace(around project: String) -> (folder: String, members: [String])? {
    for folder in Files.ancestors(of: project + "/").prefix(3) {
      guard let name = Files.names(in: folder).first(where: { $0.hasSuffix(".xcworkspace") }),
        let contents = try? Files.contents(of: "\(folder)/\(name)/contents.xcworkspacedata")
      else { continue }
      let texts = String(decoding: contents, as: UTF8.self).split(separator: "\"")
      let locations = texts.filter { $0.hasPrefix("group:") || $0.hasPrefix("container:") }
      let paths = locations.map { String($0.drop { $0 != ":" }.dropFirst()).resolved(from: folder) }
      return (folder, paths.map { $0.hasSuffix(".xcodeproj") ? Files.ancestors(of: $0)[0] : $0 })
    }
    return nil
  }

  private static func resolve(_ path: String) throws(UserFacingError) -> String {
    do { return try Files.resolve(path) } catch { throw UserFacingError("cannot read \(path): \(error)") }
  }

  private mutating func xcodeProject(in folder: String, among names: [String]) -> XcodeModules? {
    if let known = xcodeProjects[folder] { return known }
    guard let bundle = names.first(where: { $0.hasSuffix(".xcodeproj") }) else { return nil }
    let project = XcodeModules(
      named: String(bundle.dropLast(".xcodeproj".count)), in: folder,
      takenNames: Set(manifest(in: folder)?.targets.map(\.name) ?? []), build: build, cache: cache)
    xcodeProjects[folder] = project
    projectFolders.insert(folder)
    watchedPaths.formUnion(project.configurationFiles + ["\(folder)/\(bundle)/project.pbxproj"])
    return project
  }

  private mutating func manifest(in folder: String) -> PackageManifest? {
    if let known = manifests[folder] { return known }
    let manifest = PackageManifest(in: folder)
    manifests[folder] = .some(manifest)
    if let manifest {
      for target in manifest.targets where packageTargets[target.name] == nil {
        packageTargets[target.name] = (manifest, target)
      }
      projectFolders.insert(folder)
      watchedPaths.insert(folder + "/Package.swift")
    }
    return manifest
  }

  /// The package target or Xcode project that a path lies in, looking no further than its repository.
  private mutating func home(of path: String) -> (
    module: String, folder: String, excludedPaths: [String], title: String
  )? {
    for folder in Files.ancestors(of: path + "/") where folder != NSHomeDirectory() {
      let names = Files.names(in: folder)
      let package = manifest(in: folder)
      if let target = package?.target(holding: path) {
        return (target.name, target.folder, target.excludedPaths, "the package target \(target.name)")
      }
      if let project = xcodeProject(in: folder, among: names) {
        return (project.mainModule, folder, [], "the Xcode project \(project.name)")
      }
      if package != nil || names.contains(".git") { break }
    }
    return nil
  }

  private mutating func add(file path: String, module: String, role: SourceFile.Role) {
    guard seenPaths.insert(path).inserted else { return }
    let project = xcodeProjects.values.first { $0.mainModule == module && path.isInside($0.folder) }
    pending.append(Entry(path: path, module: project?.module(of: path) ?? module, role: role))
    watchedPaths.insert(path)
  }

  private mutating func add(_ target: PackageManifest.Target, of package: PackageManifest, role: SourceFile.Role) {
    for folder in [target.folder] + buildFolders.generatedSources(of: target.name, in: package.folder) {
      add(folder: folder, module: target.name, role: role, excluding: target.excludedPaths)
    }
  }

  private mutating func add(folder: String, module: String, role: SourceFile.Role, excluding excluded: [String]) {
    guard seenPaths.insert(folder).inserted else { return }
    watchedPaths.insert(folder)
    var names = Files.names(in: folder)
    var module = module
    let project = role == .checkedOut ? nil : xcodeProject(in: folder, among: names)
    if let project, packageTargets[module] == nil { module = project.mainModule }
    if names.contains("Package.swift"), let package = manifest(in: folder), !package.targets.isEmpty {
      names.removeAll { $0.hasPrefix("Package") && $0.hasSuffix(".swift") }
      // A target may be the package's own folder.
      let own = package.targets.first { $0.folder == folder }
      for target in package.targets where !target.isTest && !target.folder.relative(to: folder).hasPrefix("Tests/") {
        add(target, of: package, role: role)
      }
      guard project != nil || own != nil else { return }
      module = own?.name ?? module
    }
    for name in names where !name.hasPrefix(".") {
      let path = "\(folder)/\(name)"
      guard !excluded.contains(path), let status = try? FileStatus(path) else { continue }
      if status.isFolder {
        guard !name.hasSuffix("Tests"), !Self.skippedFolders.contains(name),
          !Self.bundleSuffixes.contains(where: name.hasSuffix), let resolved = try? Files.resolve(path),
          !folder.isInside(resolved)
        else { continue }
        add(folder: resolved, module: module, role: role, excluding: excluded)
      } else if status.isRegularFile, name.hasSuffix(".swift") {
        add(file: path, module: module, role: role)
      }
    }
  }
}
