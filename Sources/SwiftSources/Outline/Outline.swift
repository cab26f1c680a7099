/// What one file declares and mentions, with `#if` resolved. Ranges are byte offsets in the file.
///
/// It holds all that listing and slicing need, so a file whose outline is cached is not parsed.
struct Outline: Sendable {
  /// An `#if` with all its clauses.
  struct Conditional: Sendable {
    var range: Range<Int>
    var line: Int
    var condition: String
    /// Whether an inactive clause declares something that decoding would use without naming it.
    var hidesDecodingCode: Bool
  }

  struct SyntaxError: Sendable {
    var line: Int
    var column: Int
    var message: String
  }

  var imports: Imports = Imports()
  /// In source order, each type or extension followed by its members.
  var items: [Item] = []
  var conditionals: [Conditional] = []
  /// The directives and inactive clauses of `conditionals`.
  var inactiveRanges: [Range<Int>] = []
  var syntaxError: SyntaxError?
}
