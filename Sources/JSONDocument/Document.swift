import Foundation

/// JSON text and a compact index of its values. It keeps key order, duplicates and spellings, and a
/// broken text keeps the tree up to its fault.
///
/// A document grows on one thread, and can be read there between steps. Once complete it never changes,
/// and any thread may read it.
@usableFromInline
package final class Document: @unchecked Sendable {
  /// It turns to records once the text shows that it has them, where it may.
  package internal(set) var dialect: Dialect
  package internal(set) var isEventStream: Bool = false
  /// What was taken away from around the text before it was indexed, in words for the user.
  package private(set) var removedWrappers: [String] = []
  package internal(set) var isComplete: Bool = false
  /// At most one, except in JSON Lines.
  package internal(set) var faults: [SyntaxFault] = []
  package internal(set) var refusal: Limit?
  /// The offset after a byte order mark.
  package internal(set) var textStart: Int = 0
  /// The offset after any HTTP headers.
  package internal(set) var bodyStart: Int = 0

  @usableFromInline @exclusivity(unchecked) var bytes: Storage<UInt8>
  @usableFromInline @exclusivity(unchecked) var scanner: Scanner
  var hasBegun: Bool = false
  var retryCount: Int = 0

  /// An empty document that grows by `read` and ends by `finish`.
  package init(dialect: Dialect, expectedSize: Int) {
    self.dialect = dialect
    let size = expectedSize > Limit.maximumSize ? 0 : expectedSize
    bytes = Storage(capacity: size + Text.padding + 1)
    scanner = Scanner(index: Index(expectedSize: size))
    bytes.extend(with: Data())
    if size != expectedSize {
      refusal = .size
      isComplete = true
    }
  }

  package convenience init(_ data: Data, dialect: Dialect = Dialect(), removedWrappers: [String] = []) {
    self.init(dialect: dialect, expectedSize: data.count)
    self.removedWrappers = removedWrappers
    // A piece is still in the processor's cache when it is scanned.
    var rest = data[...]
    while rest.count > 1 << 17, !isComplete {
      rest = rest.dropFirst(read(upTo: 1 << 17) { rest.prefix($0.count).copyBytes(to: $0) })
    }
    guard !isComplete else { return }
    bytes.extend(with: rest)
    finish()
  }

  deinit {
    bytes.release()
    scanner.index.release()
    scanner.irregularities.release()
  }

  /// Lets `fill` add up to `limit` bytes, and indexes them. Returns what `fill` returns: the number added.
  package func read(upTo limit: Int, with fill: (UnsafeMutableRawBufferPointer) throws -> Int) rethrows -> Int {
    precondition(!isComplete)
    let room = bytes.capacity - bytes.count - Text.padding
    let count = try bytes.extend(upTo: room > 0 ? min(limit, room) : limit, with: fill)
    if count > 0 { scanAvailableText(isFinal: false) }
    return count
  }

  package func finish() {
    if !isComplete { scanAvailableText(isFinal: true) }
  }

  /// How much of the text is indexed so far.
  package var indexedCount: Int { isComplete ? text.count : scanner.offset }

  /// The same text read another way.
  package func reread(as dialect: Dialect) -> Document {
    let count = text.count
    let copy = Document(dialect: dialect, expectedSize: count)
    _ = copy.bytes.extend(upTo: count) { text[0..<count].copyBytes(to: $0) }
    copy.removedWrappers = removedWrappers
    copy.finish()
    return copy
  }

  @inlinable @inline(__always) package var text: Text { bytes.text }
  @inlinable @inline(__always) package var nodeCount: Int { scanner.index.entries.count }
  package var irregularities: [Irregularity] { scanner.irregularities.array }
  package var irregularityCount: Int { scanner.irregularities.count }
}
