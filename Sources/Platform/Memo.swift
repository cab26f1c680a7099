/// Remembers the answers of a function. It holds no lock while it works one out, so the function may recurse.
package final class Memo<Key: Hashable & Sendable, Value: Sendable>: Sendable {
  private let values: Locked<[Key: Value]> = Locked([:])

  package init() {}

  package func knownValue(for key: Key) -> Value? { values.withValue { $0[key] } }

  package func value(for key: Key, otherwise make: () -> Value) -> Value {
    if let known = knownValue(for: key) { return known }
    let value = make()
    values.withValue { $0[key] = value }
    return value
  }
}
