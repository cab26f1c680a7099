import DecodingDiagnostics
import Foundation
import JSONDocument
import Terminal
import Workspace

/// A lesson in progress.
struct Course {
  let lesson: Lesson
  var hintCount: Int = 0
  var progress: Lesson.Progress = .hasFindings

  /// Short of room it keeps the task, unless the learner has since been told something newer.
  func lines(width: Int, most: Int) -> [Line] {
    var lines = lines(width: width)
    if lines.count > most { lines.removeAll { $0.width == 0 } }
    return Array(
      progress != .solved && (hintCount > 0 || progress != .hasFindings) ? lines.suffix(most) : lines.prefix(most))
  }

  private func lines(width: Int) -> [Line] {
    let manifest = lesson.example.manifest
    var lines = [Line(manifest.title, Theme.heading), Line()]
    if progress == .solved {
      lines +=
        [Line("✓ Solved", Theme.success.bold), Line()] + (manifest.solution?.explanation ?? "").lines.map { Line($0) }
      lines += [Line(), Line("} goes to the next lesson", Theme.faint)]
      return lines.flatMap { $0.wrapped(to: width) }
    }
    lines += (manifest.task ?? "").lines.map { Line($0) }
    if case .wrongValue(let expected, let found) = progress {
      lines += [
        Line(), Line("It decodes, but not to the right values.", Theme.warning), Line("want  \(expected)"),
        Line("got   \(found ?? "no such value")"),
      ]
    }
    if progress == .catchesErrors {
      lines += [
        Line(),
        Line(
          "The values are right, but try? or catch hides an error, and would hide the next one too. t shows where.",
          Theme.warning),
      ]
    }
    for hint in (manifest.hints ?? []).prefix(hintCount) {
      lines += [Line(), Line("Hint: ", Theme.heading) + Line(hint)]
    }
    return
      (lines + [
        Line(), Line("o edit the model   s strategies", Theme.faint),
        Line("T hint   S solution   R start over", Theme.faint),
      ])
      .flatMap { $0.wrapped(to: width) }
  }
}

extension App {
  func listLessons(at start: Lesson?) {
    let items = Lesson.builtIn.enumerated().map { index, lesson in
      Picker.Item(
        "\(index < 9 ? " " : "")\(index + 1). \(lesson.example.manifest.title)",
        detail: lesson.wasSolved ? Line("✓ solved", Theme.success) : Line()
      ) { [unowned self] in
        do { try begin(lesson) } catch { warn("\(error)") }
      }
    }
    let picker = Picker(title: "Lessons", items: items)
    let folder = (course?.lesson ?? start)?.example.folder
    picker.select(
      Lesson.builtIn.firstIndex { $0.example.folder == folder } ?? Lesson.builtIn.firstIndex { !$0.wasSolved } ?? 0)
    if !hasDocument { picker.onCancel = { [unowned self] in perform(.quit) } }
    panel = picker
  }

  func begin(_ lesson: Lesson, startingOver: Bool = false) throws(Complaint) {
    try lesson.prepareScratchCopy(startingOver: startingOver)
    jobs.noteSourcesChanged()
    try start(lesson.example.choices(modelPath: lesson.scratchPath), on: lesson.example.responsePath)
    course = Course(lesson: lesson)
  }

  func stepLesson(from lesson: Lesson, by step: Int) {
    guard let index = Lesson.builtIn.firstIndex(where: { $0.example.folder == lesson.example.folder }),
      Lesson.builtIn.indices.contains(index + step)
    else {
      return say("There is no other lesson that way.")
    }
    do { try begin(Lesson.builtIn[index + step]) } catch { warn("\(error)") }
  }

  func judgeLesson() {
    guard let lesson = course?.lesson, pages.count == 1 else { return }
    guard let report = page.findings?.report, report.model != nil, report.verdict.count(of: .error) == 0 else {
      course?.progress = .hasFindings
      return
    }
    jobs.submit(.lesson) { [choices] workbench in
      let run = try workbench.prepare(report.document, choices)
      return try lesson.progress(of: run, verdict: report.verdict)
    } then: { [unowned self] result in
      course?.progress = (try? result.get()) ?? .hasFindings
      if course?.progress == .solved { lesson.noteSolved() }
    }
  }

  func performInLesson(_ action: Action) {
    guard let lesson = course?.lesson else { return say("That key is for lessons; L lists them.") }
    let manifest = lesson.example.manifest
    switch action {
    case .hint:
      guard course?.hintCount ?? 0 < manifest.hints?.count ?? 0 else {
        return say("There are no more hints; S shows the solution.")
      }
      course?.hintCount += 1
    case .solution:
      let swift = lesson.solutionPath.flatMap { try? String(contentsOfFile: $0, encoding: .utf8) }
      let options =
        manifest.solution?.options.map {
          [Line(), Line("Options: ", Theme.heading) + Line($0.isEmpty ? "none" : $0.shellWords)]
        } ?? []
      let code = swift.map { [Line()] + $0.lines.map { Line($0, Theme.type) } } ?? []
      panel = Pager(
        title: "Solution", lines: (manifest.solution?.explanation ?? "").lines.map { Line($0) } + options + code,
        copyable: swift)
    default:
      panel = Prompt("Throw away your edits to this lesson's model? Type yes: ") { [unowned self] answer in
        guard answer.lowercased() == "yes" else { return say("Your edits are kept.") }
        do { try begin(lesson, startingOver: true) } catch { warn("\(error)") }
      }
    }
  }
}
