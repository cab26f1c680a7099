import CodascopeBasics
import Foundation
import Platform

/// The outlines of one module's files, found by their text and kept on disk as one entry.
final class OutlineCache: Sendable {
  /// By the digest of a file's text, which is followed by the build's settings if the file has an `#if`.
  private typealias ArchivedOutlines = [String: [UInt8]]

  /// Another build of the program may outline or archive differently.
  private static let program: String = Files.stamp(of: Program.executablePath)

  private let folder: CacheFolder
  private let name: String
  private let stored: Lazy<ArchivedOutlines>
  private let added: Locked<ArchivedOutlines> = Locked([:])
  private let savedCount: Locked<Int> = Locked(0)

  init(for module: [String], in folder: CacheFolder) {
    let name = "outlines-\(Digest(of: module + [Self.program]))"
    self.folder = folder
    self.name = name
    stored = Lazy {
      guard let entry = folder.entry(named: name) else { return [:] }
      var archive = Archive(reading: Array(entry.contents))
      return Self.passing([:], through: &archive)
    }
  }

  func outline(of text: [UInt8], digest: Digest, for settings: BuildSettings) -> Outline {
    let sharedKey = digest.description
    if let known = outline(under: sharedKey) ?? outline(under: sharedKey + settings.identity) { return known }
    var outline = OutlineBuilder.outline(of: text, for: settings)
    var archive = Archive()
    archive.pass(&outline)
    let key = outline.conditionals.isEmpty ? sharedKey : sharedKey + settings.identity
    added.withValue { $0[key] = archive.bytes }
    return outline
  }

  /// Stores what has been parsed, and drops the outlines of texts that no file has any more.
  func save(keeping digests: @autoclosure () -> Set<String>) {
    let added = added.withValue { $0 }
    guard added.count > savedCount.withValue({ $0 }) else { return }
    savedCount.withValue { $0 = added.count }
    let digests = digests()
    let current = stored.value.filter { digests.contains(String($0.key.prefix(Digest.descriptionLength))) }
    var archive = Archive()
    _ = Self.passing(current.merging(added) { $1 }, through: &archive)
    // A cache that cannot be saved only costs time.
    _ = try? folder.store(Data(archive.bytes), named: name)
  }

  private func outline(under key: String) -> Outline? {
    guard let bytes = stored.value[key] ?? added.withValue({ $0[key] }) else { return nil }
    var archive = Archive(reading: bytes)
    var outline = Outline()
    archive.pass(&outline)
    return outline
  }

  private static func passing(_ outlines: ArchivedOutlines, through archive: inout Archive) -> ArchivedOutlines {
    var entries = Array(outlines)
    archive.pass(&entries, blank: ("", [])) { archive, entry in
      archive.pass(&entry.key)
      archive.pass(&entry.value)
    }
    return Dictionary(entries) { first, _ in first }
  }
}
