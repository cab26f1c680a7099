import CodascopeBasics
import JSONDocument

/// A value to answer a failed read with.
struct StandIn {
  /// Nil answers an optional read with nil.
  let value: Any?
  /// Names the call site and the stand-in's source in a way that lasts from one process to the next.
  let identity: UInt64
}

/// Finds stand-ins: real values from the same place elsewhere in the document, and invented ones.
final class StandInSupply {
  private static var mostDonors: Int { 3 }
  private static var mostVisits: Int { 400 }

  private let session: Session
  private let recorder: ReadRecorder
  private let dependencies: ReadDependencies
  private var keyMatcher: KeyMatcher

  init(session: Session, recorder: ReadRecorder, dependencies: ReadDependencies) {
    self.session = session
    self.recorder = recorder
    self.dependencies = dependencies
    keyMatcher = KeyMatcher(session: session, usage: recorder.usage)
  }

  /// Those that serve every read at a call site.
  func standIns<Value: Decodable>(_ type: Value.Type, for request: Request, at site: CallSite) -> [StandIn] {
    let cases = site.type.reflection.cases
    if !cases.isEmpty { return make(at: site, source: "case") { cases } }
    if type == Bool.self { return make(at: site, source: "case") { [false, true] } }
    let literals = type == String.self ? dependencies.summary(of: site.asker)?.literals ?? [] : []
    var standIns = make(at: site, source: "donor") { donors(type, for: request) }
    standIns += make(at: site, source: "literal") { literals }
    standIns += make(at: site, source: "invented") { invented(type, form: site.type.form) }
    if request.isOptional { standIns += make(at: site, source: "nil") { [nil] } }
    return standIns
  }

  func containers(at site: CallSite) -> [StandIn] { make(at: site, source: "invented") { (0..<2).map(placeholder) } }

  /// The value that the document seems to mean: a number in quotes or without them, or what is under a misspelled
  /// key. The model may branch on just that value.
  func intendedValue(at target: ReadTarget, for site: CallSite) -> StandIn? {
    let document = session.document
    guard [.string, .int, .otherInteger].contains(site.type.form) else { return nil }
    // The search reads nothing, so in a vast object it would look like a model that hangs.
    let missingName = document.childCount(of: target.node) <= 1_000 ? target.missingName : nil
    let node =
      target.exists ? target.node : missingName.flatMap { keyMatcher.nearMiss(for: $0, in: target.node)?.member }
    guard let node, [.string, .number].contains(document.kind(of: node)),
      let value = site.type.scalar(spelled: document.excerpt(of: node, limit: 200).text)
    else { return nil }
    return make(at: site, source: "intended") { [value] }.first
  }

  /// Making a stand-in can trap as well as using one, so the monitor hears of it first.
  func make(at site: CallSite, source: String, values: () -> [Any?]) -> [StandIn] {
    let identity = Digest(of: [site.asker.name, site.key ?? "", site.type.name, source]).word
    guard !recorder.crashes.bannedStandIns.contains(identity) else { return [] }
    let before = recorder.monitor.position.standIn
    recorder.monitor.position.standIn = identity
    defer { recorder.monitor.position.standIn = before }
    return values().map { StandIn(value: $0, identity: identity) }
  }

  private func placeholder(variant: Int) -> PlaceholderDecoder {
    PlaceholderDecoder(variant: variant, userInfo: session.settings.userInfo, literals: dependencies.literals)
  }

  private func invented<Value: Decodable>(_ type: Value.Type, form: TypeInfo.Form) -> [Any] {
    // Texts and integers are what models check and branch on, so they get every variant.
    let most = [.string, .int, .otherInteger].contains(form) ? PlaceholderDecoder.variantCount : 2
    var values: [Any] = []
    for variant in 0..<PlaceholderDecoder.variantCount where values.count < most {
      if let value = try? placeholder(variant: variant).decode(type) { values.append(value) }
    }
    return values
  }

  private func donors<Value: Decodable>(_ type: Value.Type, for request: Request) -> [Any] {
    let document = session.document
    let levels = (0...request.depth).map { session.levels[$0] }
    let top = session.top
    session.recorder = nil
    defer {
      session.recorder = recorder
      session.isProbeStuck = nil
      session.top = top
      for (depth, level) in levels.enumerated() { session.levels[depth] = level }
    }
    var values: [Any] = []
    var spellings: Set<String> = []
    forEachCousin(of: request.target) { node in
      let range = document.range(of: node)
      guard range.count < 1 << 16, spellings.insert(document.text.string(range)).inserted else { return true }
      session.isProbeStuck = false
      if document.dialect.isLines { session.top = document.top(of: node) }
      let value = try? session.readAny(type, Request(target: ReadTarget(node), depth: request.depth, route: .direct))
      if let value, session.isProbeStuck == false { values.append(value) }
      return values.count < Self.mostDonors
    }
    return values
  }

  /// Visits the values that the same keys lead to from the other children of each ancestor, nearest first, for as long
  /// as `visit` returns true.
  private func forEachCousin(of target: ReadTarget, _ visit: (Node) -> Bool) {
    let document = session.document
    var visitsLeft = Self.mostVisits
    func descend(from node: Node, _ steps: ArraySlice<String?>) -> Bool {
      visitsLeft -= 1
      guard visitsLeft > 0 else { return false }
      guard let step = steps.first else { return ReadTarget(node) == target || visit(node) }
      let loose = step?.looseSpelling
      return document.children(of: node).prefix(Self.mostVisits).allSatisfy { child in
        document.key(of: child)?.looseSpelling != loose || descend(from: child, steps.dropFirst())
      }
    }
    var ancestor = target.node
    var steps: [String?] = target.exists ? [] : [target.missingName.map(session.names.string)]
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
