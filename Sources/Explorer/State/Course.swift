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
