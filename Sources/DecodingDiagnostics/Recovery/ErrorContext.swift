import JSONDocument

/// A failed read, as seen from the reads that enclose it.
struct ErrorContext {
  /// What became of the error.
  enum Fate: Hashable {
    case escaped
    /// Caught, and the value lost.
    case swallowed
    /// Caught, after which the initializer threw another error.
    case replaced
  }

  private(set) var failure: ReadFailure
  /// The nearest read by a key of the model's own.
  private(set) var property: ReadFailure?
  /// The outermost read of the same value.
  private(set) var outermost: ReadFailure
  var fate: Fate
  /// Whether it is on the way to the error that the app throws.
  var isThrown: Bool = false
  /// The value of an earlier error whose stand-in led here, where independence is not proven.
  var follows: Node?

  init(_ failure: ReadFailure, fate: Fate, in session: Session) {
    self.failure = failure
    self.fate = fate
    outermost = failure
    property = Self.isProperty(failure, in: session) ? failure : nil
  }

  /// The context of a failure inside this one's initializer.
  func entering(_ inner: ReadFailure, in session: Session) -> ErrorContext {
    var context = self
    context.failure = inner
    context.isThrown = isThrown && inner === failure.cause
    if Self.isProperty(inner, in: session) { context.property = inner }
    if inner.target != outermost.target { context.outermost = inner }
    return context
  }

  /// The context of the place where the error arose.
  func atRootCause(in session: Session) -> ErrorContext {
    var context = self
    while let cause = context.failure.cause { context = context.entering(cause, in: session) }
    return context
  }

  private static func isProperty(_ failure: ReadFailure, in session: Session) -> Bool {
    guard failure.request.route == .keyed, failure.asker?.form != .elements else { return false }
    return !failure.target.exists || !session.hasFreeKeys(failure.request, asker: failure.asker)
  }
}
