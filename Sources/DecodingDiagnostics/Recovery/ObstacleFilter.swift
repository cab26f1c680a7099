import JSONDocument

/// Keeps those obstacles of a search that the initializer would have met whatever the earlier values had been.
struct ObstacleFilter {
  struct Result {
    /// Behind the first. With each goes the earlier error that it may follow from, where that is not known.
    var obstacles: [(obstacle: Obstacle, follows: ReadFailure?)] = []
    /// Whether nothing was left out, so that the whole initializer has been judged.
    var isWhole: Bool = true
  }

  private let subject: ReadFailure
  private let session: Session
  private let dependencies: ReadDependencies

  /// - Parameter subject: The read whose initializer was searched.
  init(_ subject: ReadFailure, in recovery: Recovery) {
    self.subject = subject
    session = recovery.session
    dependencies = recovery.dependencies
  }

  /// Whether an error of the model's own that names no value may be about this stand-in.
  func mayBeChecked(_ substitution: RecoveryRun.Substitution) -> Bool {
    dependencies.dependenceOfOwnError(namesValue: false, on: read(of: substitution), in: subject.type) != .independent
  }

  func filter(_ courses: [RecoverySearch.Course]) -> Result {
    let main = courses[0]
    var result = Result()
    result.isWhole = courses.allSatisfy { $0.value != nil && $0.run.signature == main.run.signature }
    let otherVariants = courses.dropFirst().map { Set($0.run.substitutions.map { ObjectIdentifier($0.obstacle) }) }
    let summary = dependencies.summary(of: subject.type)
    let isSynthesized = summary?.traits.isDisjoint(with: [.isHandWritten, .branchesWithinKey]) == true
    var earlier = EarlierReads(top: subject.target.node, document: session.document)
    var previous: Obstacle?
    var seen: SmallMap<ReadKey, Bool> = SmallMap()

    for substitution in main.run.substitutions {
      let obstacle = substitution.obstacle
      guard seen[obstacle.key] == nil else { continue }
      seen[obstacle.key] = true
      let hasPlainAnswer = summary == nil || isSynthesized && obstacle.form == .failedRead
      let read = hasPlainAnswer ? nil : read(of: substitution)
      if let previous {
        var dependence: Dependence = summary == nil ? .unknown : .independent
        if let read { dependence = self.dependence(of: obstacle, read: read, on: earlier) }
        if !otherVariants.allSatisfy({ $0.contains(ObjectIdentifier(obstacle)) }) { dependence = .dependent }
        if dependence == .unknown, isRefuted(obstacle) { dependence = .dependent }
        switch dependence {
        case .independent: result.obstacles.append((obstacle, nil))
        case .unknown where dependencies.reportsUnknown: result.obstacles.append((obstacle, previous.failure))
        case .unknown, .dependent: result.isWhole = false
        }
      }
      if let read { earlier.add(read, at: obstacle.target) }
      if previous == nil || result.obstacles.last?.obstacle === obstacle { previous = obstacle }
      // With no source, a value for which the model accepts at most one stand-in is taken to steer it.
      if summary == nil, !obstacle.refusedChoices.isEmpty, substitution.choiceCount < 2 {
        result.isWhole = false
        break
      }
    }
    // What was read after a stand-in that steers the initializer says nothing about the real value.
    if summary != nil, result.isWhole,
      earlier.all.contains(where: { dependencies.decidesAnyRead($0, in: subject.type) })
    {
      result.isWhole = false
    }
    return result
  }

  private func dependence(of obstacle: Obstacle, read: ReadDependencies.Read, on earlier: EarlierReads) -> Dependence {
    let answers = earlier.reads(inScopeAt: obstacle.target).map { earlier in
      guard obstacle.form == .objection else { return dependencies.dependence(of: read, on: earlier, in: subject.type) }
      let namesValue = obstacle.failure.target != subject.target
      let ofCheck = dependencies.dependenceOfOwnError(namesValue: namesValue, on: earlier, in: subject.type)
      return max(ofCheck, dependencies.dependence(of: read, on: earlier, in: subject.type))
    }
    return answers.max() ?? .independent
  }

  /// With no source, an objection is dropped if it may be to a comparison with an earlier stand-in: it names no value,
  /// or what the model accepts in the value's place differs between variants.
  private func isRefuted(_ obstacle: Obstacle) -> Bool {
    guard obstacle.form == .objection else { return false }
    return obstacle.failure.target == subject.target || !obstacle.hasSteadyAnswer
  }

  private func read(of substitution: RecoveryRun.Substitution) -> ReadDependencies.Read {
    let request = substitution.request
    return dependencies.read(of: request.target, keyType: request.keyType, by: subject.type, on: subject.target.node)
  }
}

/// The reads that have had a stand-in so far, each with the value within which it counts: one turn of a loop does not
/// decide the next.
private struct EarlierReads {
  private let top: Node
  private let document: Document
  private var inWholeValue: Set<ReadDependencies.Read> = []
  private var inElement: [ReadDependencies.Read: Node] = [:]

  init(top: Node, document: Document) {
    self.top = top
    self.document = document
  }

  var all: [ReadDependencies.Read] { Array(inWholeValue) + inElement.keys }

  mutating func add(_ read: ReadDependencies.Read, at target: ReadTarget) {
    let containers = sequence(first: target.node, next: document.parent).dropFirst(target.exists ? 1 : 0)
    if let element = containers.prefix(while: { $0 > top }).first(where: { !document.hasKey($0) }) {
      inElement[read] = element
    } else {
      inWholeValue.insert(read)
    }
  }

  func reads(inScopeAt target: ReadTarget) -> [ReadDependencies.Read] {
    Array(inWholeValue) + inElement.filter { document.subtree($0.value, contains: target.node) }.keys
  }
}
