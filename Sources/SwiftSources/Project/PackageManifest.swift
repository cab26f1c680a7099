import Platform
import SwiftParser
import SwiftSyntax

/// What the text of a `Package.swift` says about its targets. The manifest is never run.
struct PackageManifest {
  struct Target {
    let name: String
    let folder: String
    let isTest: Bool
    let excludedPaths: [String]
    /// Nil for one that is found by convention.
    fileprivate var call: FunctionCallExprSyntax?
  }

  let folder: String
  private(set) var targets: [Target] = []
  /// The folders of packages that it depends on by path.
  private(set) var localDependencies: [String] = []
  private let settings: ManifestSettings

  init?(in folder: String) {
    guard let text = try? Files.contents(of: folder + "/Package.swift") else { return nil }
    self.folder = folder
    let tree = Parser.parse(source: String(decoding: text, as: UTF8.self))
    settings = ManifestSettings(tree)
    let finder = CallFinder(viewMode: .sourceAccurate)
    finder.walk(tree)
    for call in finder.calls {
      switch call.calledExpression.as(MemberAccessExprSyntax.self)?.declName.baseName.text {
      case "target", "executableTarget": addTarget(call, isTest: false)
      case "testTarget": addTarget(call, isTest: true)
      case "package": localDependencies += call.strings(labelled: "path").compactMap(resolve)
      default: break
      }
    }
    // Targets that the manifest computes are found by convention.
    for name in Files.names(in: folder + "/Sources") {
      guard let path = resolve("Sources/" + name), (try? FileStatus(path))?.isFolder == true,
        !targets.contains(where: { path.isInside($0.folder) || $0.folder.isInside(path) })
      else { continue }
      targets.append(Target(name: name.asModuleName, folder: path, isTest: false, excludedPaths: []))
    }
  }

  func settings(of target: Target, for build: Build) -> BuildSettings { settings.settings(of: target.call, for: build) }

  func target(holding path: String) -> Target? {
    targets.filter { target in path.isInside(target.folder) && !target.excludedPaths.contains(where: path.isInside) }
      .max { $0.folder.count < $1.folder.count }
  }

  private mutating func addTarget(_ call: FunctionCallExprSyntax, isTest: Bool) {
    guard let name = call.strings(labelled: "name").first else { return }
    let parents = (isTest ? ["Tests"] : []) + ["Sources", "Source", "src", "srcs"]
    guard let path = (call.strings(labelled: "path") + parents.map { "\($0)/\(name)" }).lazy.compactMap(resolve).first
    else { return }
    let resources = call.argument("resources")?.as(ArrayExprSyntax.self)?
      .elements
      .compactMap {
        $0.expression.as(FunctionCallExprSyntax.self)?.arguments.first?.expression.as(StringLiteralExprSyntax.self)?
          .representedLiteralValue
      }
    let excluded = (call.strings(labelled: "exclude") + (resources ?? [])).compactMap {
      try? Files.resolve("\(path)/\($0)")
    }
    targets.append(Target(name: name.asModuleName, folder: path, isTest: isTest, excludedPaths: excluded, call: call))
  }

  private func resolve(_ path: String) -> String? {
    try? Files.resolve(path.hasPrefix("/") ? path : "\(folder)/\(path)")
  }
}

private final class CallFinder: SyntaxVisitor {
  private(set) var calls: [FunctionCallExprSyntax] = []

  override func visitPost(_ node: FunctionCallExprSyntax) { calls.append(node) }

  /// `.target(name:)` among a target's dependencies declares nothing.
  override func visit(_ node: LabeledExprSyntax) -> SyntaxVisitorContinueKind {
    let isOfTarget = node.parent?.parent?.as(FunctionCallExprSyntax.self)?.calledExpression.rootName != "Package"
    return node.label?.text == "dependencies" && isOfTarget ? .skipChildren : .visitChildren
  }
}
