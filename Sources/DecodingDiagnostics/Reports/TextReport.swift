import CodascopeBasics
import JSONDocument

/// Findings as a compiler would print them: one block for each cause, at its first occurrence.
package enum TextReport {
  package static func text(of report: FileReport) -> String {
    let verdict = report.verdict
    var (lines, paths) = (LineMap(report.document), PathSpeller(document: report.document, verdict: verdict))
    var isShown = [Bool](repeating: false, count: verdict.causes.count)
    var (blocks, notes) = ([String](), [String]())
    var unread: [String: (prefix: String, keys: [String])] = [:]
    for occurrence in verdict.occurrences where !isShown[Int(occurrence.cause)] {
      isShown[Int(occurrence.cause)] = true
      let (cause, location) = (verdict.cause(of: occurrence), lines.location(at: Int(occurrence.offset)))
      let prefix = "\(report.file):\(location.line):\(location.column): \(cause.kind.severity.rawValue): "
      let heading = "\(prefix)\(verdict.message(of: occurrence, in: report.document)) [\(cause.kind.rawValue)]"
      if cause.kind == .unreadKey, let owner = cause.owner, let key = cause.key {
        unread[owner, default: (prefix, [])].keys.append(key)
      } else if cause.kind.severity == .note {
        notes.append(heading + (cause.repetition.map { " (\($0))" } ?? ""))
      } else {
        let path = paths.path(of: occurrence.node ?? .root)
        let label =
          cause.kind == .syntax
          ? ""
          : [path.record.map { "record \($0)" }, path.coding.isEmpty ? nil : path.coding].compactMap(\.self).joined(
            separator: ", ")
        blocks +=
          [heading] + Excerpt(occurrence, in: report.document).lines(number: location.line, label: label)
          + explanation(of: cause)
      }
    }
    for (owner, (prefix, keys)) in unread.sorted(by: { $0.key < $1.key }) {
      let more = keys.count > 12 ? " and \((keys.count - 12).grouped) more" : ""
      notes.append(
        "\(prefix)\(owner) never reads \(keys.prefix(12).map(\.jsonQuoted).joined(separator: ", "))\(more) [unreadKey]")
    }
    return (blocks + notes).map { $0.printable + "\n" }.joined()
  }

  private static func explanation(of cause: Cause) -> [String] {
    var lines = [
      cause.hint, cause.repetition, cause.declaration.map { "declared at \($0.file):\($0.line): \($0.text)" },
    ].compactMap(\.self)
    for fix in cause.fixes {
      lines.append("fix: \(fix.summary)")
      lines +=
        fix.swift?.split(separator: "\n", omittingEmptySubsequences: false).map { $0.isEmpty ? "" : "    \($0)" } ?? []
    }
    if let lesson = cause.lesson { lines.append("lesson: codascope learn \(lesson)") }
    return lines.map { $0.isEmpty ? "" : "  " + $0 }
  }

  package static func summary(of report: FileReport) -> String {
    let (errors, warnings) = (report.verdict.count(of: .error), report.verdict.count(of: .warning))
    let counts = [(errors, "error"), (warnings, "warning")].filter { $0.0 > 0 }.map { String(counting: $0.0, $0.1) }
    let success = errors > 0 ? [] : [report.model.map { "decodes as \($0)" } ?? "valid JSON"]
    return "\(report.file): \((success + counts).joined(separator: ", "))".printable
  }
}

extension Fix {
  /// The title, with the options to type and what they achieve.
  package var summary: String {
    guard let options else { return title }
    return "\(title): \(options.shellWords) (resolves \(String(counting: resolves ?? 0, "finding")))"
  }
}
