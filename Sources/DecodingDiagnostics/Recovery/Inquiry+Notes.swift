import Foundation
import JSONDocument

// What a session tells its inquiry, besides the reads that it makes through it.
extension Inquiry {
  func noteNil(_ plan: Plan, _ request: Request) {
    frame.rerun?.sign(request, type: plan.number)
    if request.site.exists {
      markRead(request, type: plan.number, flags: .consumed)
    } else {
      noteAbsence(plan, request)
    }
  }

  func noteAbsence(_ plan: Plan?, _ request: Request) {
    if request.route == .keyed { entries.append(.absence(request.site, wanted: plan, asker: frame.plan)) }
  }

  func notePeek(at site: Site, consumes: Bool) {
    if site.exists { marks[site.node.index].formUnion(consumes ? .consumed : .peeked) }
  }

  func noteDate(_ date: Date, at node: Node) {
    entries.append(.date(node, seconds: date.timeIntervalSinceReferenceDate))
  }

  func noteLargeFloat(_ value: Double, _ plan: Plan, at node: Node, in session: Session) {
    let document = session.document
    guard frame.plan?.form != .date, document.spelling(of: node) == .plain,
      String(format: "%.0f", value) != document.text.string(document.range(of: node))
    else { return }
    let earlier = marks[node.index]
    if earlier.contains(.consumed), earlier.type > 0, session.plans.all[earlier.type - 1].form.holdsIntegersExactly {
      return
    }
    lastInexact = node.index
    entries.append(.inexact(node, plan))
  }

  func noteBadKey(_ error: any Error, _ plan: Plan, _ request: Request) {
    notePeek(at: request.site, consumes: false)
    failures.append(
      Failure(request, plan: plan, asker: frame.plan, error: error, kind: error.findingKind, origin: .dictionaryKey))
  }

  func noteHang(at node: Node) {
    marks[node.index].insert(.consumed)
    if monitor.standIn == 0 { hangs.append(node) } else { entries.append(.hang(node)) }
  }
}
