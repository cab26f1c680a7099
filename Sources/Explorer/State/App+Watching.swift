import CodascopeBasics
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
  func updateWatch() {
    let sourcePaths = choices.sources.paths + choices.sources.replacementFiles + (sources?.watchedPaths ?? [])
    let folders = Set(files.map { String($0.dropLast($0.lastPathPart.count) + ".") }).sorted()
    let listed = hasFileList ? folders + files : []
    let paths = sourcePaths + [pages[0].path].compactMap(\.self) + listed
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
    if isForced, pages.count == 1 { (watch.fileStamp, watch.showsBrokenVersion) = (nil, true) }
    if sourcesChanged || newFileVersion != nil {
      message = nil
      refresh(keepsLastGood: true)
    }
    page.problem = page.problem ?? derivedPageProblem
    if let filePicker, panel === filePicker, updateFileList() { filePicker.findingsChanged(in: self) }
  }

  /// An opened string or a filter's result is a copy, which a save leaves behind.
  var derivedPageProblem: String? {
    guard pages.count > 1, let path = pages[0].path, Files.stamp(of: path) != watch.fileStamp else { return nil }
    return "\(pages[0].shortName) has changed since this was taken from it. Esc goes back to it."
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
        throw UserFacingError("\(error)\n\(kept)")
      }
      guard mustBeSound, !dialect.isLines, let fault = document.faults.first else { return document }
      var lines = LineMap(document)
      let line = lines.location(at: fault.offset).line
      throw UserFacingError(
        "\(path):\(line): \(fault.cause.wording.message)\n\(kept) Press r to see the broken one."
      )
    }
    return (stamp, read)
  }
}
