import CodascopeBasics

/// The part of the sources that some models need, as one module with a generated entry function.
package struct Slice {
  /// Unlike the name of any module of this program.
  package static let moduleName: String = "UserModels"

  private let index: SourceIndex
  private let entries: [EntryPoint]
  private var repairs: Repairs
  private var selection: Selection

  package init(models: [String], decoder: String?, configuration: String?, in index: SourceIndex)
    throws(UserFacingError)
  {
    var entries: [EntryPoint] = []
    for model in models { entries.append(try EntryPoint(model: model, in: index)) }
    if let decoder { entries.append(try EntryPoint(.decoder, expression: decoder, in: index.catalog)) }
    if let configuration {
      guard !models.isEmpty else { throw UserFacingError("--configuration needs a --model") }
      entries.append(try EntryPoint(.configuration, expression: configuration, in: index.catalog))
    }
    (self.index, self.entries, repairs) = (index, entries, Repairs(catalog: index.catalog))
    selection = Slicer.select(entries, from: index.catalog, omitting: repairs.omissions)
    // Blanking could hide the damage, and with it a part of the model.
    let used = Set(selection.items.keys.map(\.file))
    for (number, file) in index.catalog.files.enumerated() where used.contains(number) || file.role <= .givenFile {
      if let error = file.syntaxError { throw error }
    }
  }

  /// The text of each file to compile.
  package var files: [String] {
    SliceWriter(catalog: index.catalog, entries: entries, selection: selection, omissions: repairs.omissions).files()
  }

  /// How it may behave unlike the app.
  package var caveats: [String] { differences.all }

  package var hints: SourceHints { HintReader(catalog: index.catalog, selection: selection).hints }

  private var differences: Caveats {
    Caveats(
      catalog: index.catalog, entries: entries, selection: selection,
      omissions: repairs.omissions)
  }

  /// Leaves out what did not compile, or explains why the models cannot do without it. The slice always shrinks.
  package mutating func shrink(avoiding errors: [CompilerError]) throws(UserFacingError) {
    let faults = errors.map { Fault($0, selection: selection, catalog: index.catalog) }
    // Loose files that lack nothing should compile as they are, so their errors are the user's to see.
    let isUsersOwn =
      repairs.omissions == Omissions() && !faults.contains(where: \.isAboutSomethingMissing)
      && index.catalog.files.allSatisfy {
        $0.role == .builtIn || $0.module.isEmpty && $0.outline.imports.allSatisfy(SystemNames.portableModules.contains)
      }
    guard !isUsersOwn, repairs.mend(faults, in: selection) else {
      let causes = repairs.rootCauses(of: faults, in: selection)
      throw FailureReport(index: index, entries: entries, faults: causes, caveats: differences).error
    }
    selection = Slicer.select(entries, from: index.catalog, omitting: repairs.omissions)
  }
}
