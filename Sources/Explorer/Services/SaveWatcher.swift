import Foundation
import Platform

/// Says when something at or near some paths has been saved.
struct SaveWatcher {
  private var watcher: FileWatcher?
  private var paths: [String] = []
  /// A save is often several writes, so the report waits for a moment's quiet.
  private var dueTime: DispatchTime?
  private var lastReport: DispatchTime = .now()

  var descriptor: Descriptor? { watcher?.descriptor }

  /// In seconds; nil if only the descriptor can bring anything new.
  var longestSleep: Double? {
    if dueTime != nil { return 0.02 }
    return watcher?.isComplete == false ? 1 : nil
  }

  mutating func watch(_ new: [String]) {
    guard new != paths else { return }
    paths = new
    watcher = FileWatcher(paths: new)
    // A save may have come between the reading of a file and now.
    dueTime = .now() + .milliseconds(40)
  }

  /// Whether it is time to look at the files.
  mutating func isDue(ready: Set<Descriptor>) -> Bool {
    guard let watcher else { return false }
    if let descriptor, ready.contains(descriptor) {
      watcher.drain()
      dueTime = dueTime ?? .now() + .milliseconds(40)
    }
    let mustLook = !watcher.isComplete && lastReport.secondsElapsed > 1
    guard mustLook || dueTime.map({ $0 <= .now() }) == true else { return false }
    dueTime = nil
    lastReport = .now()
    watcher.renewWatches()
    return true
  }
}
