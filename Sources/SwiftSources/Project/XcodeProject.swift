import CodascopeBasics
import Foundation
import Platform

/// What a `project.pbxproj` says about its targets. Paths are absolute.
struct XcodeProject: Codable {
  /// One build configuration of the project or of a target.
  struct Configuration: Codable {
    let name: String
    let settings: [String: String]
    /// The xcconfig file that `settings` override.
    let basePath: String?
  }

  struct Target: Codable {
    let name: String
    let isApplication: Bool
    /// Whether other targets import it as a module.
    let isLibrary: Bool
    /// Its Swift files, and the folders all of whose files it has.
    let paths: Set<String>
    let packageProducts: [String]
    let configurations: [Configuration]
  }

  private(set) var configurations: [Configuration] = []
  /// Less test bundles.
  private(set) var targets: [Target] = []
  /// The folders that it refers to which may be local packages.
  private(set) var packageFolders: [String] = []

  /// A large project takes longer to parse than a whole run may, so the result is cached.
  static func read(at path: String, cache: CacheFolder) -> XcodeProject {
    let file = path + "/project.pbxproj"
    let name = "xcode-\(Digest(of: [file, Files.stamp(of: file), Files.stamp(of: Program.executablePath)]))"
    if let entry = cache.entry(named: name), let known = try? JSONDecoder().decode(Self.self, from: entry.contents) {
      return known
    }
    guard let graph = XcodeObjects(file: file) else { return XcodeProject() }
    var project = XcodeProject()
    project.configurations = configurations(of: graph.root, in: graph)
    project.targets = graph.objects("targets", of: graph.root).compactMap { target($0, in: graph) }
    project.packageFolders = graph.packageFolders
    _ = try? cache.store(JSONEncoder().encode(project), named: name)
    return project
  }

  private static func target(_ object: XcodeObjects.Object, in graph: XcodeObjects) -> Target? {
    guard let name = object["name"] as? String, let type = object["productType"] as? String, !type.contains("test")
    else { return nil }
    let phases = graph.objects("buildPhases", of: object).filter { $0["isa"] as? String == "PBXSourcesBuildPhase" }
    let files = phases.flatMap { graph.objects("files", of: $0) }.compactMap { $0["fileRef"] as? String }
    let folders = object["fileSystemSynchronizedGroups"] as? [String] ?? []
    return Target(
      name: name, isApplication: type.hasSuffix(".application"),
      isLibrary: type.contains(".framework") || type.contains(".library"),
      paths: Set((files + folders).compactMap { graph.paths[$0] }),
      packageProducts: graph.objects("packageProductDependencies", of: object).compactMap {
        $0["productName"] as? String
      },
      configurations: configurations(of: object, in: graph))
  }

  private static func configurations(of owner: XcodeObjects.Object, in graph: XcodeObjects) -> [Configuration] {
    graph.objects("buildConfigurationList", of: owner).flatMap { graph.objects("buildConfigurations", of: $0) }.map {
      object in
      let settings = (object["buildSettings"] as? [String: Any] ?? [:]).compactMapValues {
        $0 as? String ?? ($0 as? [String])?.joined(separator: " ")
      }
      let base = (object["baseConfigurationReference"] ?? object["baseConfigurationReferenceAnchor"]) as? String
      let withinFolder = (object["baseConfigurationReferenceRelativePath"] as? String).map { "/" + $0 } ?? ""
      return Configuration(
        name: object["name"] as? String ?? "", settings: settings,
        basePath: base.flatMap { graph.paths[$0] }.map { $0 + withinFolder })
    }
  }
}

/// The objects of a project file, which refer to each other by identifier.
private struct XcodeObjects {
  typealias Object = [String: Any]

  let root: Object
  /// By identifier, for files and groups.
  private(set) var paths: [String: String] = [:]
  private(set) var packageFolders: [String] = []
  private let objects: [String: Any]
  private let folder: String

  init?(file: String) {
    guard let data = try? Files.contents(of: file),
      let list = try? PropertyListSerialization.propertyList(from: data, format: nil) as? Object,
      let objects = list["objects"] as? [String: Any],
      let root = (list["rootObject"] as? String).flatMap({ objects[$0] as? Object })
    else { return nil }
    self.objects = objects
    self.root = root
    folder = Files.ancestors(of: file)[1]
    if let group = root["mainGroup"] as? String { addPaths(of: group, in: folder) }
    let local = self.objects("packageReferences", of: root).compactMap { $0["relativePath"] as? String }
    packageFolders += local.map { $0.resolved(from: folder) }
  }

  /// What a field refers to, whether it holds one identifier or a list.
  func objects(_ field: String, of object: Object) -> [Object] {
    let identifiers = object[field] as? [String] ?? [object[field] as? String].compactMap(\.self)
    return identifiers.compactMap { objects[$0] as? Object }
  }

  private mutating func addPaths(of identifier: String, in group: String) {
    guard paths[identifier] == nil, let object = objects[identifier] as? Object else { return }
    let base = object["sourceTree"] as? String == "SOURCE_ROOT" ? folder : group
    let path = (object["path"] as? String)?.resolved(from: base) ?? base
    paths[identifier] = path
    if object["lastKnownFileType"] as? String == "wrapper" { packageFolders.append(path) }
    for child in object["children"] as? [String] ?? [] { addPaths(of: child, in: path) }
  }
}
