import JSONDocument

/// An optional property is absent, while an unread key is almost its name.
struct NearMissKey: Problem {
  let subject: Subject
  let cause: LikelyCause
  let fileKey: String
}

struct NearMissKeyCheck: Check {
  private struct Signature: Hashable {
    let asker: Int
    let wanted: Name
    let present: Name
  }

  func run(on decode: RecordedDecode, into collector: inout FindingCollector) {
    let session = decode.session
    var matcher = KeyMatcher(session: session, usage: decode.usage)
    var groups: [Signature: Int] = [:]
    decode.forEachEvent { event in
      guard case .absence(let target, let wanted, let asker) = event, let name = target.missingName,
        decode.usage[target.node].wasReadToTheEnd, let (member, cause) = matcher.nearMiss(for: name, in: target.node)
      else { return }
      // The key is now explained, so it needs no note that it is unread.
      decode.usage[member].insert(.peeked)
      let signature = Signature(asker: asker?.number ?? 0, wanted: name, present: session.memberNames[member.index])
      if groups[signature] == nil {
        let expected = wanted.map(Subject.Expectation.init)
        let subject = Subject(owner: asker?.name, key: session.names.string(name), expected: expected, isOptional: true)
        let fileKey = decode.document.key(of: member) ?? ""
        groups[signature] = collector.group(for: NearMissKey(subject: subject, cause: cause, fileKey: fileKey))
      }
      if let group = groups[signature] { collector.add(toGroup: group, at: member) }
    }
  }
}
