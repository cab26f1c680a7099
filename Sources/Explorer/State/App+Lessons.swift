import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument
import Terminal
import Workspace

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

  func begin(_ lesson: Lesson, startingOver: Bool = false) throws(UserFacingError) {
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
    guard let report = page.findings?.report, report.model != nil, report.table.count(of: .error) == 0 else {
      course?.progress = .hasFindings
      return
    }
    jobs.submit(.lesson) { [choices] session in
      let run = try session.prepare(report.document, choices)
      return try lesson.progress(of: run, table: report.table)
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
