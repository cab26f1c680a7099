/// What the app's own decode does with a document. It comes from a run with no stand-ins.
public enum Verdict: String, Codable, Sendable {
  /// It returns a value.
  case decodes
  /// It throws, traps or hangs.
  case fails
  /// Before any error, it reached code or state that could not be had. Only the command-line tool gives this.
  case undecided
}
