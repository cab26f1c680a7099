import CodascopeBasics

/// What the findings with one problem have in common.
package struct FindingGroup: Sendable {
  /// Equal for groups of different documents that have the same problem.
  package struct Identity: Hashable, Sendable {
    fileprivate let kind: Finding.Kind
    fileprivate let subject: Subject
    fileprivate let cause: LikelyCause
    fileprivate let message: Message
    fileprivate let key: String?
  }

  package let kind: Finding.Kind
  package let subject: Subject
  package let cause: LikelyCause
  let message: Message
  package var hint: String?
  /// The key that is missing or unread.
  package let key: String?
  /// For a value that an enum does not know, the raw values that it does.
  let knownCases: [String]
  /// Whether the value was asked for as an enum with no payloads.
  let expectsPlainEnum: Bool
  package var count: Int = 0
  /// How many values of the owner's type the document has.
  package var population: Int?
  /// The line of Swift that asks for the value.
  package var declaration: Declaration?
  package var fixes: [Fix] = []
  /// The name of the lesson that explains it.
  package var lesson: String?

  package var identity: Identity { Identity(kind: kind, subject: subject, cause: cause, message: message, key: key) }

  package init(_ problem: some Problem) {
    let wording = problem.wording
    kind = wording.kind
    subject = problem.subject
    cause = problem.cause
    message = wording.message
    hint = wording.hint
    key = wording.key
    knownCases = (problem as? FailedRead)?.facts.rawValues ?? []
    expectsPlainEnum = (problem as? FailedRead)?.facts.isPlainEnum == true
    guard let missing = (problem as? Interruption)?.missingCode else { return }
    declaration = missing.declaration
    fixes = missing.replacement.map { [Fix(title: "Start the replacement from this", swift: $0)] } ?? []
  }
}

extension FindingGroup: Codable {}
