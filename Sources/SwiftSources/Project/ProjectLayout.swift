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

  private static let dependencyFolders: [String] = [
    ".build/checkouts", "SourcePackages/checkouts", "Carthage/Checkouts", "Pods",
  ]
  private static let skippedFolders: Set<String> = [
    "Pods", "Carthage", "SourcePackages", "DerivedData", "node_modules",
  ]
  private static let bundleSuffixes: [String] = [
    ".xcodeproj", ".xcworkspace", ".xcassets", ".docc", ".lproj", ".playground", ".framework", ".xcframework", ".build",
  ]

  let workingFolder: String = (try? Files.resolve(".")) ?? ""
  private(set) var notes: [String] = []
  private(set) var watchedPaths: Set<String> = []
  private(set) var hasXcodeProject: Bool = false
  private var pending: [Entry] = []
  private var seenPaths: Set<String> = []
  private var manifests: [String: PackageManifest?] = [:]
  /// Folders in which other people's packages may be checked out.
  private var projectFolders: Set<String> = []

  init(_ options: SourceOptions) throws(UserFacingError) {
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
      for parent in Self.dependencyFolders.map({ "\(folder)/\($0)" }) {
        for name in Files.names(in: parent) where manifest(in: "\(parent)/\(name)") == nil && names.contains(name) {
          add(folder: "\(parent)/\(name)", module: name, role: .checkedOut, excluding: [])
        }
      }
      guard let package = manifest(in: folder) else { continue }
      projectFolders.formUnion(package.localDependencies)
      let isCheckedOut = Self.dependencyFolders.contains {
        Files.ancestors(of: folder).first?.hasSuffix("/" + $0) == true
      }
      for target in package.targets where names.contains(target.name) {
        add(
          folder: target.folder, module: target.name, role: isCheckedOut ? .checkedOut : .dependency,
          excluding: target.excludedPaths)
      }
    }
  }

  private static func resolve(_ path: String) throws(UserFacingError) -> String {
    do { return try Files.resolve(path) } catch { throw UserFacingError("cannot read \(path): \(error)") }
  }

  /// Beside a package target of the same name, the project's other files are examples and tools: another module.
  private mutating func xcodeProject(in folder: String, among names: [String]) -> (name: String, module: String)? {
    guard let name = names.first(where: { $0.hasSuffix(".xcodeproj") })?.dropLast(".xcodeproj".count) else {
      return nil
    }
    let module = String(name).asModuleName
    let isTaken = manifest(in: folder)?.targets.contains { $0.name == module } == true
    return (String(name), isTaken ? module + "App" : module)
  }

  private mutating func manifest(in folder: String) -> PackageManifest? {
    if let known = manifests[folder] { return known }
    let manifest = PackageManifest(in: folder)
    manifests[folder] = .some(manifest)
    if manifest != nil {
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
      let (names, package) = (Files.names(in: folder), manifest(in: folder))
      if let target = package?.target(holding: path) {
        return (target.name, target.folder, target.excludedPaths, "the package target \(target.name)")
      }
      if let project = xcodeProject(in: folder, among: names) {
        return (project.module, folder, [], "the Xcode project \(project.name)")
      }
      if package != nil || names.contains(".git") { break }
    }
    return nil
  }

  private mutating func add(file path: String, module: String, role: SourceFile.Role) {
    guard seenPaths.insert(path).inserted else { return }
    pending.append(Entry(path: path, module: module, role: role))
    watchedPaths.insert(path)
  }

  private mutating func add(folder: String, module: String, role: SourceFile.Role, excluding excluded: [String]) {
    guard seenPaths.insert(folder).inserted else { return }
    watchedPaths.insert(folder)
    var (names, module) = (Files.names(in: folder), module)
    let project = xcodeProject(in: folder, among: names)
    if let project {
      (module, hasXcodeProject) = (module.isEmpty ? project.module : module, true)
      projectFolders.insert(folder)
    }
    if names.contains("Package.swift"), let package = manifest(in: folder), !package.targets.isEmpty {
      names.removeAll { $0.hasPrefix("Package") && $0.hasSuffix(".swift") }
      // A target may be the package's own folder.
      let own = package.targets.first { $0.folder == folder }
      for target in package.targets where !target.isTest && !target.folder.relative(to: folder).hasPrefix("Tests/") {
        add(folder: target.folder, module: target.name, role: role, excluding: target.excludedPaths)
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
