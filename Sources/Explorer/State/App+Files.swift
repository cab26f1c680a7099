import DecodingDiagnostics
import Foundation
import JSONDocument
import Platform
import Terminal
import Workspace

/// The files whose saving makes the view out of date.
struct Watch {
  var watcher: FileWatcher?
  var fileStamp: String?
  var sourceStamps: [String: String] = [:]
  var paths: [String] = []
  /// Why the file on disk is not the one on screen.
  var fileProblem: String?
  var showsBrokenVersion: Bool = false
}

extension App {
  func open(file path: String) throws(Complaint) {
    let stamp = Files.stamp(of: path)
    let reader = try DocumentReader(path: path, dialect: choices.dialect(for: path))
    choices = pages.dropFirst().first?.outerChoices ?? choices
    // A pipe cannot be read twice.
    pages = [
      Page(
        name: DocumentReader.displayName(of: path),
        path: reader.size == nil || path == DocumentReader.standardInputPath ? nil : path, document: reader.document)
    ]
    page.reader = reader
    (watch.fileStamp, watch.fileProblem) = (stamp, nil)
    updateWatch()
    if reader.size != nil { readPiece() }
    if !page.document.isComplete { refresh() }
  }

  /// Reads a little more of the file; for a pipe, only once it is readable.
  func readPiece() {
    let page = pages[0]
    guard let reader = page.reader else { return }
    do {
      try reader.readPiece()
      // A small file ends before the first screen is drawn.
      if reader.size == reader.document.text.count, !reader.document.isComplete { try reader.readPiece() }
    } catch {
      reader.document.finish()
      if files.count == 1 { fatalProblem = error } else { watch.fileProblem = error.description }
    }
    if page.document.isComplete { page.reader = nil }
    guard page === self.page,
      page.reader == nil || !jobs.isBusy(.report) && isStreamWorthDecoding
    else { return }
    refresh()
  }

  /// Records are decoded as they come, but a large stream only when it pauses.
  var isStreamWorthDecoding: Bool {
    guard let reader = page.reader, reader.size == nil, page.document.dialect.isLines else { return false }
    return page.document.text.count < 1 << 22
      || Descriptor.waitForInput(on: [reader.descriptor], seconds: 0.002).isEmpty
  }

  func updateWatch() {
    let sourcePaths = choices.sources.paths + choices.sources.replacementFiles + (sources?.watchedPaths ?? [])
    let paths = sourcePaths + [pages[0].path].compactMap(\.self)
    guard paths != watch.paths else { return }
    (watch.paths, watch.watcher) = (paths, FileWatcher(paths: paths))
    watch.sourceStamps = Dictionary(sourcePaths.map { ($0, watch.sourceStamps[$0] ?? Files.stamp(of: $0)) }) {
      first, _ in
      first
    }
  }

  /// Unasked, it does nothing unless something was saved, and keeps a good view rather than show a broken one.
  func reload(isForced: Bool) {
    let stamps = Dictionary(uniqueKeysWithValues: watch.sourceStamps.keys.map { ($0, Files.stamp(of: $0)) })
    let sourcesChanged = isForced || stamps != watch.sourceStamps
    watch.sourceStamps = stamps
    if sourcesChanged { jobs.noteSourcesChanged() }
    if sourcesChanged || newFileVersion != nil { message = nil }
    if isForced { (watch.fileStamp, watch.showsBrokenVersion) = (nil, true) }
    if sourcesChanged || newFileVersion != nil { refresh(keepsLastGood: true) }
  }

  /// If the file has been saved since it was read: its state, and work that reads it or says why the old
  /// version should stay up.
  var newFileVersion: (stamp: String, read: @Sendable () throws -> Document)? {
    guard let path = page.path, page.reader == nil, case let stamp = Files.stamp(of: path), stamp != watch.fileStamp
    else {
      return nil
    }
    let (dialect, mustBeSound) = (page.document.dialect, page.document.faults.isEmpty && !watch.showsBrokenVersion)
    let read: @Sendable () throws -> Document = {
      let kept = "This is the last good version."
      let document: Document
      do { document = try DocumentReader.read(path: path, dialect: dialect) } catch {
        throw Complaint("\(error)\n\(kept)")
      }
      guard mustBeSound, !dialect.isLines, let fault = document.faults.first else { return document }
      var lines = LineMap(document)
      throw Complaint(
        "\(path):\(lines.location(at: fault.offset).line): \(fault.cause.wording.message)\n\(kept) Press r to see the broken one."
      )
    }
    return (stamp, read)
  }

  func stepFile(by step: Int) {
    if let course { return stepLesson(from: course.lesson, by: step) }
    guard let index = pages[0].path.flatMap(files.firstIndex), files.indices.contains(index + step) else {
      return say("There is no other file that way.")
    }
    show(file: files[index + step])
  }

  func show(file path: String) {
    let known = verdicts
    do { try open(file: path) } catch { warn(error.description.capitalizedSentence) }
    verdicts = known
  }

  func listFiles() {
    if files.count > 1, let current = try? DocumentReader.files(in: operands), current.count > 1 { files = current }
    guard files.count > 1 else { return offerSamples() }
    let picker = Picker(title: "Files", items: [])
    picker.onRefresh = { [unowned self, unowned picker] in
      picker.items = files.map { path in
        Picker.Item(path, detail: verdicts[path] ?? Line("…", Theme.faint)) { [unowned self] in show(file: path) }
      }
      survey(for: picker)
    }
    panel = picker
    picker.findingsChanged(in: self)
    picker.select(pages[0].path.flatMap(files.firstIndex) ?? 0)
  }

  /// Judges the files a batch at a time, so that the list fills in and other work gets its turn.
  private func survey(for picker: Picker) {
    let batch = Array(files.lazy.filter { self.verdicts[$0] == nil }.prefix(40))
    guard !batch.isEmpty, panel === picker else { return }
    jobs.submit(.survey) { [choices] workbench in
      let deadline = ContinuousClock.now + .milliseconds(150)
      var results: [String: Line] = [:]
      for path in batch where results.isEmpty || .now < deadline {
        do {
          // Reading a pipe here would leave nothing to open.
          guard try FileStatus(path).isRegularFile else { throw Complaint("not a regular file") }
          let verdict = try workbench.report(
            DocumentReader.read(path: path, dialect: choices.dialect(for: path)), named: path, choices,
            keepsReadings: false
          ).verdict
          results[path] = Theme.counts(verdict.count(of: .error), verdict.count(of: .warning))
        } catch {
          results[path] = Line(String("\(error)".prefix { $0 != "\n" }), Theme.warning)
        }
      }
      return results
    } then: { [unowned self] result in
      verdicts.merge((try? result.get()) ?? [:]) { $1 }
      if panel === picker { picker.findingsChanged(in: self) }
    }
  }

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
        let found = try? DocumentReader.files(in: [query.expandingHome])
      else { return [] }
      return [
        Picker.Item("open \(query)") { [unowned self] in
          (files, operands, course) = (found, [query.expandingHome], nil)
          show(file: found[0])
        }
      ]
    }
    if !hasDocument { picker.onCancel = { [unowned self] in perform(.quit) } }
    panel = picker
  }

  /// Leaves the current document and choices for others.
  func start(_ new: Choices, on path: String) throws(Complaint) {
    pages.removeSubrange(1...)
    (choices, history, files, course, sources) = (new, [], [path], nil, nil)
    try open(file: path)
  }
}
