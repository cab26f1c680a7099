import JSONDocument

/// A read that threw.
///
/// If it ran an initializer, `cause` leads one level down, to the read or check there that failed. Following `cause` to
/// its end gives the place where the error arose.
final class ReadFailure {
  /// What made the error.
  enum Origin {
    case decoder
    /// A key that the dictionary's key type refuses.
    case dictionaryKey
    /// A `throw` in the model, or in a strategy's closure.
    case model
    case crash(ModelCrash)
    /// Not run, after too many crashes of its type.
    case skipped
    /// The initializer that the read ran.
    case initializer(cause: ReadFailure)
  }

  /// What a failed initializer left behind, from which recovery can take it up again.
  struct Remains {
    /// Its failed reads, in order.
    var failures: [ReadFailure] = []
    /// Values that it had decoded, and that should not be decoded twice.
    var keptValues: [(key: ReadKey, value: DecodedValue)] = []
    var events: [ReadEvent] = []
    var lastRead: Node = .root
    /// Whether a single pass got to the end, so that `failures` are all its errors.
    var isComplete: Bool = false
  }

  let request: Request
  let type: TypeInfo
  /// The type whose initializer made the request, and the depth of that type's value.
  let asker: TypeInfo?
  let askerDepth: Int
  let error: any Error
  let kind: Finding.Kind
  let origin: Origin
  var remains: Remains = Remains()
  /// How many reads succeeded beneath it, which tells the nearest of several attempts at one value.
  var progress: Int = 0
  /// The model went on to read the same object in another way.
  var isSuperseded: Bool = false
  /// The model threw it straight after a look in `userInfo`.
  var followsUserInfo: Bool = false

  init(
    _ request: Request, type: TypeInfo, in frame: ReadRecorder.Frame, error: any Error, kind: Finding.Kind,
    origin: Origin
  ) {
    self.request = request
    self.type = type
    asker = frame.type
    askerDepth = frame.depth
    self.error = error
    self.kind = kind
    self.origin = origin
  }

  var target: ReadTarget { request.target }

  var cause: ReadFailure? {
    if case .initializer(let cause) = origin { cause } else { nil }
  }

  /// Where the error arose.
  var rootCause: ReadFailure {
    var failure = self
    while let cause = failure.cause { failure = cause }
    return failure
  }

  /// Whether it only reached code that cannot be had, so that the app may well get past it.
  var isAtMissingCode: Bool {
    if case .crash(let crash) = rootCause.origin { crash.missingCode != nil } else { false }
  }

  /// Whether the asker threw the error itself, rather than a read of its.
  var isOwnError: Bool {
    if case .model = origin { true } else { false }
  }
}

/// One read of one initializer's run.
struct ReadKey: Hashable {
  let target: ReadTarget
  /// A type's number, or 0 for a read as any type.
  let type: Int

  init(_ target: ReadTarget, _ type: TypeInfo?) {
    self.target = target
    self.type = type?.number ?? 0
  }
}

/// A value, with what was noted while it was decoded.
struct DecodedValue {
  let value: Any
  let events: [ReadEvent]
}
