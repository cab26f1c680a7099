import CodascopeBasics
import Foundation
import Platform

/// What a compile leaves behind, from which the compiler can redo only the files that a later change affects.
struct BuildProducts: Codable {
  /// The compiler takes a file as changed if its date is, so a file keeps its date for as long as it keeps its text.
  private struct Source: Codable {
    let digest: String
    let date: Date
  }

  private var sources: [Source] = []
  /// Object and dependency files, by name.
  private var files: [String: Data] = [:]

  var isEmpty: Bool { files.isEmpty }

  /// Puts the products beside the sources of a new compile, and dates those.
  mutating func restore(in folder: String, beside paths: [String], holding texts: [String]) throws {
    // Any date will do that no source has had, and that is before the compile.
    let newDate = (sources.map(\.date).max() ?? Date(timeIntervalSinceReferenceDate: 0)) + 1
    sources = texts.enumerated().map { number, text in
      let digest = Digest(of: [text]).description
      let isUnchanged = number < sources.count && sources[number].digest == digest
      return isUnchanged ? sources[number] : Source(digest: digest, date: newDate)
    }
    for (path, source) in zip(paths, sources) {
      try FileManager.default.setAttributes([.modificationDate: source.date], ofItemAtPath: path)
    }
    for (name, contents) in files { try Files.create("\(folder)/\(name)", holding: contents) }
  }

  mutating func collect(from folder: String) throws {
    let names = Files.names(in: folder).filter { [".o", ".swiftdeps", ".priors"].contains(where: $0.hasSuffix) }
    files = Dictionary(uniqueKeysWithValues: try names.map { ($0, try Files.contents(of: "\(folder)/\($0)")) })
  }
}
