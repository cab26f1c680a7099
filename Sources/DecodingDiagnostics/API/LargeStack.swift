import Foundation
import JSONDocument

/// Keeps a deep document from overflowing a small stack.
///
/// A diagnosis takes several times the stack of a plain decode. Apple's systems give a background thread 512 KB, and
/// the main thread of iOS 1 MB.
enum LargeStack {
  private static var deepestOnBackgroundThread: Int { 40 }
  #if os(macOS) || os(Linux)
    private static var deepestOnMainThread: Int { .max }
  #else
    private static var deepestOnMainThread: Int { 120 }
  #endif

  static func isNeeded(for document: Document) -> Bool {
    document.greatestDepth > (Thread.isMainThread ? deepestOnMainThread : deepestOnBackgroundThread)
  }

  /// For a deep document, waits while `body` runs on a thread of its own.
  static func run<Value>(ifNeededFor document: Document, _ body: () -> Value) -> Value {
    guard isNeeded(for: document) else { return body() }
    let done = DispatchSemaphore(value: 0)
    return withoutActuallyEscaping(body) { body in
      // Only one of the two threads runs at a time.
      nonisolated(unsafe) var work: (() -> Value)? = body
      nonisolated(unsafe) var results: [Value] = []
      let thread = Thread {
        if let body = work.take() { results.append(body()) }
        done.signal()
      }
      thread.stackSize = 32 << 20
      thread.start()
      done.wait()
      return results[0]
    }
  }
}
