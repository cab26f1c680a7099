import JSONDocument

/// A value that keeps an initializer from finishing, and so gets a stand-in when that is run again.
final class Obstacle {
  enum Form {
    /// The read throws, and the error escapes.
    case failedRead
    /// The read throws, and the model catches that and throws an error of its own.
    case replacedError
    /// The read succeeds, and the model throws an error of its own about the value.
    case objection
  }

  let form: Form
  /// The failed read, or for an objection the model's own error.
  let failure: ReadFailure
  /// The value to replace. An error of the model's own may name no value, and then this is the one it read last.
  let target: ReadTarget
  /// The stand-ins, by their numbers, after which the model threw.
  var refusedChoices: Set<Int> = []
  /// Those with which a variant's last run got past the value.
  var acceptedChoices: Set<Int> = []
  /// A stand-in that suits this value alone. It goes ahead of its call site's. Nil until it has been looked for.
  var ownStandIns: [StandIn]?

  init(_ form: Form, _ failure: ReadFailure, at target: ReadTarget? = nil) {
    self.form = form
    self.failure = failure
    self.target = target ?? failure.target
  }

  /// Whether the model accepts some stand-in, and never refuses one that it has accepted.
  var hasSteadyAnswer: Bool { !acceptedChoices.isEmpty && acceptedChoices.isDisjoint(with: refusedChoices) }

  /// The model objects to a value whatever type it is read as.
  var key: ReadKey { ReadKey(target, form == .objection ? nil : failure.type) }
}
