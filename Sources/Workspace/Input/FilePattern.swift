import CodascopeBasics
import Foundation
import Platform

/// A path with the wildcards of a shell, and `**` for any depth of folders.
package struct FilePattern: Equatable, Sendable {
  package let text: String

  package init(_ text: String) { self.text = text }

  /// The pattern that matches just this path.
  init(literal path: String) { text = Wildcard(literal: path).text }

  private var steps: [String] { text.split(separator: "/").map(String.init).filter { $0 != "." } }

  /// The files that it matches. A folder that it matches stands for the JSON files below it.
  func files(in folder: String) throws(UserFacingError) -> [String] {
    var files: [String] = []
    for path in Self.paths(matching: steps[...], in: text.hasPrefix("/") ? "" : folder).withoutRepeats {
      files +=
        (try? FileStatus(path))?.isFolder == true ? try DocumentFolders.documents(in: path + "/").sorted() : [path]
    }
    return files.map(\.withoutDotSteps).withoutRepeats
  }

  private static func paths(matching steps: ArraySlice<String>, in folder: String) -> [String] {
    guard let step = steps.first else { return [folder] }
    if step == ".." { return paths(matching: steps.dropFirst(), in: folder + "/..") }
    if Wildcard(step).isPlain {
      return (try? FileStatus("\(folder)/\(step)")) == nil
        ? [] : paths(matching: steps.dropFirst(), in: "\(folder)/\(step)")
    }
    let matches = Files.names(in: folder + "/").filter(Wildcard(step).matches(fileName:)).map { "\(folder)/\($0)" }
    guard step == "**" else { return matches.flatMap { paths(matching: steps.dropFirst(), in: $0) } }
    return paths(matching: steps.dropFirst(), in: folder)
      + matches.filter(Files.isFolderButNoLink).flatMap { paths(matching: steps, in: $0) }
  }

  /// Whether it matches a path, or a folder above it. Both are relative to one folder.
  package func matches(_ path: String) -> Bool {
    Self.match(steps[...], path.split(separator: "/").map(String.init)[...])
  }

  private static func match(_ steps: ArraySlice<String>, _ names: ArraySlice<String>) -> Bool {
    guard let step = steps.first else { return true }
    guard let name = names.first else { return false }
    if step == "**" { return match(steps.dropFirst(), names) || match(steps, names.dropFirst()) }
    return Wildcard(step).matches(fileName: name) && match(steps.dropFirst(), names.dropFirst())
  }
}
