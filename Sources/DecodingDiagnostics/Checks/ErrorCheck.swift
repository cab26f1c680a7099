import JSONDocument

/// A read that failed, whether its error escaped or was caught.
struct FailedRead: Problem {
  /// Which sentence fits.
  enum Form: Hashable {
    case wrongValue
    case missingKey(String)
    case malformedKey
    case refusedDictionaryKey(dictionary: String?, keyType: String)
    /// An error that the model or a date strategy threw itself.
    case ownError(thrower: String?, isDateStrategy: Bool, hasValue: Bool)
  }

  /// What the first such read showed, for the hint.
  struct Facts: Hashable {
    /// The raw values or names of an enum's cases, as JSON spells them.
    var cases: [String] = []
    var rawValues: [String] = []
    /// Whether the type is an enum with no payloads, to which cases could be added.
    var isPlainEnum: Bool = false
    /// The case that differs from the value only in capitals or separators.
    var nearCase: String?
    var integerRange: [String] = []
    var token: NonStandardToken?
    var dateRules: [DateRule] = []
    var dataRule: DataRule?
    var convertsKeys: Bool = false
  }

  let kind: Finding.Kind
  let fate: ErrorContext.Fate
  let form: Form
  let subject: Subject
  let cause: LikelyCause
  /// The key of a `keyNotFound`.
  let missingKey: String?
  let facts: Facts
}

/// Reports the errors, and the caught errors that lost a value.
struct ErrorCheck: Check {
  func run(on decode: RecordedDecode, into collector: inout FindingCollector) {
    var reporter = FailedReadReporter(decode)
    // An error that escapes says more than one that is caught at the same place, so those go first.
    let errors = decode.recovered.errors
    for context in errors where context.isThrown { reporter.report(context, into: &collector) }
    for context in errors where !context.isThrown && context.fate == .escaped {
      reporter.report(context, into: &collector)
    }
    for context in errors where context.fate == .replaced { reporter.report(context, into: &collector) }

    var lostValues: Set<ReadTarget> = []
    decode.forEachEvent { event in
      guard case .caught(let failure, let isWholeAttempt) = event,
        Self.losesValue(failure, isWholeAttempt: isWholeAttempt, in: decode), lostValues.insert(failure.target).inserted
      else { return }
      let context = ErrorContext(failure, fate: .swallowed, in: decode.session)
      reporter.report(context.atRootCause(in: decode.session), into: &collector)
    }
    reporter.setPopulations(in: &collector)
  }

  /// A value is not lost if another read took it, or if there is nothing in it.
  private static func losesValue(_ failure: ReadFailure, isWholeAttempt: Bool, in decode: RecordedDecode) -> Bool {
    let document = decode.document
    let node = failure.target.node
    let wasTaken = failure.target.exists && decode.usage[node].wasUsed
    if isWholeAttempt { return !wasTaken && (failure.target.exists || document.childCount(of: node) > 0) }
    switch document.kind(of: node) {
    case .null: return false
    case .string: return !wasTaken && document.range(of: node).count > 2
    case .array, .object: return !wasTaken && document.childCount(of: node) > 0
    default: return !wasTaken
    }
  }
}
