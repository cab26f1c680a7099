import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument
import SwiftSources
import ToolDiagnostics

/// One table of these drives parsing, help, completions and the manual page.
package struct Option: Sendable {
  package let name: String
  /// What its value is called; nil for a flag.
  package let value: String?
  package let help: String
  /// The values to complete.
  package var words: [String] = []
  let apply: @Sendable (inout Invocation, String) throws(UserFacingError) -> Void

  package var isRepeatable: Bool { ["--source", "--replace", "--define", "--dates", "--allow"].contains(name) }
  package var takesPath: Bool { value == "PATH" || value == "FILE" }

  private init(
    _ name: String, _ value: String? = nil, _ help: String, words: [String] = [],
    apply: @escaping @Sendable (inout Invocation, String) throws(UserFacingError) -> Void = { _, _ in }
  ) {
    self.name = name
    self.value = value
    self.help = help
    self.words = words
    self.apply = apply
  }

  /// An option whose value is one of `words`, or something else that `parse` takes.
  private init<Value>(
    _ name: String, _ value: String, _ help: String, noun: String, words: [String],
    parse: @escaping @Sendable (String) -> Value?,
    store: @escaping @Sendable (inout Invocation, Value) -> Void
  ) {
    self.init(name, value, help, words: words) { invocation, text throws(UserFacingError) in
      guard let parsed = parse(text) else {
        throw .unknown(noun, text, among: words, otherwise: "use " + words.joined(separator: ", "))
      }
      store(&invocation, parsed)
    }
  }

  /// What explains a verdict cannot be dropped.
  private static let allowableKinds: [Finding.Kind] = Finding.Kind.allCases.filter {
    $0.severity != .error && $0 != .notRun
  }

  package static let all: [Option] = modelOptions + strategyOptions + otherOptions

  package static let modelOptions: [Option] = [
    Option("--source", "PATH", "a Swift file, folder, package or app project; repeatable") {
      $0.choices.sources.paths.append($1)
    },
    Option("--model", "TYPE", "the type to decode, such as User, '[User]' or 'Page<Song>'") { $0.choices.model = $1 },
    Option("--at", "POINTER", "decode only this subtree, such as /data/items") {
      invocation, pointer throws(UserFacingError) in
      guard Document.steps(ofPointer: pointer) != nil else {
        throw UserFacingError("--at takes a JSON pointer, which starts with a slash: /\(pointer)")
      }
      invocation.choices.pointer = pointer
      invocation.choices.hasPointer = true
    },
    Option("--request", "PATTERN", "the responses of a HAR file to take, such as 'GET /v1/users/*'") {
      $0.choices.requestPattern = $1
    },
    Option("--unwrap", nil, "read the JSON inside a string, a code fence or a log line") { invocation, _ in
      invocation.choices.unwraps = true
    },
    Option("--decoder", "EXPR", "the app's own JSONDecoder: an expression, or a function that builds one") {
      $0.choices.decoder = $1
    },
    Option("--configuration", "EXPR", "the configuration of a DecodableWithConfiguration model") {
      $0.choices.configuration = $1
    },
    Option("--setup", "CODE", "Swift that runs before the decode, as the app's launch would") { $0.choices.setup = $1 },
    Option("--release", nil, "imitate the release build, not the debug build") { invocation, _ in
      invocation.choices.sources.isRelease = true
    },
    Option("--define", "NAME", "set a condition for #if, beside the project's own; repeatable") {
      $0.choices.sources.conditions.insert($1)
    },
    Option("--replace", "FILE", "Swift declarations that replace those of the same name") {
      $0.choices.sources.replacementFiles.append($1)
    },
    Option(
      "--platform", "NAME", "how #if is resolved", noun: "platform", words: TargetPlatform.allCases.map(\.rawValue),
      parse: { TargetPlatform(rawValue: $0) },
      store: {
        $0.choices.sources.platform = $1
      }),
    Option("--error", "TEXT", "mark the place of a printed DecodingError") {
      invocation, text throws(UserFacingError) in
      invocation.choices.printedError = try CaughtError(parsing: text)
    },
    Option("--report", "FILE", "show the findings of a saved report") { invocation, path throws(UserFacingError) in
      let report = try DocumentReader.read(path: path, dialect: Dialect())
      do { invocation.choices.savedReport = try SavedReport(report) } catch {
        throw UserFacingError("cannot use \(path): \(error)")
      }
    },
  ]

  package static let strategyOptions: [Option] = [
    Option(
      "--keys", "STRATEGY", "how keys are converted", noun: "key strategy", words: KeyRule.allCases.map(\.rawValue),
      parse: { KeyRule(rawValue: $0) },
      store: {
        $0.choices.strategies.keys = $1
      }),
    Option(
      "--dates", "STRATEGY", "how dates are read; repeated, they are tried in order", noun: "date strategy",
      words: DateRule.builtIns.map(\.name) + ["formatted:PATTERN"], parse: { DateRule(name: $0) },
      store: { $0.choices.strategies.dates = ($0.choices.strategies.dates ?? []) + [$1] }),
    Option("--time-zone", "ID", "the zone for formatted: dates (UTC)") { invocation, name throws(UserFacingError) in
      guard DateReader.timeZone(named: name) != nil else {
        throw .unknown(
          "time zone", name, among: TimeZone.knownTimeZoneIdentifiers, otherwise: "use one such as UTC or Europe/Paris")
      }
      invocation.choices.strategies.timeZone = name
    },
    Option("--locale", "ID", "the locale for formatted: dates (en_US_POSIX)") {
      invocation, name throws(UserFacingError) in
      let known = Locale.availableIdentifiers
      guard known.contains(String(name.prefix { $0.isLetter })) else {
        throw .unknown("locale", name, among: known, otherwise: "use one such as en_US or de_DE")
      }
      invocation.choices.strategies.locale = name
    },
    Option(
      "--data", "STRATEGY", "how Data is read", noun: "data strategy", words: DataRule.allCases.map(\.rawValue),
      parse: { DataRule(rawValue: $0) },
      store: {
        $0.choices.strategies.data = $1
      }),
    Option(
      "--floats", "STRATEGY", "how NaN and the infinities are read", noun: "float strategy",
      words: ["throw", "convertFromString:INF,-INF,NAN"], parse: { FloatRule(name: $0) },
      store: {
        $0.choices.strategies.floats = $1
      }),
    Option("--json5", nil, "allow JSON5") { invocation, _ in invocation.choices.strategies.allowsJSON5 = true },
    Option("--lines", nil, "read several values as records; implied by .jsonl and .ndjson") { invocation, _ in
      invocation.choices.isLines = true
    },
  ]

  package static let otherOptions: [Option] = [
    Option(
      "--format", "FORMAT", "how results are printed", noun: "format", words: OutputFormat.allCases.map(\.rawValue),
      parse: { OutputFormat(rawValue: $0) }, store: { $0.format = $1 }),
    Option("--quiet", nil, "print only failures and the summary"),
    Option("--strict", nil, "warnings count as errors") { invocation, _ in invocation.isStrict = true },
    Option(
      "--allow", "KIND", "drop a kind of warning or note; repeatable", noun: "kind of warning or note",
      words: allowableKinds.map(\.rawValue), parse: { name in allowableKinds.first { $0.rawValue == name } },
      store: { $0.choices.allowed.insert($1) }),
    Option("--time-limit", "SECONDS", "how long a model may go without progress (5)") {
      invocation, text throws(UserFacingError) in
      guard let seconds = Double(text), (0.01...1e6).contains(seconds) else {
        throw UserFacingError("--time-limit takes a number of seconds, not \(text)")
      }
      invocation.choices.limits.seconds = seconds
    },
    Option("--memory-limit", "MB", "how much memory a model may use (4096)") {
      invocation, text throws(UserFacingError) in
      guard let megabytes = Int(text), (64...1 << 30).contains(megabytes) else {
        throw UserFacingError("--memory-limit takes 64 megabytes or more, not \(text)")
      }
      invocation.choices.limits.megabytes = megabytes
    },
    Option("--name", "TYPE", "for infer: the name of the root type (Root)") {
      invocation, name throws(UserFacingError) in
      guard name.first?.isLetter == true, name.allSatisfy({ $0.isLetter || $0.isNumber || $0 == "_" }) else {
        throw UserFacingError("--name takes a Swift type name, not \(name)")
      }
      guard name == name.swiftIdentifier, !ModelInference.reservedNames.contains(name) else {
        throw UserFacingError("the models cannot call a type \(name), as Swift needs that name; choose another --name")
      }
      invocation.rootName = name
    },
    Option("--since", "REV", "for test and fix: also compare each file with this git revision") { $0.revision = $1 },
    Option("--write", nil, "for fix: change the source files"),
    Option("--list", nil, "for learn: print the lessons, one a line"),
    Option("--verify", nil, "for learn: check a lesson, with no terminal"),
    Option("--pick", nil, "open the explorer even though the output is redirected, for P"),
    Option("--no-mouse", nil, "leave the mouse to the terminal, for selecting text") { invocation, _ in
      invocation.usesMouse = false
    },
    Option("--help", nil, "print this help"),
    Option("--version", nil, "print the version"),
  ]
}
