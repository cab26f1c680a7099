import Foundation
import JSONDocument

/// Keeps a deep document from overflowing a small stack.
///
/// A diagnosis takes several times the stack of a plain decode, and Apple's systems give a background thread 512 KB,
/// and the main thread of iOS 1 MB.
/// Work moves to another thread only when it must, as a model may depend on the one that it started on.
final class StackBudget {
  private static var bytes: Int { 256 << 10 }
  #if os(macOS) || os(Linux)
    private static var bytesOnMainThread: Int { .max }
  #else
    private static var bytesOnMainThread: Int { 640 << 10 }
  #endif

  /// Nil where there is room for the deepest document.
  private var start: Int? = StackBudget.position

  @inline(never)
  private static var position: Int {
    var local = 0
    return withUnsafeMutablePointer(to: &local) { Int(bitPattern: $0) }
  }

  /// A large value moves a little sooner than a small one, so that its children need not each move alone.
  func isSpent(before node: Node, in document: Document) -> Bool {
    guard let start else { return false }
    let size = document.end(of: node).index - node.index
    let used = start - Self.position + (Int.bitWidth - size.leadingZeroBitCount) << 12
    return used > Self.bytes && (used > Self.bytesOnMainThread || !Thread.isMainThread)
  }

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
