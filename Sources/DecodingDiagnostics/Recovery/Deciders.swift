import CodascopeBasics
import JSONDocument

/// The failed reads of one run so far, to tell from the model's source whether their stand-ins led to a later read.
struct Deciders {
  private struct Earlier: Hashable {
    let key: String?
    let isInLoop: Bool
  }

  private let session: Session
  private let frame: Inquiry.Frame
  /// The value within which each counts: one turn of a loop does not decide the next.
  private var scopes: [Earlier: Node] = [:]

  init(session: Session, frame: Inquiry.Frame) {
    self.session = session
    self.frame = frame
  }

  mutating func add(_ failure: Failure) {
    guard !session.plans.hints.branches.isEmpty else { return }
    let (document, top, site) = (session.document, frame.site.node, failure.site)
    let element = sequence(first: site.node, next: document.parent).prefix { $0 > top }.first {
      !document.hasKey($0) && ($0 != site.node || !site.exists)
    }
    // Keys that the source does not name, which may be very many, count as one.
    let key = failure.key(in: session).flatMap { key in
      failure.branches(in: session).contains { $0.deciders[key] != nil } ? key : nil
    }
    scopes[Earlier(key: key, isInLoop: element != nil)] = element ?? top
  }

  func mayDecide(_ failure: Failure) -> Bool {
    let key = scopes.isEmpty ? nil : failure.key(in: session)
    return failure.branches(in: session).contains { branches in
      scopes.contains { earlier, scope in
        session.document.subtree(scope, contains: failure.site.node) && branches.read(of: key, dependsOn: earlier.key)
      }
    }
  }
}

extension Failure {
  func dependsOnState(in session: Session) -> Bool {
    branches(in: session).contains { $0.read(of: key(in: session), dependsOn: Branches.state) }
  }

  /// The asker's, and those of a type whose initializer it has called directly.
  fileprivate func branches(in session: Session) -> [Branches] {
    guard !session.plans.hints.branches.isEmpty else { return [] }
    let owner = request.keyType.flatMap { session.plans.plan(for: $0).keyOwner }
    return [asker?.branches, owner.flatMap { session.plans.hints.branches[$0] }].compactMap(\.self)
  }

  fileprivate func key(in session: Session) -> String? {
    request.route == .keyed ? session.names.string(site.missingName ?? session.memberNames[site.node.index]) : nil
  }
}
