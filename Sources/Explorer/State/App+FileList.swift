import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument
import Platform
import Terminal
import Workspace

extension App {
  /// True if a folder or several files were named.
  var hasFileList: Bool { home == nil && !operands.isEmpty && (operands.count > 1 || operands != files) }

  func listFiles() {
    guard hasFileList else { return offerSamples() }
    _ = updateFileList()
    let picker = Picker(title: "Files", items: [])
    (picker.keepsSelection, filePicker) = (true, picker)
    picker.onRefresh = { [unowned self, unowned picker] in
      picker.items = files.map { path in
        Picker.Item(path, detail: verdicts[path]?.line ?? Line("…", Theme.faint)) { [unowned self] in show(file: path) }
      }
      survey(for: picker)
    }
    panel = picker
    picker.findingsChanged(in: self)
    picker.select(pages[0].path.flatMap(files.firstIndex) ?? 0)
  }

  /// Looks for files that were added, removed or saved. True if there are any.
  func updateFileList() -> Bool {
    let before = (files, verdicts.count)
    files = (try? DocumentFolders.files(in: operands)) ?? files
    verdicts = verdicts.filter { $1.stamp == Files.stamp(of: $0) }
    updateWatch()
    return before != (files, verdicts.count)
  }

  /// Judges the files a batch at a time, so that the list fills in and other work gets its turn.
  private func survey(for picker: Picker) {
    let batch = Array(files.lazy.filter { self.verdicts[$0] == nil }.prefix(40))
    guard !batch.isEmpty, panel === picker else { return }
    jobs.submit(.survey) { [choices] session in
      let deadline = DispatchTime.now() + .milliseconds(150)
      var results: [String: (line: Line, stamp: String)] = [:]
      for path in batch where results.isEmpty || .now() < deadline {
        let stamp = Files.stamp(of: path)
        do {
          // Reading a pipe here would leave nothing to open.
          guard try FileStatus(path).isRegularFile else { throw UserFacingError("not a regular file") }
          let table = try session.report(
            DocumentReader.read(path: path, dialect: choices.dialect(for: path)), named: path, choices,
            keepsReadings: false
          ).table
          results[path] = (Theme.counts(of: table), stamp)
        } catch {
          results[path] = (Line("\(error)".lines[0], Theme.warning), stamp)
        }
      }
      return results
    } then: { [unowned self] result in
      verdicts.merge((try? result.get()) ?? [:]) { $1 }
      if panel === picker { picker.findingsChanged(in: self) }
    }
  }
}
