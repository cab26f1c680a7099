import CodascopeBasics
import Foundation
import Terminal
import Workspace

/// What the user had open before going to a sample or lesson.
struct Home {
  let choices: Choices
  let history: [Choices]
  let operands: [String]
  let files: [String]
  let pages: [Page]
  let watch: Watch
}

extension App {
  func offerSamples() {
    let samples = Example.samples.map { sample in
      Picker.Item(sample.name, detail: Line(sample.manifest.title, Theme.faint)) { [unowned self] in
        do { try start(sample.choices(), on: sample.responsePath) } catch { warn("\(error)") }
      }
    }
    let lessons = Picker.Item(
      "lessons", detail: Line("learn to debug Codable, in \(Lesson.builtIn.count) short tasks", Theme.faint)
    ) { [unowned self] in listLessons(at: nil) }
    let picker = Picker(title: "Open a sample, or type the path of a JSON file", items: samples + [lessons])
    picker.itemsForQuery = { [unowned self] query in
      guard FileManager.default.fileExists(atPath: query.expandingHome),
        let found = try? DocumentFolders.files(in: [query.expandingHome])
      else { return [] }
      return [
        Picker.Item("open \(query)") { [unowned self] in
          returnHome()
          (files, operands) = (found, [query.expandingHome])
          show(file: found[0])
        }
      ]
    }
    if !hasDocument { picker.onCancel = { [unowned self] in perform(.quit) } }
    panel = picker
  }

  /// Sets the user's own document and choices aside for an example's.
  func start(_ new: Choices, on path: String) throws(UserFacingError) {
    let own =
      home ?? Home(choices: choices, history: history, operands: operands, files: files, pages: pages, watch: watch)
    pages.removeSubrange(1...)
    (home, choices, history, files, course, sources) = (own, new, [], [path], nil, nil)
    try open(file: path)
    if !own.files.isEmpty { say("Esc goes back to \(own.pages[0].shortName).") }
  }

  func returnHome() {
    guard let own = home else { return }
    (choices, history, operands, files) = (own.choices, own.history, own.operands, own.files)
    (pages, watch, home, course, sources) = (own.pages, own.watch, nil, nil, nil)
    jobs.noteSourcesChanged()
    refresh()
  }
}
