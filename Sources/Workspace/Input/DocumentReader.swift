import CodascopeBasics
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
  private let stamp: String?
  private let name: String

  package static func displayName(of path: String) -> String { path == standardInputPath ? "<stdin>" : path }

  package init(path: String, dialect: Dialect) throws(UserFacingError) {
    name = Self.displayName(of: path)
    do {
      descriptor =
        path == Self.standardInputPath ? try Descriptor.standardInput.duplicate() : try Descriptor(opening: path)
    } catch {
      throw UserFacingError(unreadable: name, because: error)
    }
    size = descriptor.fileSize
    stamp = (try? FileStatus(descriptor))?.stamp
    document = Document(dialect: dialect, expectedSize: size ?? 1 << 16)
    try checkLimits()
  }

  deinit { descriptor.close() }

  /// Whether nothing more has come within a moment.
  package var isPaused: Bool { Descriptor.waitForInput(on: [descriptor], seconds: 0.002).isEmpty }

  /// Blocks until something has come, or the input has ended.
  package func readPiece() throws(UserFacingError) {
    do {
      if try document.read(upTo: Self.pieceSize, with: descriptor.read) == 0 { document.finish() }
    } catch {
      throw UserFacingError(unreadable: name, because: error)
    }
    try checkLimits()
  }

  package static func read(path: String, dialect: Dialect) throws(UserFacingError) -> Document {
    try DocumentReader(path: path, dialect: dialect).readToEnd()
  }

  /// Refuses a file that was written meanwhile, as parts of two versions would give false findings.
  package func readToEnd() throws(UserFacingError) -> Document {
    while !document.isComplete { try readPiece() }
    guard let size, let status = try? FileStatus(descriptor), status.stamp != stamp else { return document }
    // A log only grows.
    if document.dialect.isLines, status.size > size { return document }
    throw UserFacingError(unreadable: name, because: "it changed while it was being read")
  }

  /// A small file of another kind, such as a lesson's.
  package static func data(at path: String) throws(UserFacingError) -> Data {
    do {
      return try Files.contents(of: path)
    } catch {
      throw UserFacingError(unreadable: path, because: error)
    }
  }

  private func checkLimits() throws(UserFacingError) {
    if let limit = document.refusal { throw UserFacingError(unreadable: name, because: limit) }
  }
}
