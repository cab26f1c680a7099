import CodascopeBasics
import JSONDocument

/// Whether an initializer would have come to a later error whatever an earlier, failed value had been.
enum Dependence: Comparable {
  case independent
  /// There is no source, or it takes a route that was not followed.
  case unknown
  case dependent
}

/// Answers the one question on which recovery turns: does this error depend on a stand-in?
final class ReadDependencies {
  private typealias Input = InitializerSummary.Input

  /// A failed read, as the source would speak of it.
  struct Read: Hashable {
    /// Nil for an element, or a key that the source does not name.
    fileprivate let key: String?
    /// The named keys between it and the initializer's own value: a helper or a configured type reads beneath those.
    fileprivate let keysAbove: [String]
    /// The type whose keys it used, if that is another type's initializer, called directly.
    fileprivate let otherOwner: String?
    /// The member of the initializer's own value that it lies in, if the source does not name the read itself.
    fileprivate let unnamedWithin: ReadTarget?
  }

  private let hints: SourceHints?
  private let session: Session
  private var summaries: [Int: InitializerSummary?] = [:]

  /// - Parameter hints: Nil where there is no source to read.
  init(hints: SourceHints?, session: Session) {
    self.hints = hints
    self.session = session
  }

  /// Whether an error whose independence is unknown is reported, with the error that it follows.
  var reportsUnknown: Bool { hints == nil }

  /// Nil if nothing is known about the type's initializer.
  func summary(of type: TypeInfo) -> InitializerSummary? {
    if let known = summaries[type.number] { return known }
    let summary = hints?.initializers[type.declaredName] ?? (TypeName.isStandard(type.subject) ? Self.standard : nil)
    summaries[type.number] = summary
    return summary
  }

  /// Whether the source shows a synthesized initializer, whose reads go through no overload of the project's.
  func isPlainlySynthesized(_ type: TypeInfo) -> Bool { hints?.initializers[type.declaredName]?.traits.isEmpty == true }

  func literals(of type: Any.Type) -> [String] { hints?.initializers[TypeName.declared(type)]?.literals ?? [] }

  /// The standard types make the same reads whatever they find, though a range compares its bounds.
  private static let standard: InitializerSummary = {
    var summary = InitializerSummary()
    summary.checked = [.unnamedRead]
    summary.checkedTogether = [.unnamedRead]
    return summary
  }()

  /// Describes a read of `target` by the initializer that runs on `top`.
  func read(of target: ReadTarget, keyType: (any CodingKey.Type)?, by asker: TypeInfo, on top: Node) -> Read {
    let summary = summary(of: asker)
    let owner = keyType.flatMap(declaredOwner).flatMap { $0 == asker.declaredName ? nil : $0 }
    var path = [target]
    while let parent = session.container(of: path[path.count - 1]), parent > top { path.append(ReadTarget(parent)) }
    let keys = path.map { step -> String? in
      guard step != ReadTarget(top), step.missingOrdinal == nil, session.name(at: step) != .none else { return nil }
      // Keys that no source names, which may be very many, count as one.
      let key = session.names.string(session.name(at: step))
      let isNamed = [summary, owner.flatMap { hints?.initializers[$0] }].contains { $0?.deciders[.key(key)] != nil }
      return isNamed ? key : nil
    }
    let mayBranch = summary?.traits.contains(.branchesWithinKey) == true
    let isHelpers = path.count > 1 && (keys[0] == nil || owner != nil)
    return Read(
      key: keys[0], keysAbove: keys.dropFirst().compactMap(\.self), otherOwner: owner,
      unnamedWithin: mayBranch && isHelpers ? path.last : nil)
  }

  /// Whether the read `later` is made whatever the value of `earlier`.
  func dependence(of later: Read, on earlier: Read, in asker: TypeInfo) -> Dependence {
    guard let own = summary(of: asker) else { return .unknown }
    if let member = later.unnamedWithin, member == earlier.unnamedWithin { return .dependent }
    // Two reads of another type's initializer belong to one call of it, so what led to that call is settled.
    let isOneCall = later.otherOwner != nil && later.otherOwner == earlier.otherOwner
    for (summary, owner) in summaries(own, later, earlier) {
      var laterInputs = inputs(later, in: summary, of: owner).union(later.keysAbove.map(Input.key))
      var earlierInputs = inputs(earlier, in: summary, of: owner)
      if isOneCall, owner == nil {
        laterInputs.remove(.unnamedRead)
        earlierInputs.remove(.unnamedRead)
      }
      if laterInputs.contains(where: { summary.deciders[$0]?.isDisjoint(with: earlierInputs) == false }) {
        return .dependent
      }
    }
    return isFollowed(later, in: own) ? .independent : .unknown
  }

  /// Whether its value may have led the initializer to other reads than a stand-in does.
  func decidesAnyRead(_ read: Read, in asker: TypeInfo) -> Bool {
    guard let own = summary(of: asker), read.unnamedWithin == nil, isFollowed(read, in: own) else { return true }
    return summaries(own, read, read).contains { summary, owner in
      let inputs = inputs(read, in: summary, of: owner)
      return summary.deciders.contains { decided, deciders in
        !deciders.isDisjoint(with: inputs) && (decided == .unnamedRead || !inputs.contains(decided))
      }
    }
  }

  /// Whether the initializer throws an error of its own whatever the value of `earlier`.
  ///
  /// - Parameter namesValue: Whether the error's coding path names a value other than the initializer's own.
  func dependenceOfOwnError(namesValue: Bool, on earlier: Read, in asker: TypeInfo) -> Dependence {
    guard let own = summary(of: asker) else { return .unknown }
    for (summary, owner) in summaries(own, earlier, earlier) {
      let suspects = namesValue ? summary.checkedTogether : summary.checked
      if !suspects.isDisjoint(with: inputs(earlier, in: summary, of: owner)) { return .dependent }
    }
    return own.traits.contains(.hasUnfollowedReads) && earlier.otherOwner == nil ? .unknown : .independent
  }

  private func isFollowed(_ read: Read, in summary: InitializerSummary) -> Bool {
    read.key != nil || read.otherOwner != nil || !summary.traits.contains(.hasUnfollowedReads)
  }

  /// Whether state that is shared between values may have led to this failure. A value that failed earlier never added
  /// to that state, and a stand-in may have.
  func mayFollowFromSharedState(_ failure: ReadFailure) -> Bool {
    switch failure.origin {
    case .crash: return sharesState(failure.type)
    case .model: return failure.asker.map(sharesState) == true
    default: break
    }
    guard let asker = failure.asker, sharesState(asker), let own = summary(of: asker) else { return false }
    let top = failure.request.route == .direct ? nil : session.container(of: failure.target)
    let read = read(of: failure.target, keyType: failure.request.keyType, by: asker, on: top ?? failure.target.node)
    return summaries(own, read, read).contains { summary, owner in
      inputs(read, in: summary, of: owner).contains { summary.deciders[$0]?.contains(.sharedState) == true }
    }
  }

  private func sharesState(_ type: TypeInfo) -> Bool {
    type.usesGlobals || type.readsUserInfo && session.settings.holdsSharedState
  }

  /// The Decodable type in which a key type is nested, if its source is known.
  private func declaredOwner(of keyType: any CodingKey.Type) -> String? {
    let name = session.types.info(for: keyType).declaredName
    guard let dot = name.lastIndex(of: ".") else { return nil }
    let owner = String(name[..<dot])
    return hints?.initializers[owner] == nil ? nil : owner
  }

  /// The asker's own summary, and those of the types whose initializers it has called to make these reads.
  private func summaries(_ own: InitializerSummary, _ one: Read, _ other: Read) -> [(InitializerSummary, String?)] {
    let owners = [one.otherOwner, other.otherOwner == one.otherOwner ? nil : other.otherOwner].compactMap(\.self)
    return [(own, nil)] + owners.compactMap { owner in hints?.initializers[owner].map { ($0, owner) } }
  }

  /// What the summary of `owner`, or with nil of the asker, may call this read.
  private func inputs(_ read: Read, in summary: InitializerSummary, of owner: String?) -> Set<Input> {
    guard let key = read.key, summary.deciders[.key(key)] != nil else { return [.unnamedRead] }
    return read.otherOwner == owner ? [.key(key)] : [.key(key), .unnamedRead]
  }
}
