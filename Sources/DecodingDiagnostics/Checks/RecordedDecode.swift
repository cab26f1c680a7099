import Foundation
import JSONDocument

/// All that was recorded of a finished decode and its recovery, for the checks to read.
final class RecordedDecode {
  let session: Session
  let usage: NodeUsage
  let recovered: Recovery.Result
  /// The elements at which the real run would be stuck.
  let endlessLoops: Set<Node>
  let now: Date
  let monitor: Monitor
  /// The values that were read as dates, in document order.
  let dates: [Readings.Instant]
  private let events: [ReadEvent]

  init(
    session: Session, usage: NodeUsage, events: [ReadEvent], recovered: Recovery.Result, endlessLoops: Set<Node>,
    now: Date, monitor: Monitor
  ) {
    self.session = session
    self.usage = usage
    self.recovered = recovered
    self.endlessLoops = endlessLoops
    self.now = now
    self.monitor = monitor
    self.events = [.group(events), .group(recovered.events)]
    var all: [Readings.Instant] = []
    self.events.forEachEvent { event in
      if case .date(let node, let seconds) = event { all.append(Readings.Instant(node: node, seconds: seconds)) }
    }
    all.sort { $0.node < $1.node }
    dates = all.indices.filter { $0 == 0 || all[$0 - 1].node != all[$0].node }.map { all[$0] }
  }

  var document: Document { session.document }

  func forEachEvent(_ visit: (ReadEvent) -> Void) { events.forEachEvent(visit) }

  /// The type that a node was read as.
  func type(of node: Node) -> TypeInfo? {
    usage[node].type > 0 ? session.types.all[usage[node].type - 1].unwrappingOptional(in: session) : nil
  }

  /// The nearest model type above `node`, and the member of it that leads here.
  func owner(of node: Node) -> (type: TypeInfo, member: Node)? {
    var member = node
    while let parent = document.parent(of: member) {
      if usage[parent].contains(.keyed), let type = type(of: parent), type.form == .model { return (type, member) }
      member = parent
    }
    return nil
  }

  /// The property that holds `node`.
  func subject(of node: Node) -> Subject {
    guard let (type, member) = owner(of: node) else { return Subject(isElement: true) }
    return Subject(
      owner: type.name, key: codingName(of: member), isElement: member != node,
      isOptional: usage[node].contains(.optional))
  }

  func codingName(of member: Node) -> String? {
    let name = session.memberNames[member.index]
    return name == .none ? document.key(of: member) : session.names.string(name)
  }
}
