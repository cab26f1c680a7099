import CodascopeBasics

/// What one initializer or helper does with its decoder, with keys by the names of their cases.
struct DecodingBody: Sendable {
  /// A call that hands the decoder or a container to other code.
  struct Call: Hashable, Sendable {
    enum Callee: Int, Sendable {
      case function
      /// The `init(from:)` of the named type, or of `super`.
      case decodingInitializer
      /// Code that cannot be found by its name, such as a type that keeps the container.
      case unknown
    }

    var callee: Callee
    var name: String
    /// The read that the call counts as in the caller.
    var read: InitializerSummary.Input
    /// Whether it is given one key to read.
    var isKeyed: Bool
  }

  var summary: InitializerSummary = InitializerSummary()
  var calls: [Call] = []
}
