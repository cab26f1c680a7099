import Foundation

/// Keeps a deep document from overflowing a small stack.
///
/// A diagnosis takes several times the stack of a plain decode, and Apple's systems give a background thread 512 KB.
/// Work moves to another thread only when it must, as a model may depend on the one that it started on.
final class StackBudget {
  private static var bytes: Int { 256 << 10 }

  /// Nil where there is room for the deepest document.
  private var start: Int? = StackBudget.position

  @inline(never)
  private static var position: Int {
    var local = 0
    return withUnsafeMutablePointer(to: &local) { Int(bitPattern: $0) }
  }

  var isSpent: Bool { start.map { $0 - Self.position > Self.bytes } == true && !Thread.isMainThread }

  /// Waits while `body` runs on a thread with a large stack.
  @inline(never)
  func extended<Value>(_ body: () throws -> Value) throws -> Value {
    let (start, done) = (start, DispatchSemaphore(value: 0))
    self.start = nil
    defer { self.start = start }
    return try withoutActuallyEscaping(body) { body in
      // Only one of the two threads runs at a time.
      nonisolated(unsafe) var (work, result) = (Optional(body), Result<Value, any Error>.failure(CancellationError()))
      let thread = Thread {
        if let body = work.take() { result = Result(catching: body) }
        done.signal()
      }
      thread.stackSize = 32 << 20
      thread.start()
      done.wait()
      return try result.get()
    }
  }
}
