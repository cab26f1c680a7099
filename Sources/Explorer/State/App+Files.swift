import CodascopeBasics
import JSONDocument
import Platform
import Terminal
import Workspace

extension App {
  func open(file path: String) throws(UserFacingError) {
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
}
