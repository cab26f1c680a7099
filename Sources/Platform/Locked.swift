import Foundation

/// A value that threads take turns with.
package final class Locked<Value>: @unchecked Sendable {
  private let lock: NSLock = NSLock()
  private var value: Value

  package init(_ value: Value) { self.value = value }

  package func withValue<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result {
    lock.lock()
    defer { lock.unlock() }
    return try body(&value)
  }

  /// Takes the value for good: any other thread that wants it waits until the program ends.
  func seize() -> Value {
    lock.lock()
    return value
  }
}
