/// Finds all the errors of a synthesized initializer in its first run, by answering each failed read at once.
///
/// `RecoverySearch` would find the same in a second run. One is enough where no hand-written code can see the errors or
/// the stand-ins: from a resumed collection down, through collections and synthesized initializers of structures.
final class SinglePass {
  /// Whether the errors are kept for a caller, who may want their coding paths.
  let needsCodingPaths: Bool
  private let dependencies: ReadDependencies
  private let callSites: CallSiteTable
  private let supply: StandInSupply

  init(dependencies: ReadDependencies, callSites: CallSiteTable, supply: StandInSupply, needsCodingPaths: Bool) {
    self.dependencies = dependencies
    self.callSites = callSites
    self.supply = supply
    self.needsCodingPaths = needsCodingPaths
  }

  /// Whether decoding this type runs no code that could catch an error or use a stand-in. A class is left to the search,
  /// as its superclass's `init()` may use its properties.
  func covers(_ type: TypeInfo) -> Bool {
    if let known = type.isCoveredBySinglePass { return known }
    let isSynthesized = type.form == .model && type.reflection.isStruct && dependencies.isPlainlySynthesized(type)
    type.isCoveredBySinglePass = isSynthesized || type.form == .elements
    return isSynthesized || type.form == .elements
  }

  /// Nil if the read is not a property's, or no value of its type can be found.
  func standIn<Value: Decodable>(_ type: Value.Type, for failure: ReadFailure) -> Value? {
    guard failure.request.route == .keyed, let asker = failure.asker, asker.form == .model else { return nil }
    let site = callSites.site(of: failure.request, as: failure.type, by: asker, at: failure.askerDepth)
    if site.standIns == nil { site.standIns = supply.standIns(type, for: failure.request, at: site) }
    return site.standIns?.first?.value.flatMap { $0 as? Value }
  }
}
