import JSONDocument

// Where a model did not finish, or could not be judged.
extension Judge {
  mutating func report(_ casualty: Monitor.Casualty, in plan: Plan) {
    let node = Node(casualty.lastRead)
    guard !casualty.isHang else { return reportHang(at: node, problem: casualty.message) }
    let index = cause(named: "crash \(plan.number) \(casualty.message)") { judge in
      Cause(
        .crash, [.text("\(plan.name) trapped after reading "), .value, .text(": \(casualty.message)")],
        hint: "the app would crash here; throw a DecodingError instead"
      ).about(owner: plan.name, property: judge.codingName(of: node))
    }
    builder.add(index, at: node)
  }

  mutating func reportHang(at node: Node, problem: String? = nil) {
    let owner = document.parent(of: node).flatMap { self.owner(of: $0) }
    let index = cause(named: "hang \(owner?.plan.number ?? 0) \(problem ?? "")") { judge in
      var cause = Cause(
        .hang,
        [.text("\(owner?.plan.name ?? "the model") never gets past "), .value, .text(problem.map { ": \($0)" } ?? "")],
        hint: problem == nil
          ? "a read that throws does not advance an unkeyed container, so the loop meets this element for ever" : nil
      ).about(owner: owner?.plan.name, property: owner.flatMap { judge.codingName(of: $0.member) })
      cause.isElement = problem == nil
      return cause
    }
    builder.add(index, at: node)
  }

  /// A global, or an object in `userInfo`, can carry state from one value to the next. A value that failed never
  /// added to it, and a stand-in may have. So among the errors of types that consult it, only the real run's first
  /// is sure, and that only if no earlier run has changed the globals.
  func mayFollowFromAnEarlierError(_ failure: Failure, in plan: Plan?) -> Bool {
    guard let plan, plan.usesGlobals || plan.readsUserInfo && session.settings.holdsSharedState else { return false }
    if plan.usesGlobals, inquiry.monitor.runCount > 1 { return true }
    return inquiry.failures.first.map { !isSameThrow($0.error, failure.error) } ?? false
  }

  mutating func reportDoubt(at node: Node, _ plan: Plan) {
    let index = cause(named: "doubt \(plan.number)") { _ in
      Cause(
        .unchecked,
        [.text("the model refuses this \(plan.name), but it shares state, so an earlier error may be the cause")]
      ).about(owner: nil, property: nil, reason: .ownError)
    }
    builder.add(index, at: node)
  }

  mutating func reportSkipped(_ node: Node, _ plan: Plan) {
    let index = cause(named: "skipped \(plan.number)") { _ in
      Cause(.unchecked, [.text("this \(plan.name) was not tried, as earlier ones trapped or hung")]).about(
        owner: plan.name, property: nil)
    }
    builder.add(index, at: node)
  }

  mutating func reportUnchecked(_ node: Node, _ plan: Plan) {
    guard inquiry.usesStandIns || document.children(of: node).contains(where: { inquiry.marks[$0.index].isEmpty })
    else { return }
    let index = cause(named: "unchecked \(plan.number)") { _ in
      Cause(.unchecked, [.text("the rest of this \(plan.name) cannot be judged until its error is mended")]).about(
        owner: plan.name, property: nil)
    }
    builder.add(index, at: node)
  }
}
