import Foundation

extension [String] {
  /// These as arguments to paste into a shell.
  package var shellWords: String {
    map { word in
      let isPlain = !word.isEmpty && word.utf8.allSatisfy { $0.isLetter || $0.isDigit || "-_./:,+=@".utf8.contains($0) }
      return isPlain ? word : "'" + word.replacingOccurrences(of: "'", with: "'\\''", options: .literal) + "'"
    }.joined(separator: " ")
  }
}
