import JSONDocument

/// A read that threw, with all that was learned beneath it.
final class Failure {
  /// Where an error was first thrown.
  enum Origin {
    case decoder, dictionaryKey, model
    case casualty(Monitor.Casualty)
    /// Not run, after too many casualties of its type.
    case skipped
  }

  let request: Request
  let plan: Plan
  /// The type whose initializer made the request.
  let asker: Plan?
  let error: any Error
  let kind: Finding.Kind
  /// Nil if the error came from a read among `entries`.
  var origin: Origin?
  var entries: [Entry] = []
  /// The model went on to read the same object in another way.
  var isSuperseded: Bool = false

  init(_ request: Request, plan: Plan, asker: Plan?, error: any Error, kind: Finding.Kind, origin: Origin?) {
    self.request = request
    self.plan = plan
    self.asker = asker
    self.error = error
    self.kind = kind
    self.origin = origin
  }

  var site: Site { request.site }

  /// False for an error that the running initializer made itself.
  var isOfRead: Bool {
    if case .model = origin { false } else { true }
  }
}

/// One thing a diagnosis learned. Entries nest, so passing them up or dropping them takes constant time.
enum Entry {
  case failure(Failure)
  case swallowed(Failure)
  /// Caught just before the initializer failed in another way.
  case abandoned(Failure)
  case group([Entry])
  case date(Node, seconds: Double)
  /// An optional read found no key.
  case absence(Site, wanted: Plan?, asker: Plan?)
  case inexact(Node, Plan)
  case duplicate(Node)
  case hang(Node)
  case unchecked(Node, Plan)
}
