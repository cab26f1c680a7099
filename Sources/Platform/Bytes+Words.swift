import CodascopeBasics
import Foundation

extension [UInt8] {
  /// Whether the text has this name, other than as a part of a longer one.
  package func hasWord(_ word: String) -> Bool {
    guard !word.isEmpty else { return false }
    return (self + [0]).withUnsafeBytes { terminated in
      guard let base = terminated.baseAddress?.assumingMemoryBound(to: CChar.self) else { return false }
      var searched = 0
      while let found = strstr(base + searched, word) {
        let start = UnsafePointer(found) - base
        let startsWord = start == 0 || !terminated[start - 1].isNamePart
        if startsWord, !terminated[start + word.utf8.count].isNamePart { return true }
        searched = start + 1
      }
      return false
    }
  }
}
