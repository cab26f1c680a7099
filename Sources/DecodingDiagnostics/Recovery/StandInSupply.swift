import CodascopeBasics
import JSONDocument

/// Finds values to answer a failed read with: real ones from the same place elsewhere in the document,
/// and invented ones.
struct StandInSupply {
  private static var mostDonors: Int { 3 }
  private static var mostVisits: Int { 400 }

  let session: Session
  let inquiry: Inquiry

  func standIns<Value: Decodable>(_ type: Value.Type, for request: Request, at place: Place) -> [Place.StandIn] {
    let cases = place.plan.reflection.cases
    if !cases.isEmpty { return from(place, source: "case") { cases } }
    if type == Bool.self { return from(place, source: "case") { [false, true] } }
    return from(place, source: "donor") { donors(type, for: request) }
      + from(place, source: "invented") {
        let variants = (0..<Invention.variantCount).lazy.map {
          Invention(variant: $0, userInfo: session.settings.userInfo)
        }
        var values: [Any] = []
        // Texts and integers are what models check and branch on, so they get every variant.
        let most = [.string, .int, .otherInteger].contains(place.plan.form) ? Invention.variantCount : 2
        for invention in variants where values.count < most {
          if let value = try? invention.decode(type) { values.append(value) }
        }
        return values
      }
  }

  /// The value that the document seems to mean: a number in quotes or without them, or what is under a misspelled
  /// key. The model may branch on just that value.
  func intendedValue(at site: Site, for plan: Plan) -> Any? {
    guard [.string, .int, .otherInteger].contains(plan.form),
      let node = site.exists
        ? site.node : site.missingName.flatMap({ inquiry.nearMiss(for: $0, in: site.node, session) }),
      [.string, .number].contains(session.document.kind(of: node))
    else { return nil }
    return plan.scalar(spelled: session.document.excerpt(of: node, limit: 200).text)
  }

  func containers(at place: Place) -> [Place.StandIn] {
    from(place, source: "invented") { (0..<2).map { Invention(variant: $0, userInfo: session.settings.userInfo) } }
  }

  /// Making a stand-in can trap as well as using one, so the monitor hears of it first.
  private func from(_ place: Place, source: String, make: () -> [Any]) -> [Place.StandIn] {
    let label = "\(inquiry.frame.plan?.name ?? "") \(place.name ?? "") \(place.plan.name) \(source)"
    let identity = Digest(of: [label]).word
    guard !inquiry.bannedStandIns.contains(identity) else { return [] }
    let before = inquiry.monitor.standIn
    inquiry.monitor.standIn = identity
    defer { inquiry.monitor.standIn = before }
    return make().map { Place.StandIn(value: $0, identity: identity) }
  }

  private func donors<Value: Decodable>(_ type: Value.Type, for request: Request) -> [Any] {
    let (document, levels) = (session.document, (0...request.depth).map { session.levels[$0] })
    let top = session.top
    session.inquiry = nil
    defer {
      (session.inquiry, session.isProbeStuck, session.top) = (inquiry, nil, top)
      for (depth, level) in levels.enumerated() { session.levels[depth] = level }
    }
    var (values, spellings) = ([Any](), Set<String>())
    forEachCousin(of: request.site) { node in
      let range = document.range(of: node)
      guard range.count < 1 << 16, spellings.insert(document.text.string(range)).inserted else { return true }
      session.isProbeStuck = false
      if document.dialect.isLines { session.top = document.top(of: node) }
      if let value = try? session.readAny(type, Request(site: Site(node), depth: request.depth, route: .direct)),
        session.isProbeStuck == false
      {
        values.append(value)
      }
      return values.count < Self.mostDonors
    }
    return values
  }

  /// Visits the values that the same keys lead to from the other children of each ancestor, nearest first.
  private func forEachCousin(of site: Site, _ visit: (Node) -> Bool) {
    let document = session.document
    var (ancestor, steps, budget) = (site.node, [String?](), Self.mostVisits)
    if !site.exists { steps = [site.missingName.map(session.names.string)] }
    func descend(from node: Node, _ steps: ArraySlice<String?>) -> Bool {
      budget -= 1
      guard budget > 0, let step = steps.first else { return budget > 0 && (Site(node) == site || visit(node)) }
      let loose = step?.looseSpelling
      return document.children(of: node).prefix(Self.mostVisits).allSatisfy { child in
        document.key(of: child)?.looseSpelling != loose || descend(from: child, steps.dropFirst())
      }
    }
    while ancestor != session.top || document.dialect.isLines, let parent = document.parent(of: ancestor) {
      // Members of one object are alike only in a dictionary, and then only if they are containers.
      if document.kind(of: parent) == .array || !steps.isEmpty {
        for sibling in document.children(of: parent) where sibling != ancestor {
          guard descend(from: sibling, steps[...]) else { return }
        }
      }
      steps.insert(document.key(of: ancestor), at: 0)
      ancestor = parent
    }
  }
}
