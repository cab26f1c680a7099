import Foundation
import JSONDocument

/// Turns what an inquiry noted into a verdict.
struct Judge {
  /// Who asked for a value, as seen from the reads that enclose it.
  struct Context {
    var fate: Fate = .escaped
    /// The nearest read by a key of the model's own.
    var property: Failure?
    /// The outermost read of the same value.
    var outermost: Failure?
  }

  private struct Group: Hashable {
    let kind: Finding.Kind
    let innerKind: Finding.Kind
    let owner: Int
    let name: Name
    let expected: Int
    let isElement: Bool
    let reason: Reason
  }

  let session: Session
  let inquiry: Inquiry
  let now: Date
  var builder: VerdictBuilder
  var detective: Detective
  var evidence: Evidence = Evidence()
  var dates: [Readings.Instant] = []
  private var groups: [Group: Int] = [:]
  /// The errors reported so far, so that one cause is not reported twice.
  private var reported: Set<Reported> = []

  private struct Reported: Hashable {
    let site: Site
    let isKey: Bool
  }

  var document: Document { session.document }

  init(session: Session, inquiry: Inquiry, now: Date) {
    self.session = session
    self.inquiry = inquiry
    self.now = now
    builder = VerdictBuilder(document: session.document)
    detective = Detective(session: session, marks: inquiry.marks)
  }

  mutating func verdict(keepingReadings: Bool) -> Verdict {
    visit(inquiry.failures.map(Entry.failure) + inquiry.entries + inquiry.hangs.map(Entry.hang), Context())
    dates.sort { $0.node < $1.node }
    judgeDates()
    let census = takeCensus()
    builder.addDocumentFindings { reported.contains(Reported(site: Site($0), isKey: false)) }
    var verdict = builder.finish {
      inquiry.marks[$0.index].type > 0 ? census.populations[inquiry.marks[$0.index].type] : nil
    }
    verdict.readings.codingNames = census.codingNames
    verdict.readings.dictionaries = census.dictionaries
    if keepingReadings {
      verdict.readings.marks = inquiry.marks.array
      verdict.readings.dates = dates
      verdict.readings.typeNames = session.plans.all.map { [.object: "{…}", .array: "[…]"][$0.form] ?? $0.name }
    }
    return verdict
  }

  private mutating func visit(_ entries: [Entry], _ context: Context) {
    for entry in entries {
      switch entry {
      case .failure(let failure): visit(failure, context)
      case .swallowed(let failure): visit(failure, Context(fate: .swallowed))
      case .abandoned(let failure): if context.fate == .escaped { visit(failure, Context(fate: .abandoned)) }
      case .group(let entries): visit(entries, context)
      case .hang(let node): reportHang(at: node)
      case .date(let node, let seconds):
        evidence.dates.append(node)
        dates.append(Readings.Instant(node: node.index, seconds: seconds))
      case _ where context.fate != .escaped: break
      case .absence(let site, let wanted, let asker): judgeAbsence(at: site, wanted: wanted, asker: asker)
      case .inexact(let node, let plan): if !inquiry.exactlyRead.contains(node) { reportInexact(at: node, plan) }
      case .duplicate(let node): builder.duplicates.append(node)
      case .unchecked(let node, let plan): reportUnchecked(node, plan)
      }
    }
  }

  private mutating func visit(_ failure: Failure, _ outer: Context) {
    guard failure.request.depth < 8 || !session.stack.isSpent(before: failure.site.node, in: document) else {
      return (try? session.stack.extended { visit(failure, outer) }) ?? ()
    }
    if failure.dependsOnState(in: session), mayFollowFromAnEarlierError(failure, in: failure.asker) {
      return reportDoubt(at: failure.site.node, failure.plan)
    }
    var context = outer
    if failure.request.route == .keyed, failure.asker?.form != .elements,
      !failure.site.exists || !session.hasFreeKeys(failure.request, asker: failure.asker)
    {
      context.property = failure
    }
    if outer.outermost?.site != failure.site { context.outermost = failure }
    if failure.origin != nil { report(failure, context) }
    visit(failure.entries, context)
  }

  private mutating func report(_ failure: Failure, _ context: Context) {
    let (site, expected) = (failure.site, (context.outermost ?? failure).plan)
    var isKey = false
    if case .dictionaryKey = failure.origin { isKey = true }
    guard reported.insert(Reported(site: site, isKey: isKey)).inserted else { return }
    if case .casualty(let casualty) = failure.origin {
      return mayFollowFromAnEarlierError(failure, in: failure.plan)
        ? reportDoubt(at: site.node, failure.plan) : report(casualty, in: failure.plan)
    }
    if case .skipped = failure.origin { return reportSkipped(site.node, failure.plan) }
    let reason = detective.reason(for: failure, expected: expected)
    if reason == .ownError, mayFollowFromAnEarlierError(failure, in: failure.asker) {
      return reportDoubt(at: site.node, failure.plan)
    }
    if reason == .date { evidence.dates.append(site.node) }
    if reason == .data { evidence.data.append(site.node) }
    if reason == .nonFiniteFloat { evidence.nonFiniteFloats.append(site.node) }

    let property = context.property?.site
    let name = property.map(session.name) ?? .none
    let group = Group(
      kind: context.fate.kind ?? failure.kind, innerKind: failure.kind,
      owner: context.property?.asker?.number ?? 0,
      name: name, expected: expected.number, isElement: property != site, reason: reason)
    let cause = groups[group] ?? describe(group, failure, context, expected: expected)
    groups[group] = cause
    var detail: String?
    if case .model = failure.origin, reason != .unknownCase {
      detail = failure.error.asDecodingError?.context?.debugDescription ?? "\(failure.error)"
    }
    builder.add(cause, at: site.node, offset: isKey ? document.start(of: site.node) : nil, detail: detail)
  }

  private mutating func describe(_ group: Group, _ failure: Failure, _ context: Context, expected: Plan) -> Int {
    let subject = Subject(
      owner: context.property.flatMap { session.keyOwner(of: $0.request) ?? $0.asker?.name }
        ?? (failure.site.exists ? nil : failure.asker?.name),
      property: group.name == .none ? nil : session.names.string(group.name),
      isElement: group.isElement, expected: expected.unwrappingOptional(in: session))
    var cause = Wording(session: session, subject: subject, reason: group.reason).cause(
      for: failure, fate: context.fate)
    cause.isOptional = context.outermost?.request.isOptional == true || expected !== subject.expected
    let owner = context.property.flatMap { session.container(of: $0.site) }
    return builder.addCause(cause, ownedBy: owner)
  }

  /// The cause with this name, which `make` describes the first time.
  mutating func cause(named name: String, make: (Judge) -> Cause) -> Int {
    builder.knownCause(named: name) ?? builder.addCause(make(self), named: name)
  }

  /// The nearest model type above `node`, and the member of it that leads here.
  func owner(of node: Node) -> (plan: Plan, member: Node)? {
    var member = node
    while let parent = document.parent(of: member) {
      let mark = inquiry.marks[parent.index]
      if mark.contains(.keyed), mark.type > 0,
        case let plan = session.plans.all[mark.type - 1].unwrappingOptional(in: session), plan.form == .model
      {
        return (plan, member)
      }
      member = parent
    }
    return nil
  }

  func codingName(of member: Node) -> String? {
    session.memberNames[member.index] == .none
      ? document.key(of: member) : session.names.string(session.memberNames[member.index])
  }
}
