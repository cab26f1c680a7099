import CodascopeBasics
import ModelFixing
import Terminal
import Workspace

/// The verified patch for the finding under the cursor, or for all. No file changes until Enter is pressed.
final class PatchView: PagerText {
  private let session: DocumentSession
  private let services: Services
  private let fault: Fault.Identity?
  private var isForAll: Bool
  private var alternative: Int = 0
  /// Nil while it is worked out.
  private var result: Result<Repair, any Error>?

  init(of session: DocumentSession, services: Services) {
    self.session = session
    self.services = services
    fault = session.page.currentGroup.map(Fault.Identity.init)
    isForAll = true
    load()
  }

  private var repair: Repair? { try? result?.get() }

  private func load() {
    result = nil
    let scope: Mender.Scope = fault.flatMap { isForAll ? nil : .one($0, alternative: alternative) } ?? .all
    let page = session.page
    guard page.findings != nil, let snapshot = page.snapshot() else { return }
    services.jobs.submit(.request) {
      [name = page.shortName, choices = page.choices, link = session.link, path = page.path, files = services.files]
      service in
      let sample = Sample(choices.prepared(snapshot.document), named: name, choices: choices)
      let read = { (check: FileCheck) in try files.inputs(at: check.path, check.choices) }
      return try Mender(samples: [sample], otherChecks: link?.checks(except: path) ?? [], read: read, using: service)
        .repair(scope) { try? files.contents(of: $0) }
    } then: { [weak self, presenter = services.presenter] result in
      self?.result = result
      presenter.panel?.refresh()
    }
  }

  var title: String {
    "Patch for \(isForAll ? "all findings" : "this finding")" + (repair.map { ": " + $0.outcome } ?? "")
  }
  var swift: String? {
    repair.map { String(decoding: $0.patch.unifiedDiff { $0 }, as: UTF8.self) }.flatMap { $0.isEmpty ? nil : $0 }
  }

  var lines: [Line] {
    if case .failure(let error) = result { return "\(error)".lines.map { Line($0, Theme.warning) } }
    guard let repair else {
      return [
        Line(
          services.jobs.isBusy(.request)
            ? "Compiling and trying it…" : "The document or the sources have changed; press F again.", Theme.faint)
      ]
    }
    let remarks = repair.remarks.map { Line($0, $0.hasPrefix(" ") ? Theme.warning : Style()) }
    return (remarks.isEmpty ? [Line("There is nothing to mend.")] : remarks)
      + repair.patch.files.flatMap { [Line(), Line($0.path, Theme.heading)] + $0.hunks.map(Self.line(of:)) }
  }

  private static func line(of line: Patch.Line) -> Line {
    let text = String(decoding: line.bytes.filter { $0 != .newline && $0 != .carriageReturn }, as: UTF8.self)
      .replacingOccurrences(of: "\t", with: "  ")
    return Line(String(line.mark) + text, ["+": Theme.success, "-": Theme.error][line.mark] ?? Theme.faint)
  }

  var hints: [(String, String)] {
    let scope: [(String, String)] =
      if fault == nil {
        []
      } else if isForAll {
        [("Tab", "this finding")]
      } else {
        [("Tab", "all"), ("n", "another way")]
      }
    return (swift == nil ? [] : [("Enter", "write")]) + scope
  }

  func handle(_ key: Key) -> Bool {
    switch key {
    case .enter: write()
    case .tab where fault != nil:
      isForAll.toggle()
      load()
    case .character("n") where !isForAll:
      alternative += 1
      load()
    default: return false
    }
    return true
  }

  private func write() {
    guard let repair, !repair.patch.files.isEmpty else { return }
    let presenter = services.presenter
    presenter.closePanel()
    presenter.attempt {
      try session.write(repair.patch.replacements)
      presenter.say("Changed \(repair.patch.files.map(\.path.lastPathPart).joined(separator: ", "))   u takes it back")
    }
  }

  func close() { services.jobs.cancel([.request]) }
}
