import Foundation
import Platform

/// The build settings of an Xcode target, layered as Xcode does: the project's xcconfig file, the project, the target's
/// xcconfig file, and the target.
struct XcodeSettings {
  private static let padding: CharacterSet = [" ", "\t", ";"]

  /// The xcconfig files that were read.
  private(set) var files: [String] = []
  private var values: [String: String] = [:]
  private let build: Build

  init(of target: XcodeProject.Target?, in project: XcodeProject, for build: Build) {
    self.build = build
    let wanted = build.isRelease ? "Release" : "Debug"
    let names = project.configurations.map(\.name)
    let name = names.first { $0 == wanted } ?? names.first { $0.contains(wanted) }
    values = ["TARGET_NAME": target?.name ?? "", "CONFIGURATION": name ?? wanted]
    // With no configuration to read, the defaults of a new project are the best guide.
    if name == nil, !build.isRelease { values["SWIFT_ACTIVE_COMPILATION_CONDITIONS"] = "DEBUG" }
    for configuration in project.configurations + (target?.configurations ?? []) where configuration.name == name {
      if let path = configuration.basePath { readConfigurationFile(at: path) }
      for (key, value) in configuration.settings.sorted(by: <) { assign(value, to: key) }
    }
  }

  var moduleName: String {
    ["PRODUCT_MODULE_NAME", "PRODUCT_NAME", "TARGET_NAME"].map { value(of: $0) }.first { !$0.isEmpty }?.asModuleName
      ?? ""
  }

  var isForMac: Bool { value(of: "SDKROOT") == "macosx" }

  var buildSettings: BuildSettings {
    var settings = BuildSettings()
    settings.conditions = Set(words(of: "SWIFT_ACTIVE_COMPILATION_CONDITIONS"))
    settings.addConditions(inFlags: words(of: "OTHER_SWIFT_FLAGS"))
    settings.languageMode = value(of: "SWIFT_VERSION").hasPrefix("6") ? 6 : 5
    let prefix = "SWIFT_UPCOMING_FEATURE_"
    for key in values.keys where key.hasPrefix(prefix) && value(of: key) == "YES" {
      settings.features.insert(key.dropFirst(prefix.count).split(separator: "_").map(\.capitalized).joined())
    }
    return settings
  }

  private func words(of key: String) -> [String] {
    value(of: key).split { $0.isWhitespace || $0 == "\"" }.map(String.init)
  }

  /// With `$(NAME)` expanded. A setting that refers to itself gets nothing there.
  private func value(of key: String, within outer: Set<String> = []) -> String {
    guard let text = values[key], !outer.contains(key) else { return "" }
    let pieces = text.components(separatedBy: "$")
    return pieces.dropFirst().reduce(pieces[0]) { expanded, piece in
      guard let end = piece.firstIndex(where: { $0 == ")" || $0 == "}" }) else { return expanded + piece }
      let name = piece[..<end].dropFirst().prefix { $0 != ":" }
      return expanded + value(of: String(name), within: outer.union([key])) + piece[end...].dropFirst()
    }
  }

  /// - Parameter spelling: A setting's name, perhaps with conditions, as in `NAME[config=Debug][sdk=iphoneos*]`.
  private mutating func assign(_ value: String, to spelling: String) {
    let key = String(spelling.prefix { $0 != "[" })
    let facts = [
      "config": values["CONFIGURATION"] ?? "", "sdk": build.platform == .macos ? "macosx" : "iphoneos", "arch": "arm64",
    ]
    let conditions = spelling.dropFirst(key.count).split { "[],".contains($0) }.map { $0.split(separator: "=") }
    let applies = conditions.allSatisfy { condition in
      guard condition.count == 2, let fact = facts[String(condition[0])] else { return false }
      return condition[1].hasSuffix("*") ? fact.hasPrefix(condition[1].dropLast()) : fact == condition[1]
    }
    guard applies else { return }
    let inherited = values[key] ?? ""
    values[key] = ["$(inherited)", "${inherited}", "$(\(key))"].reduce(value) {
      $0.replacingOccurrences(of: $1, with: inherited)
    }
  }

  private mutating func readConfigurationFile(at path: String) {
    guard !files.contains(path), let data = try? Files.contents(of: path) else { return }
    files.append(path)
    for line in String(decoding: data, as: UTF8.self).split(whereSeparator: \.isNewline) {
      let statement = line.components(separatedBy: "//")[0].trimmingCharacters(in: Self.padding)
      // The sign that assigns is the first after any conditions.
      let head = statement.prefix { $0 != "=" }
      let start = head.contains("[") ? statement.lastIndex(of: "]") ?? head.endIndex : head.endIndex
      if statement.hasPrefix("#include"), let included = statement.split(separator: "\"").dropFirst().first {
        readConfigurationFile(at: String(included).resolved(from: Files.ancestors(of: path)[0]))
      } else if let sign = statement[start...].firstIndex(of: "=") {
        let value = statement[sign...].dropFirst().trimmingCharacters(in: .whitespaces)
        assign(value, to: statement[..<sign].trimmingCharacters(in: .whitespaces))
      }
    }
  }
}
