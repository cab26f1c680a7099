import JSONDocument

/// The values that strategies apply to, from which better ones can be worked out.
struct Evidence {
  var dates: [Node] = []
  var data: [Node] = []
  var nonFiniteFloats: [Node] = []
  /// How many scalars reached the model.
  var coverage: Int = 0
}
