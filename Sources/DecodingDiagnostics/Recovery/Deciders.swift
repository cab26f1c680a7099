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
    guard !scopes.isEmpty else { return false }
    let branches = failure.branches(in: session)
    let keys = keys(leadingTo: failure, in: branches)
    return scopes.contains { earlier, scope in
      session.document.subtree(scope, contains: failure.site.node)
        && branches.contains { branches in
          keys.contains { branches.read(of: $0, dependsOn: earlier.key) }
            || !failure.isOfRead && branches.refusalDepends(on: earlier.key)
        }
    }
  }

  /// Its own key, and those above it that the source names: a helper or a configured type reads beneath such a key.
  private func keys(leadingTo failure: Failure, in branches: [Branches]) -> [String?] {
    let (document, site) = (session.document, failure.site)
    let above = sequence(first: site.node, next: document.parent).dropFirst(site.exists ? 1 : 0)
      .prefix { $0 > frame.site.node }.filter { document.hasKey($0) && session.memberNames[$0.index] != .none }
      .map { session.names.string(session.memberNames[$0.index]) }
    return [failure.key(in: session)] + above.filter { key in branches.contains { $0.deciders[key] != nil } }
  }
}

extension Failure {
  func dependsOnState(in session: Session) -> Bool {
    branches(in: session).contains { $0.read(of: key(in: session), dependsOn: Branches.state) }
  }

  /// The asker's, and those of a type whose initializer it has called directly.
  fileprivate func branches(in session: Session) -> [Branches] {
    guard !session.plans.hints.branches.isEmpty else { return [] }
    let owner = session.keyOwner(of: request)
    return [asker?.branches, owner.flatMap { session.plans.hints.branches[$0] }].compactMap(\.self)
  }

  fileprivate func key(in session: Session) -> String? {
    request.route == .keyed ? session.names.string(session.name(at: site)) : nil
  }
}
