import CodascopeBasics
import JSONDocument

/// Turns failed reads into findings. It describes each problem once, as a document may have it a million times.
struct FailedReadReporter {
  /// What decides a `FailedRead`, in a form that is quick to compare.
  private struct Signature: Hashable {
    let kind: Finding.Kind
    let fate: ErrorContext.Fate
    let reader: NodeUsage.Reader?
    let name: Name
    let expected: Int
    let isElement: Bool
    let cause: LikelyCause
  }

  private struct Place: Hashable {
    let target: ReadTarget
    let isKey: Bool
  }

  /// Spelling an error as Foundation does is slow, and a stream may throw one for every record.
  private static var mostSpelledErrors: Int { 1_000 }

  private let decode: RecordedDecode
  private let session: Session
  private var classifier: CauseClassifier
  private var groups: [Signature: Int] = [:]
  private var reported: Set<Place> = []
  private var spelledErrorCount: Int = 0

  init(_ decode: RecordedDecode) {
    self.decode = decode
    session = decode.session
    reported.reserveCapacity(decode.recovered.errors.count)
    classifier = CauseClassifier(session: session, usage: decode.usage)
  }

  mutating func report(_ context: ErrorContext, into collector: inout FindingCollector) {
    let failure = context.failure
    let target = failure.target
    var isKey = false
    switch failure.origin {
    case .crash, .skipped: return
    case .dictionaryKey: isKey = true
    default: break
    }
    guard reported.insert(Place(target: target, isKey: isKey)).inserted else { return }
    collector.faultyNodes.insert(target.node)
    let cause = classifier.cause(of: failure, expected: context.outermost.type)
    collector.evidence.add(target.node, for: cause)

    let signature = Signature(
      kind: failure.kind, fate: context.fate, reader: context.property.flatMap(Self.reader),
      name: context.property.map { session.name(at: $0.target) } ?? .none, expected: context.outermost.type.number,
      isElement: context.property?.target != target, cause: cause)
    let group = groups[signature] ?? addGroup(for: context, signature, to: &collector)
    collector.add(
      toGroup: group, at: target.node, offset: isKey ? session.document.start(of: target.node) : nil,
      detail: detail(of: context, cause: cause), isThrown: context.isThrown)
  }

  private mutating func addGroup(
    for context: ErrorContext, _ signature: Signature, to collector: inout FindingCollector
  ) -> Int {
    let group = collector.addGroup(FindingGroup(problem(context, signature)))
    groups[signature] = group
    return group
  }

  /// Tells each group how many values its property belongs to, for "in 3 of 120".
  func setPopulations(in collector: inout FindingCollector) {
    let counts = decode.usage.objectCounts(for: Set(groups.keys.compactMap(\.reader)))
    for (signature, group) in groups {
      collector.setPopulation(signature.reader.flatMap { counts[$0] }, ofGroup: group)
    }
  }

  private static func reader(of property: ReadFailure) -> NodeUsage.Reader? {
    let level = max(0, property.request.depth - 1 - property.askerDepth)
    return NodeUsage.Reader(keyType: property.request.keyType ?? PathKey.self, asker: property.asker, level: level)
  }

  private mutating func detail(of context: ErrorContext, cause: LikelyCause) -> FindingTable.Detail {
    let error = context.failure.error
    var detail = FindingTable.Detail(error: error.asThrownByDecoder)
    detail.follows = context.follows?.index
    if context.failure.isOwnError, cause != .unknownCase {
      detail.text = error.asDecodingError?.context?.debugDescription ?? decode.monitor.description(of: error)
    }
    if context.isThrown, spelledErrorCount < Self.mostSpelledErrors {
      spelledErrorCount += 1
      detail.foundationText = foundationText(of: error)
    }
    return detail
  }

  /// What a log shows, which may differ from our own error by a lost path.
  private func foundationText(of error: any Error) -> String {
    guard let decodingError = error.asDecodingError, let context = decodingError.context else {
      return decode.monitor.description(of: error)
    }
    guard decodingError.kind == .dataCorrupted else { return "\(decodingError)" }
    var path = error is UnreadableToken ? [] : context.codingPath
    if context.debugDescription == DateReader.iso8601FailureText, session.settings.dateReader == nil {
      path = path.dropLast()
    }
    return "\(DecodingError.dataCorrupted(.init(codingPath: path, debugDescription: context.debugDescription)))"
  }

  private func problem(_ context: ErrorContext, _ signature: Signature) -> FailedRead {
    let failure = context.failure
    let expected = context.outermost.type.unwrappingOptional(in: session)
    var subject = Subject(expected: Subject.Expectation(expected), isElement: signature.isElement)
    subject.owner = context.property.flatMap { session.keyOwner(of: $0.request) ?? $0.asker?.name }
    if subject.owner == nil, !failure.target.exists { subject.owner = failure.asker?.name }
    subject.key = signature.name == .none ? nil : session.names.string(signature.name)
    subject.isOptional = context.outermost.request.isOptional || expected !== context.outermost.type
    let missingKey =
      failure.target.missingName.map(session.names.string) ?? failure.error.asDecodingError?.missingKey?.stringValue
    return FailedRead(
      kind: failure.kind, fate: context.fate, form: form(of: failure, cause: signature.cause, expected: expected),
      subject: subject, cause: signature.cause, missingKey: failure.kind == .keyNotFound ? missingKey : nil,
      facts: facts(about: failure, cause: signature.cause, expected: expected))
  }

  private func form(of failure: ReadFailure, cause: LikelyCause, expected: TypeInfo) -> FailedRead.Form {
    if failure.isOwnError, cause != .unknownCase, cause != .enumWantsObject {
      return .ownError(
        thrower: failure.asker?.name, isDateStrategy: expected.form == .date, hasValue: failure.target.exists)
    }
    if let name = failure.target.missingName { return .missingKey(session.names.string(name)) }
    if cause == .dictionaryKey {
      return .refusedDictionaryKey(dictionary: failure.asker?.name, keyType: failure.type.name)
    }
    return (failure.error as? UnreadableToken)?.isKey == true ? .malformedKey : .wrongValue
  }

  private func facts(about failure: ReadFailure, cause: LikelyCause, expected: TypeInfo) -> FailedRead.Facts {
    let document = session.document
    let node = failure.target.node
    var facts = FailedRead.Facts()
    facts.isPlainEnum = !expected.reflection.cases.isEmpty
    switch cause {
    case .unknownCase:
      let values = expected.reflection.cases.compactMap { ($0 as? any RawRepresentable)?.rawValue }
      let found = document.excerpt(of: node, limit: 80).text.looseSpelling
      facts.cases = values.map { ($0 as? String)?.jsonQuoted ?? "\($0)" }
      facts.rawValues = values.compactMap { $0 as? String }
      facts.nearCase = facts.rawValues.first { $0.looseSpelling == found }?.jsonQuoted
    case .enumWantsObject: facts.cases = expected.reflection.cases.prefix(1).map { "\($0)".jsonQuoted }
    case .outOfRange:
      func bounds<Integer: FixedWidthInteger>(_: Integer.Type) -> [String] { ["\(Integer.min)", "\(Integer.max)"] }
      if let integer = expected.type as? any FixedWidthInteger.Type { facts.integerRange = bounds(integer) }
    case .malformedToken: facts.token = NonStandardToken.at(document.range(of: node).lowerBound, in: document).token
    case .date: facts.dateRules = session.settings.dateRules ?? []
    case .data: facts.dataRule = DataRule(session.settings.data)
    case .dictionaryKey: facts.convertsKeys = session.settings.convertsKeys
    default: break
    }
    return facts
  }
}
