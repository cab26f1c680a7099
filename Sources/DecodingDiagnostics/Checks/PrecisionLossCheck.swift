/// A floating-point type cannot hold an integer, and no other read takes it exactly.
struct PrecisionLoss: Problem {
  let subject: Subject
}

struct PrecisionLossCheck: Check {
  func run(on decode: RecordedDecode, into collector: inout FindingCollector) {
    var reported = decode.usage.exactlyRead
    decode.forEachEvent { event in
      guard case .rounded(let node, let type) = event, reported.insert(node).inserted else { return }
      var subject = decode.subject(of: node)
      subject.expected = .type(type.name)
      collector.add(PrecisionLoss(subject: subject), at: node)
    }
  }
}
