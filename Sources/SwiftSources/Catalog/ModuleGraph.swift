import CodascopeBasics

/// Which modules of the sources see which.
struct ModuleGraph: Sendable {
  /// The modules whose public names each module can use.
  private var imported: [String: Set<String>] = [:]
  /// The modules that each module passes on to all of its files, and to those that import it.
  private var exported: [String: Set<String>] = [:]
  /// Those of loose files, replacements and stand-ins, which every module sees.
  private var substitutes: Set<String> = [""]

  init(_ files: [SourceFile]) {
    for file in files {
      imported[file.module, default: []].formUnion(file.imports.modules)
      exported[file.module, default: []].formUnion(file.imports.exportedModules)
      if file.role.isSubstitute { substitutes.insert(file.module) }
    }
    imported = imported.mapValues(withExports(of:))
    if imported[""] != nil { imported[""] = Set(imported.keys) }
  }

  func hasSources(of module: String) -> Bool { imported[module] != nil }

  /// Whether a module can use another's public names.
  func imports(_ other: String, in module: String) -> Bool { imported[module]?.contains(other) == true }

  /// Whether any chain of imports leads from a module to another.
  func sees(_ other: String, from module: String) -> Bool {
    module.isEmpty || reachable(from: [module]).contains(other)
  }

  /// The modules whose extensions can have a say in the code of these.
  func scope(of modules: Set<String>) -> Set<String> { reachable(from: modules).union(substitutes) }

  /// A file's own module, its imports, and what those pass on.
  func importedBy(_ file: SourceFile) -> Set<String> { withExports(of: Set(file.imports.modules + [file.module])) }

  /// The modules that a file imports and that have neither sources nor a build here.
  func absentImports(of file: SourceFile) -> [String] {
    let withoutSources = importedBy(file).filter { !hasSources(of: $0) }
    return withoutSources.subtracting(SystemNames.modules(on: .host)).subtracting(StandInModules.names).sorted()
  }

  private func reachable(from modules: Set<String>) -> Set<String> { modules.closure { imported[$0, default: []] } }

  private func withExports(of modules: Set<String>) -> Set<String> { modules.closure { exported[$0, default: []] } }
}
