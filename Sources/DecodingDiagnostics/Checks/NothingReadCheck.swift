import JSONDocument

/// An object has keys, but none that its type asks for. Any object at all decodes as a type that is all optionals.
struct NothingRead: Problem {
  let subject: Subject
  /// The keys that the type asked for in the first such object.
  let wantedKeys: [String]
}

struct NothingReadCheck: Check {
  func run(on decode: RecordedDecode, into collector: inout FindingCollector) {
    let document = decode.document
    var objects: [(node: Node, asker: TypeInfo, wanted: [Name])] = []
    var lastJudged: Node?
    decode.forEachEvent { event in
      guard case .absence(let target, _, let asker?) = event, let name = target.missingName else { return }
      let node = target.node
      if objects.last?.node == node { return objects[objects.count - 1].wanted.append(name) }
      guard node != lastJudged else { return }
      lastJudged = node
      guard decode.usage[node].wasReadToTheEnd, decode.usage[node].wasUsed, !collector.faultyNodes.contains(node),
        document.childCount(of: node) > 0, document.children(of: node).allSatisfy({ decode.usage[$0].isEmpty })
      else { return }
      objects.append((node, asker, [name]))
    }

    var groups: [Int: Int] = [:]
    var reported: Set<Node> = []
    for (node, asker, wanted) in objects where reported.insert(node).inserted {
      var seen: Set<Name> = []
      lazy var keys = wanted.filter { seen.insert($0).inserted }.map(decode.session.names.string)
      let group =
        groups[asker.number] ?? collector.group(for: NothingRead(subject: Subject(owner: asker.name), wantedKeys: keys))
      groups[asker.number] = group
      collector.add(toGroup: group, at: node)
    }
  }
}
