import CodascopeBasics
import DecodingDiagnostics

// What only the tool can say, as it speaks of options, keys and lessons.

/// Something about the tool's own run that may differ from the app.
package enum ToolCaveat: Problem {
  /// About how the model was built. It holds for every document.
  case build(String)
  case unusedOption(String)
  case placeholders([String])
  case loggedErrorNotFound
  case wrapperRemoved(String)
  case findingsWithoutPlace(count: Int)

  package var cause: LikelyCause {
    if case .findingsWithoutPlace = self { .unknown } else { .build }
  }

  package var wording: Wording {
    switch self {
    case .build(let text): Wording(.caveat, "\(text)")
    case .placeholders(let values):
      Wording(.caveat, "the decoder needs values from the app, and was given \(values.joined(separator: ", "))")
    case .loggedErrorNotFound:
      Wording(
        .caveat, "the logged error is none of these findings, so it may be from another response, model or decoder")
    case .wrapperRemoved(let name): Wording(.caveat, "only the JSON was read, without \(name)")
    case .unusedOption(let name):
      Wording(.caveat, "\(name) has no effect, as it applies only to --dates formatted:PATTERN")
    case .findingsWithoutPlace(let count):
      Wording(
        .caveat,
        "the report may be about another document: \(String(counting: count, "finding")) had no place in this one")
    }
  }
}

extension FindingTable {
  /// Adds to each hint the option that does what it advises.
  ///
  /// - Parameters:
  ///   - hasDecoder: Whether the user has named a decoder.
  ///   - projectDecoder: Finds the project's decoder for the model, in the files that mention a word.
  package mutating func addOptionsToHints(hasDecoder: Bool, projectDecoder: (String) -> String?) {
    for (index, group) in groups.enumerated() {
      let option: String? =
        switch group.cause {
        case .noTimeZone: "--time-zone"
        case .missingUserInfo: (["--decoder"] + [projectDecoder("userInfo")].compactMap(\.self)).shellWords
        case .dateLocale(let fitting, _): "--locale \(fitting)"
        default: nil
        }
      if let option, let hint = group.hint { groups[index].hint = "\(hint) (here: \(option))" }
    }
    if !hasDecoder { pointOutDecoder(projectDecoder) }
  }

  /// The app may well not throw an error that a strategy cures, if it has a decoder of its own.
  private mutating func pointOutDecoder(_ projectDecoder: (String) -> String?) {
    guard let index = occurrences.first(where: \.isThrown)?.group, let word = groups[index].cause.decoderSetting,
      let decoder = projectDecoder(word)
    else { return }
    let advice = "this run did not use the project's own decoder; for that, pass \(["--decoder", decoder].shellWords)"
    groups[index].hint = [groups[index].hint, advice].compactMap(\.self).joined(separator: "; ")
  }
}

extension Fix {
  /// The title, with the options to type and what they achieve.
  package var summary: String {
    guard let options else { return title }
    return "\(title): \(options.shellWords) (resolves \(String(counting: resolves ?? 0, "finding")))"
  }
}

extension TextReport {
  /// With fixes as options, and the lessons.
  package init(forCommandLine report: FileReport) {
    self.init(report) { group in
      let fixes = group.fixes.flatMap { fix in
        let code = TextReport.indentedLines(of: fix.swift)
        // A helper type would bury the findings, and the patch has it anyway.
        guard code.count > 4, group.declaration != nil, group.kind != .notRun else {
          return ["fix: \(fix.summary)"] + code
        }
        return ["fix: \(fix.summary) (codascope fix writes the Swift)"]
      }
      return fixes + (group.lesson.map { ["lesson: codascope learn \($0)"] } ?? [])
    }
  }
}
