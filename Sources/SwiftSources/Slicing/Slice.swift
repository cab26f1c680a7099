import CodascopeBasics

/// The part of the sources that some models need, as one module with a generated entry function.
///
/// Code that cannot build here, or is not yet known to be needed, is a stub that reports when it is reached.
package struct Slice {
  /// Unlike the name of any module of this program.
  package static let moduleName: String = "UserModels"

  /// These hide the standard ones, which trap in any code that is not optimized.
  private static let assertionsOfReleaseBuild: String = """
    func assert(
      _ condition: @autoclosure () -> Bool, _ message: @autoclosure () -> String = "", file: StaticString = #file,
      line: UInt = #line
    ) {}
    func assertionFailure(_ message: @autoclosure () -> String = "", file: StaticString = #file, line: UInt = #line) {}
    """

  private let index: SourceIndex
  private let isShared: Bool
  private var entries: [EntryPoint]
  /// The sources as the modules of the entries see them.
  private let catalog: Catalog
  private let loggers: Loggers
  private let globalWriters: GlobalWriters
  private var repairs: Repairs
  private var selection: Selection = Selection()
  private var text: SliceText = SliceText()

  package init(_ request: ModelRequest, in index: SourceIndex) throws(UserFacingError) {
    self.index = index
    isShared = request.isShared
    entries = try EntryPoint.all(for: request, in: index)
    globalWriters = GlobalWriters(in: index.catalog)
    catalog = index.catalog.seen(from: EntryPoint.modules(of: entries, in: index.catalog))
    loggers = Loggers(catalog)
    repairs = Repairs(catalog: catalog)
    // The features are set for the whole library, so it cannot serve a module that has others.
    let flags = compilerFlags
    for (number, entry) in entries.enumerated()
    where isShared && entry.role == .model && self.flags(for: [entry]).map({ $0 != flags }) == true {
      entries[number] = EntryPoint(
        .model, spelling: entry.spelling, refusal: UserFacingError("\(entry.spelling) is built with other features"))
    }
    try select()
  }

  /// The text of each file to compile.
  package var files: [String] { text.files }

  /// Stays the same when the sources are edited, but differs between the tries at one slice.
  package var series: String {
    let homes = entries.flatMap(\.items).map { catalog.files[$0.file].path }
    return (entries.map(\.spelling) + homes + ["\(repairs.adjustments.count)"]).joined(separator: "\n")
  }

  /// What the project's own build needs of the compiler.
  package var compilerFlags: [String] { flags(for: entries) ?? [] }

  private func flags(for entries: [EntryPoint]) -> [String]? {
    let home = entries.flatMap(\.items).first.map { catalog.files[$0.file].settings }
    return home?.meaningfulFeatures.sorted().flatMap { ["-enable-upcoming-feature", $0] }
  }

  /// The models and decoders of a shared request that it cannot run.
  package var refusedEntries: Set<String> { Set(entries.filter { $0.refusal != nil }.map(\.spelling)) }

  /// For each decoder that was taken out of a function, the values that were made up for it.
  package var placeholders: [String: [String]] {
    Dictionary(entries.compactMap { entry in entry.lifted.map { (entry.spelling, $0.placeholders) } }) { first, _ in
      first
    }
  }

  /// As `files`, with the access levels that the sources have.
  package var filesWithAccessLevels: [String] {
    var writer = writer
    writer.keepsAccessLevels = true
    return writer.write().files
  }

  /// The errors that stubs have been put in for.
  package var stubbedErrors: [CompilerError] {
    let faults = text.gaps.compactMap { gap in if case .doesNotBuild(let fault) = gap { fault } else { nil } }
    return (faults + repairs.adjustments.omittedItems.values).map(\.error)
  }

  /// How it may behave unlike the app.
  package var caveats: [String] {
    Caveats(catalog: catalog, selection: selection, adjustments: repairs.adjustments).all
  }

  package var hints: SourceHints {
    var hints = HintReader(catalog: catalog, selection: selection).hints
    hints.keepsState = !hints.statefulTypes.isEmpty || !isShared && launchState.isChangedBySlice
    return hints
  }

  private var launchState: LaunchState {
    LaunchState(catalog: catalog, selection: selection, entries: entries, writers: globalWriters, isShared: isShared)
  }

  /// Why a stub stands where it does. Nil if its code was only put off: the slice then has it, and must be compiled
  /// again.
  package mutating func missingCode(behind stub: Int) throws -> MissingCode? {
    if isShared, case .launchState = text.gaps[stub] { throw NeedsOwnLibrary() }
    if let missing = GapWording(index: index).missingCode(behind: text.gaps[stub]) { return missing }
    if case .putOff(let item) = text.gaps[stub] { repairs.adjustments.neededItems.insert(item) }
    if case .putOffSynthesis(let kind) = text.gaps[stub] { repairs.adjustments.neededSyntheses.insert(kind) }
    try select()
    return nil
  }

  /// Puts stubs in place of what did not compile, or explains why that cannot be done.
  package mutating func mend(_ errors: [CompilerError]) throws(UserFacingError) {
    let faults = errors.map { Fault($0, in: text, selection: selection, catalog: catalog) }
    let report = FailureReport(
      index: index, entries: entries, faults: faults, omittedItems: repairs.adjustments.omittedItems)
    let broken = entries.indices.filter { number in
      [.model, .decoder].contains(entries[number].role)
        && errors.contains { $0.file == EntryWriter.label(ofEntry: number) }
    }
    // An entry's error may only follow from one in the sources, so those are mended first.
    if isShared, !broken.isEmpty, faults.allSatisfy({ $0.file == nil }),
      broken.allSatisfy({ entries[$0].refusal == nil })
    {
      for number in broken {
        entries[number] = EntryPoint(entries[number].role, spelling: entries[number].spelling, refusal: report.error)
      }
      return try select()
    }
    let isFirstTry = repairs.adjustments.count == 0
    guard !(isFirstTry && report.isUsersOwnMistake), repairs.mend(faults, in: selection) else { throw report.error }
    try select()
  }

  private mutating func select() throws(UserFacingError) {
    selection = Slicer.select(entries, from: catalog, loggers: loggers, with: repairs.adjustments)
    // Blanking could hide the damage, and with it a part of the model.
    let used = Set(selection.items.keys.map(\.file))
    for number in catalog.files.indices where used.contains(number) || catalog.files[number].role <= .givenFile {
      if let error = catalog.files[number].syntaxError { throw error }
    }
    repairs.stubUsers(ofItemsMissedIn: selection)
    var writer = writer
    text = writer.write()
    if index.build.isRelease { text.files.append(Self.assertionsOfReleaseBuild) }
  }

  private var writer: SliceWriter {
    SliceWriter(
      catalog: catalog, loggers: loggers, entries: entries, selection: selection, patches: patches,
      opaqueTypes: repairs.adjustments.opaqueTypes)
  }

  private var patches: [Patch] {
    let launchState = launchState
    let repaired = repairs.adjustments.patches
    let putOff = selection.putOffItems.sorted { $0.key < $1.key }.map(\.value)
    let takesStateAsItIs = entries.contains { $0.role == .setup && $0.code.isEmpty }
    let state =
      takesStateAsItIs ? [] : launchState.patches.filter { patch in !repaired.contains { $0.item == patch.item } }
    let storage = AppStorageReads(
      catalog: catalog, selection: selection, hasSetup: entries.contains { $0.role == .setup })
    let unknown = UnknownInitializers(
      catalog: catalog, selection: selection, models: Set(entries.flatMap(\.modelTypes))
    )
    .patches.filter { patch in !repaired.contains { $0.item == patch.item && $0.form == patch.form } }
    let synthesized = SynthesizedMembers(catalog: catalog, selection: selection, adjustments: repairs.adjustments)
    return repaired + storage.patches + state + unknown + putOff + synthesized.patches
  }
}
