import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument
import Platform

/// Reads a file or pipe into a document, a piece at a time. It copies rather than maps, as a mapped file
/// that is truncated while open kills the process.
package final class DocumentReader {
  package static let standardInputPath: String = "-"
  /// Small enough to stay in the processor's cache between reading and indexing.
  private static var pieceSize: Int { 1 << 18 }

  package let document: Document
  package let descriptor: Descriptor
  /// Nil for a pipe.
  package let size: Int?
  private let name: String

  package static func displayName(of path: String) -> String { path == standardInputPath ? "<stdin>" : path }

  package init(path: String, dialect: Dialect) throws(Complaint) {
    name = Self.displayName(of: path)
    do {
      descriptor = path == Self.standardInputPath ? Descriptor(dup(0)) : try Descriptor(opening: path)
    } catch {
      throw Complaint("cannot read \(name): \(error)")
    }
    size = descriptor.fileSize
    document = Document(dialect: dialect, expectedSize: size ?? 1 << 16)
    try checkLimits()
  }

  deinit { descriptor.close() }

  /// Blocks until something has come, or the input has ended.
  package func readPiece() throws(Complaint) {
    do {
      if try document.read(upTo: Self.pieceSize, with: descriptor.read) == 0 { document.finish() }
    } catch {
      throw Complaint("cannot read \(name): \(error)")
    }
    try checkLimits()
  }

  package static func read(path: String, dialect: Dialect) throws(Complaint) -> Document {
    let reader = try DocumentReader(path: path, dialect: dialect)
    while !reader.document.isComplete { try reader.readPiece() }
    return reader.document
  }

  /// A small file of another kind, such as a saved report.
  package static func data(at path: String) throws(Complaint) -> Data {
    do {
      return try Files.contents(of: path)
    } catch {
      throw Complaint("cannot read \(path): \(error)")
    }
  }

  private func checkLimits() throws(Complaint) {
    if let limit = document.refusal { throw Complaint("cannot read \(name): \(limit)") }
  }

  /// The paths with each folder replaced by the JSON files below it, less hidden ones.
  package static func files(in paths: [String]) throws(Complaint) -> [String] {
    var files: [String] = []
    for path in paths {
      guard (try? FileStatus(path))?.isFolder == true,
        path != standardInputPath
      else {
        files.append(path)
        continue
      }
      var found: [String] = []
      let walker = FileManager.default.enumerator(atPath: path)
      while let entry = walker?.nextObject() as? String {
        if entry.hasPrefix(".") || entry.contains("/.") {
          if walker?.fileAttributes?[.type] as? FileAttributeType == .typeDirectory { walker?.skipDescendants() }
        } else if [".json", ".jsonl", ".ndjson", ".json5", ".har", ".geojson"].contains(
          where: entry.lowercased().hasSuffix)
        {
          found.append(path.hasSuffix("/") ? path + entry : "\(path)/\(entry)")
        }
      }
      guard !found.isEmpty else { throw Complaint("there are no JSON files in \(path)") }
      files += found.sorted()
    }
    return files
  }
}
