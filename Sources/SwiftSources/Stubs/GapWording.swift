import CodascopeBasics
import Foundation

/// Says what is missing behind a stub, and how to supply it.
struct GapWording {
  let index: SourceIndex

  private var catalog: Catalog { index.catalog }

  /// Nil for code that was only put off.
  func missingCode(behind gap: Gap) -> MissingCode? {
    switch gap {
    case .putOff, .putOffSynthesis: return nil
    case .doesNotBuild(let fault): return missingCode(behind: fault)
    case .unknownType:
      return MissingCode(
        reason: "this value's type follows from an initial value that does not build here",
        advice: "write the property's type, or declare the model in a --replace file")
    case .macro(let name, let item):
      let type = catalog[item].kind.isNominal ? item : catalog.parent(of: item) ?? item
      let typeName = catalog.qualifiedName(of: type)
      let isOnType = type == item
      return MissingCode(
        reason: "\(typeName) is decoded through @\(name), a macro\(isOnType ? "" : " or wrapper") that is not run here",
        advice: (isOnType ? "" : packageAdvice(for: item.file).map { $0 + "; or " } ?? "")
          + "declare \(typeName) in a --replace file, as @\(name) expands it",
        declaration: declaration(of: item))
    case .supertype(let name, let item):
      return MissingCode(
        reason:
          "\(catalog.qualifiedName(of: item)) may get its init(from:) from \(name), \(origin(of: name, in: item.file))",
        advice: (packageAdvice(for: item.file).map { $0 + "; or " } ?? "") + "declare \(name) in a --replace file",
        declaration: declaration(of: item), replacement: "protocol \(name.lastNamePart) {}")
    case .launchState(let global, let writer):
      return MissingCode(
        reason: "\(catalog.qualifiedName(of: global)) is set up by \(catalog.qualifiedName(of: writer)) "
          + "(\(catalog.place(of: writer))), which has not run",
        advice:
          "pass the Swift that the app runs at launch as --setup, or --setup '' to take the value as it starts out",
        declaration: declaration(of: global))
    case .userDefaults(let item):
      return MissingCode(
        reason: "\(catalog.qualifiedName(of: item)) uses UserDefaults, and the app's are not here",
        advice: "pass Swift that registers them as --setup, or --setup '' to do without",
        declaration: declaration(of: item))
    case .bundle(let item):
      return MissingCode(
        reason: "\(catalog.qualifiedName(of: item)) reads from a bundle, and the app's is not here",
        advice: "declare it in a --replace file, with the values that the bundle holds",
        declaration: declaration(of: item), replacement: ReplacementStarter(catalog: catalog).redeclaration(of: item))
    case .hiddenInitializer(let initializer, let type):
      let name = catalog.qualifiedName(of: type)
      return MissingCode(
        reason: "\(name) cannot be kept from the default init(from:) at \(catalog.place(of: initializer)), "
          + "which its module does not see",
        advice: "give \(name) an init(from:) in a --replace file", declaration: declaration(of: type))
    case .beyondStandIn(let module):
      return MissingCode(
        reason: "the model asks for what only a real \(module) store knows, such as a value that it has not set",
        advice: "declare the model without \(module) in a --replace file")
    }
  }

  private func missingCode(behind fault: Fault) -> MissingCode {
    guard let file = fault.file, let item = fault.item else {
      return MissingCode(reason: fault.error.message, advice: "declare what is missing in a --replace file")
    }
    let reason =
      fault.missingName.map { "\(catalog.qualifiedName(of: item)) needs \($0), \(origin(of: $0, in: file))" }
      ?? "\(catalog.qualifiedName(of: item)) does not build here: \(fault.error.message)"
    let supply = fault.isAboutSomethingMissing ? packageAdvice(for: file, name: fault.missingName) : nil
    let source = catalog.files[file]
    return MissingCode(
      reason: reason,
      advice: ([supply, platformAdvice(for: source), "write what is missing in a --replace file"].compactMap(\.self))
        .joined(separator: "; or "),
      declaration: source.declaration(atLine: fault.error.line),
      replacement: ReplacementStarter(catalog: catalog).draft(for: fault))
  }

  private func declaration(of item: ItemID) -> Declaration {
    catalog.files[item.file].declaration(atLine: catalog[item].line)
  }

  /// The imports that a missing name may come from. A name that is itself an import leaves no doubt.
  private func suspects(in file: Int, name: String?) -> [String] {
    let absent = catalog.modules.absentImports(of: catalog.files[file])
    // A member can come from a package that only another file of the module imports.
    if name == nil, absent.allSatisfy(SystemNames.isAppleModule) {
      let module = catalog.files[file].module
      let others = catalog.files.filter { $0.module == module }
      return Set(others.flatMap(catalog.modules.absentImports(of:))).sorted()
    }
    return absent.filter { $0 == name || !absent.contains(name ?? "") }
  }

  private func origin(of name: String, in file: Int) -> String {
    let modules = suspects(in: file, name: name)
    if modules == [name] { return "which is not available here" }
    guard modules.isEmpty else { return "which may come from \(modules.joined(separator: " or ")), not available here" }
    return "which is not in the Swift sources; it may be Objective-C, generated, or only on Apple's systems"
  }

  private func packageAdvice(for file: Int, name: String? = nil) -> String? {
    let packages = suspects(in: file, name: name).filter { !SystemNames.isAppleModule($0) }
    guard !packages.isEmpty else { return nil }
    let command =
      index.hasXcodeProject
      ? "open the project in Xcode, or run xcodebuild -resolvePackageDependencies or pod install"
      : "swift package resolve, or add its folder as a --source"
    return "check out \(packages.joined(separator: " and ")) (\(command))"
  }

  /// Code that asks what it can import often has a branch for this system.
  private func platformAdvice(for file: SourceFile) -> String? {
    guard file.settings.platform != .host,
      file.outline.conditionals.contains(where: { $0.condition.contains("canImport") })
    else { return nil }
    return "try --platform \(TargetPlatform.host.rawValue)"
  }
}
