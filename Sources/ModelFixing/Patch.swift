import CodascopeBasics
import Foundation
import Platform

/// The changes to some source files.
package struct Patch: Sendable {
  package struct Line: Sendable {
    /// A space, `+`, `-`, or `@` for the head of a hunk.
    package let mark: Character
    /// With its line end, if it has one.
    package let bytes: [UInt8]
    /// In the new file.
    let number: Int
  }

  package struct File: Sendable {
    package let path: String
    let old: [UInt8]
    let new: [UInt8]

    /// Every line of both versions, in order.
    var lines: [Line] {
      let before = Self.lines(of: old)
      let after = Self.lines(of: new)
      let difference = after.difference(from: before)
      let removed = Set(
        difference.removals.compactMap { change in if case .remove(let offset, _, _) = change { offset } else { nil } })
      let added = Set(
        difference.insertions.compactMap { change in if case .insert(let offset, _, _) = change { offset } else { nil }
        })
      var lines: [Line] = []
      var oldIndex = 0
      var newIndex = 0
      while oldIndex < before.count || newIndex < after.count {
        let mark: Character =
          if removed.contains(oldIndex) {
            "-"
          } else if added.contains(newIndex) {
            "+"
          } else {
            " "
          }
        lines.append(Line(mark: mark, bytes: mark == "-" ? before[oldIndex] : after[newIndex], number: newIndex + 1))
        if mark != "+" { oldIndex += 1 }
        if mark != "-" { newIndex += 1 }
      }
      return lines
    }

    /// The changed lines with three others around them, as in a unified diff.
    package var hunks: [Line] {
      let all = lines
      let shown = IndexSet(
        all.indices.filter { all[$0].mark != " " }.flatMap { max(0, $0 - 3)..<min(all.count, $0 + 4) })
      return shown.rangeView.flatMap { range -> [Line] in
        let places = ["+", "-"].map { (other: Character) in
          "\(all[..<range.lowerBound].count { $0.mark != other } + 1),\(all[range].count { $0.mark != other })"
        }
        return [Line(mark: "@", bytes: Array("@ -\(places[0]) +\(places[1]) @@\n".utf8), number: 0)] + all[range]
      }
    }

    private static func lines(of bytes: [UInt8]) -> [[UInt8]] {
      let pieces = bytes.split(separator: .newline, omittingEmptySubsequences: false)
      return pieces.dropLast().map { $0 + [.newline] } + pieces.suffix(1).filter { !$0.isEmpty }.map(Array.init)
    }
  }

  package let files: [File]

  /// - Parameter contents: Gives a file as it is on disk, where it may start with a byte order mark.
  init(_ draft: Draft, contents: (String) -> Data? = { _ in nil }) {
    files = draft.editedFiles.sorted { $0.key < $1.key }.map { path, new in
      let mark = Array("\u{FEFF}".utf8)
      let start = contents(path)?.starts(with: mark) == true ? mark : []
      return File(path: path, old: start + (draft.map.bytes(ofFile: path) ?? []), new: start + new)
    }.filter { $0.old != $0.new }
  }

  package var replacements: [FileReplacement] {
    files.map { FileReplacement(path: $0.path, old: Data($0.old), new: Data($0.new)) }
  }

  /// For `patch -p1` or `git apply`.
  ///
  /// - Parameter name: Gives a file's path from the folder in which it is to be applied.
  package func unifiedDiff(naming name: (String) -> String) -> [UInt8] {
    files.flatMap { file -> [UInt8] in
      let heads = [("---", "a/"), ("+++", "b/")].map { "\($0) \(Self.quoted($1 + name(file.path)))\n" }
      return Array(heads.joined().utf8)
        + file.hunks.flatMap { line in
          Array(String(line.mark).utf8) + line.bytes
            + (line.bytes.last == .newline ? [] : Array("\n\\ No newline at end of file\n".utf8))
        }
    }
  }

  /// Both tools end a name at a space unless a tab follows it, and read one with stranger characters from quotes.
  private static func quoted(_ path: String) -> String {
    guard path.utf8.contains(where: { $0 < .space || $0 == .quote || $0 == .backslash }) else {
      return path + (path.contains(" ") ? "\t" : "")
    }
    let escaped = path.unicodeScalars.map {
      $0.value < 32 || $0 == "\"" || $0 == "\\"
        ? "\\" + String(String(512 + $0.value, radix: 8).dropFirst()) : String($0)
    }
    return "\"" + escaped.joined() + "\""
  }
}
