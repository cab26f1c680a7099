import Foundation

/// An open file, pipe or terminal. Whoever opens one closes it; no child process inherits it unasked.
package struct Descriptor: Hashable, Sendable {
  package static let standardInput: Descriptor = Descriptor(0)
  package static let standardOutput: Descriptor = Descriptor(1)
  package static let standardError: Descriptor = Descriptor(2)

  package let number: Int32

  package init(_ number: Int32) { self.number = number }

  package init(opening path: String, forWriting: Bool = false) throws(SystemError) {
    number = open(path, (forWriting ? O_RDWR : O_RDONLY) | O_CLOEXEC | O_NOCTTY)
    guard number >= 0 else { throw SystemError() }
  }

  /// The terminal, by its device's own name if that can be opened: on macOS an editor that is handed `/dev/tty`
  /// cannot wait on it with `poll` or `kqueue`.
  package static func openTerminal() throws(SystemError) -> Descriptor {
    let device = (ttyname(standardOutput.number) ?? ttyname(standardError.number)).map { String(cString: $0) }
    if let device, let terminal = try? Descriptor(opening: device, forWriting: true) { return terminal }
    return try Descriptor(opening: "/dev/tty", forWriting: true)
  }

  package static func pipe() throws(SystemError) -> (reading: Descriptor, writing: Descriptor) {
    var ends: [Int32] = [0, 0]
    // macOS has no `pipe2`, and a child started between these calls would hold the pipe open for ever.
    let failure: SystemError? = Subprocess.whileNoneStarts {
      guard Foundation.pipe(&ends) == 0 else { return SystemError() }
      for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
      return nil
    }
    if let failure { throw failure }
    return (Descriptor(ends[0]), Descriptor(ends[1]))
  }

  package var isTerminal: Bool { isatty(number) == 1 }

  /// Nil unless it is a regular file.
  package var fileSize: Int? { (try? FileStatus(self)).flatMap { $0.isRegularFile ? $0.size : nil } }

  /// Another descriptor for the same file, to be closed on its own.
  package func duplicate() throws(SystemError) -> Descriptor {
    // A high number is clear of those that a child is given.
    let copy = fcntl(number, F_DUPFD_CLOEXEC, 16)
    guard copy >= 0 else { throw SystemError() }
    return Descriptor(copy)
  }

  package func close() { _ = Foundation.close(number) }

  /// Returns how many bytes came: zero at the end.
  package func read(into buffer: UnsafeMutableRawBufferPointer) throws(SystemError) -> Int {
    while true {
      let count = Foundation.read(number, buffer.baseAddress, buffer.count)
      if count >= 0 { return count }
      guard errno == EINTR else { throw SystemError() }
    }
  }

  /// What one read gives: nothing at the end, or after an error.
  package func readSome() -> Data {
    var piece = Data(count: 1 << 16)
    piece.count = piece.withUnsafeMutableBytes { (try? read(into: $0)) ?? 0 }
    return piece
  }

  /// Reads `count` bytes, or fewer at the end.
  package func read(count: Int) throws(SystemError) -> Data {
    var data = Data(count: count)
    var filled = 0
    while filled < count {
      let result = data.withUnsafeMutableBytes { buffer in
        Result { () throws(SystemError) in try read(into: UnsafeMutableRawBufferPointer(rebasing: buffer[filled...])) }
      }
      let added = try result.get()
      guard added > 0 else { break }
      filled += added
    }
    data.count = filled
    return data
  }

  package func readToEnd() throws(SystemError) -> Data {
    var data = Data()
    while true {
      let piece = try read(count: max(1 << 14, data.count))
      if piece.isEmpty { break }
      data += piece
    }
    return data
  }

  package func write(_ bytes: some ContiguousBytes) throws(SystemError) {
    let failure: SystemError? = bytes.withUnsafeBytes { buffer in
      var written = 0
      while written < buffer.count {
        let count = Foundation.write(
          number, buffer.baseAddress?.advanced(by: written), min(buffer.count - written, 1 << 30))
        guard count >= 0 || errno == EINTR else { return SystemError() }
        written += max(count, 0)
      }
      return nil
    }
    if let failure { throw failure }
  }

  package func write(_ text: String) throws(SystemError) { try write(Array(text.utf8)) }

  /// Waits until some can be read or have ended, and returns those. A signal ends the wait early.
  package static func waitForInput(on descriptors: [Descriptor], seconds: Double?) -> Set<Descriptor> {
    // Darwin's `poll` does not work on devices. `select` takes a set of bits, whose macros Swift cannot import.
    let count = (descriptors.map(\.number).max() ?? 0) + 1
    var readable = [UInt32](repeating: 0, count: Int(max(count, FD_SETSIZE)) / 32 + 2)
    for descriptor in descriptors { readable[descriptor.wordInSet] |= descriptor.bitInSet }
    let microseconds = Int((seconds ?? 1e7) * 1e6)
    var limit = timeval(tv_sec: microseconds / 1_000_000, tv_usec: .init(microseconds % 1_000_000))
    let readyCount = readable.withUnsafeMutableBytes { bits in
      select(count, bits.baseAddress?.assumingMemoryBound(to: fd_set.self), nil, nil, &limit)
    }
    guard readyCount > 0 else { return [] }
    return Set(descriptors.filter { readable[$0.wordInSet] & $0.bitInSet != 0 })
  }

  private var wordInSet: Int { Int(number) / 32 }
  private var bitInSet: UInt32 { 1 << UInt32(number % 32) }
}
