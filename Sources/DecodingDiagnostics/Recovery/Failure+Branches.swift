import CodascopeBasics
import JSONDocument

// What the model's source says about a failed read.
extension Failure {
  /// Whether the value of an earlier read, which failed too, may decide that this one is made.
  func depends(on earlier: Failure, in frame: Inquiry.Frame, _ session: Session) -> Bool {
    let (document, top) = (session.document, frame.site.node)
    // One turn of a loop does not decide the next.
    let element = sequence(first: earlier.site.node, next: document.parent).prefix { $0 > top }.first {
      !document.hasKey($0) && ($0 != earlier.site.node || !earlier.site.exists)
    }
    guard element.map({ document.subtree($0, contains: site.node) }) != false else { return false }
    return branches(in: session).contains { $0.read(of: key(in: session), dependsOn: earlier.key(in: session)) }
  }

  func dependsOnState(in session: Session) -> Bool {
    branches(in: session).contains { $0.read(of: key(in: session), dependsOn: Branches.state) }
  }

  /// The asker's, and those of a type whose initializer it has called directly.
  func branches(in session: Session) -> [Branches] {
    guard !session.plans.hints.branches.isEmpty else { return [] }
    let owner = request.keyType.flatMap { session.plans.plan(for: $0).keyOwner }
    return [asker?.branches, owner.flatMap { session.plans.hints.branches[$0] }].compactMap(\.self)
  }

  private func key(in session: Session) -> String? {
    request.route == .keyed ? session.names.string(site.missingName ?? session.memberNames[site.node.index]) : nil
  }
}
