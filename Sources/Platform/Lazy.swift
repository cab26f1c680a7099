/// A value that is worked out when it is first needed, and only once however many threads ask.
package final class Lazy<Value: Sendable>: Sendable {
  private let stored: Locked<Value?> = Locked(nil)
  private let make: @Sendable () -> Value

  package init(_ make: @escaping @Sendable () -> Value) { self.make = make }

  package var value: Value {
    stored.withValue { stored in
      if let stored { return stored }
      let value = make()
      stored = value
      return value
    }
  }

  /// Nil until `value` has been asked for. It waits for a thread that is working it out.
  package var knownValue: Value? { stored.withValue { $0 } }
}
