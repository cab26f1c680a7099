import SwiftSyntax

/// Reads a target's `swiftSettings` from the text of a manifest, as they are with no environment variable set.
struct ManifestSettings {
  /// The manifest's top-level variables, by name.
  private var variables: [String: ExprSyntax] = [:]
  /// The bodies of top-level loops, which is how manifests give settings to every target.
  private var loops: [Syntax] = []
  private var packageSettings: BuildSettings = BuildSettings()

  init(_ manifest: SourceFileSyntax) {
    let firstLine = manifest.description.prefix { !$0.isNewline }
    let toolsVersion = Int(firstLine.drop { !$0.isNumber }.prefix(while: \.isNumber))
    packageSettings.languageMode = toolsVersion.map { $0 >= 6 ? 6 : 5 }
    packageSettings.conditions = ["SWIFT_PACKAGE"]
    for statement in manifest.statements {
      if let loop = statement.item.as(ForStmtSyntax.self) { loops.append(Syntax(loop.body)) }
      for binding in statement.item.as(VariableDeclSyntax.self)?.bindings ?? [] {
        variables[binding.pattern.trimmedDescription] = binding.initializer?.value
      }
    }
    guard let package = variables["package"]?.as(FunctionCallExprSyntax.self) else { return }
    let modes = package.argument("swiftLanguageModes") ?? package.argument("swiftLanguageVersions")
    packageSettings.languageMode = modes.map(Self.languageMode) ?? packageSettings.languageMode
    for call in calls(in: package.argument("traits").map(Syntax.init)) where call.memberName == "default" {
      packageSettings.conditions.formUnion(call.strings(labelled: "enabledTraits"))
    }
  }

  /// - Parameter target: Nil for one that the manifest computes.
  func settings(of target: FunctionCallExprSyntax?, for build: Build) -> BuildSettings {
    var settings = packageSettings
    if !build.isRelease { settings.conditions.insert("DEBUG") }
    let dependencies = target?.argument("dependencies")
    let named = calls(in: dependencies.map(Syntax.init)).flatMap { $0.strings(labelled: "name") }
    settings.dependencies = Set((named + (target?.strings(labelled: "dependencies") ?? [])).map(\.asModuleName))

    let sources = [target?.argument("swiftSettings").map(Syntax.init)] + loops
    for call in sources.flatMap({ calls(in: $0) }) where Self.applies(call, to: build) {
      let values = call.strings(labelled: nil)
      switch call.memberName {
      case "define": settings.conditions.formUnion(values)
      case "enableUpcomingFeature", "enableExperimentalFeature": settings.features.formUnion(values)
      case "unsafeFlags": settings.addConditions(inFlags: values)
      case "swiftLanguageMode": settings.languageMode = call.argument(nil).map(Self.languageMode)
      default: break
      }
    }
    return settings
  }

  /// The calls such as `.define("A")` in an expression and the variables that it names, less those under a condition.
  private func calls(in node: Syntax?, following names: Set<String> = []) -> [FunctionCallExprSyntax] {
    guard let node else { return [] }
    if let call = node.as(FunctionCallExprSyntax.self), call.memberName != nil { return [call] }
    if let name = node.as(DeclReferenceExprSyntax.self)?.baseName.text {
      return names.contains(name) ? [] : calls(in: variables[name].map(Syntax.init), following: names.union([name]))
    }
    // In `condition ? [.define("A")] : []`, this is the part that an unset variable does not choose.
    if node.is(UnresolvedTernaryExprSyntax.self) { return [] }
    if node.as(IfExprSyntax.self)?.conditions.description.contains("environment") == true { return [] }
    return node.children(viewMode: .sourceAccurate).flatMap { calls(in: $0, following: names) }
  }

  private static func applies(_ setting: FunctionCallExprSyntax, to build: Build) -> Bool {
    guard let condition = setting.arguments.last?.expression.as(FunctionCallExprSyntax.self),
      condition.memberName == "when"
    else { return true }
    func allows(_ label: String, _ name: String) -> Bool {
      condition.argument(label).map { $0.tokens(viewMode: .sourceAccurate).contains { $0.text.lowercased() == name } }
        ?? true
    }
    return allows("configuration", build.isRelease ? "release" : "debug")
      && allows("platforms", build.platform.rawValue) && condition.argument("traits") == nil
  }

  /// The newest of the modes that an expression such as `[.v5, .version("6")]` names.
  private static func languageMode(_ expression: ExprSyntax) -> Int {
    expression.tokens(viewMode: .sourceAccurate).contains { ["v6", "6"].contains($0.text) } ? 6 : 5
  }
}

extension FunctionCallExprSyntax {
  /// `define` for `.define("A")` or `SwiftSetting.define("A")`.
  fileprivate var memberName: String? {
    guard let access = calledExpression.as(MemberAccessExprSyntax.self) else { return nil }
    return access.base?.trimmedDescription.isCapitalized == false ? nil : access.declName.baseName.bareText
  }

  func argument(_ label: String?) -> ExprSyntax? { arguments.first { $0.label?.text == label }?.expression }

  /// An argument that is a string literal, or an array of them.
  func strings(labelled label: String?) -> [String] {
    guard let argument = argument(label) else { return [] }
    let values = argument.as(ArrayExprSyntax.self)?.elements.map(\.expression) ?? [argument]
    return values.compactMap { $0.as(StringLiteralExprSyntax.self)?.representedLiteralValue }
  }
}
