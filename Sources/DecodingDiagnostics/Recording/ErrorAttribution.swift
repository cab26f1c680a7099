import JSONDocument

/// Works out where the error that ended an initializer came from.
struct ErrorAttribution {
  let recorder: ReadRecorder
  let session: Session

  private var frame: ReadRecorder.Frame { recorder.frame }
  private var document: Document { session.document }

  /// The failed read that threw it. An error of the model's own gets a failure made for it, at the value that its
  /// coding path names.
  func cause(of error: any Error) -> ReadFailure {
    let failures = recorder.ownFailures
    // The app would have stopped at a crash, whatever the initializer did after it.
    if !recorder.crashes.isEmpty, let crash = failures.first(where: { $0.kind == .crash }) { return crash }
    if let read = failures.last(where: { isSameThrow($0.error, error) }) { return read }
    if let read = failures.suffix(16).last(where: { isCopy(error, of: $0.error) }) { return read }
    return ownFailure(error)
  }

  /// `catch let error as DecodingError { throw error }` throws a copy, and so does any other catch by type.
  private func isCopy(_ error: any Error, of original: any Error) -> Bool {
    guard let copy = error.asDecodingError else {
      return type(of: error) == type(of: original) && String(reflecting: error) == String(reflecting: original)
    }
    return original.asDecodingError?.isEquivalent(to: copy) == true
  }

  private func ownFailure(_ error: any Error) -> ReadFailure {
    let decodingError = error.asDecodingError
    let target = decodingError.map(target(of:)) ?? frame.target
    let isKeyed = target.missingName != nil || document.hasKey(target.node)
    let route: Request.Route =
      if target == frame.target {
        .direct
      } else if isKeyed {
        .keyed
      } else {
        .unkeyed
      }
    let typeNumber = target.exists ? recorder.usage[target.node].type : 0
    let readType = typeNumber > 0 ? session.types.all[typeNumber - 1] : nil
    let type = (target == frame.target ? frame.type : readType) ?? session.types.info(for: Any.self)
    let failure = ReadFailure(
      Request(target: target, depth: frame.depth, route: route), type: type, in: frame, error: error,
      kind: decodingError?.kind ?? .thrown, origin: isRunningUsersCode ? .model : .decoder)
    failure.followsUserInfo = isRunningUsersCode && recorder.monitor.position.isAfterUserInfo
    return failure
  }

  /// False while the decoder itself reads a date, data or a collection.
  private var isRunningUsersCode: Bool {
    let settings = session.settings
    switch frame.type?.form {
    case .model, nil: return true
    case .date: if case .custom = settings.dates { return settings.dateReader == nil }
    case .data: if case .custom = settings.data { return settings.overrides.data == nil }
    default: break
    }
    return false
  }

  /// The value that the error's coding path leads to.
  private func target(of error: DecodingError) -> ReadTarget {
    guard let context = error.context, frame.target.exists, document.kind(of: frame.target.node).isContainer else {
      return frame.target
    }
    let ownPath = session.paths.path(to: frame.target)
    guard context.codingPath.starts(with: ownPath, by: { $0.stringValue == $1.stringValue }),
      context.debugDescription != DecodingError.invalidJSONText
    else { return embeddedJSON ?? frame.target }

    var node = frame.target.node
    var depth = frame.depth
    let steps = context.codingPath.dropFirst(ownPath.count)
    for (index, key) in steps.enumerated() {
      depth += 1
      let child = child(of: node, key: key, depth: depth)
      guard let child, child.exists else {
        let isLast = index == steps.count - 1 && error.missingKey == nil
        return embeddedJSON ?? (isLast ? child : nil) ?? ReadTarget(node)
      }
      node = child.node
    }
    guard let missingKey = error.missingKey else { return ReadTarget(node) }
    guard document.kind(of: node) == .object else { return embeddedJSON ?? ReadTarget(node) }
    // A second decoder's paths start afresh, so at the root they cannot be told from ours.
    let isPresent = child(of: node, key: missingKey, depth: depth + 1)?.exists == true
    if !isPresent, ownPath.isEmpty, let embeddedJSON { return embeddedJSON }
    return ReadTarget(missing: session.names.name(missingKey.stringValue), in: node)
  }

  private func child(of node: Node, key: any CodingKey, depth: Int) -> ReadTarget? {
    switch document.kind(of: node) {
    case .array: key.intValue.flatMap { document.child(of: node, at: $0) }.map(ReadTarget.init)
    case .object where recorder.usage[node].contains(.keyed):
      session.target(of: key.stringValue, in: node, depth: depth)
    case .object: document.member(of: node, named: key.stringValue).map(ReadTarget.init)
    default: nil
    }
  }

  /// The string just read, if it holds JSON: an error whose path fits nothing here is a second decoder's.
  private var embeddedJSON: ReadTarget? {
    let node = Node(recorder.monitor.position.lastRead)
    guard document.subtree(frame.target.node, contains: node), document.kind(of: node) == .string else { return nil }
    let start = document.excerpt(of: node, limit: 8).text.first
    return start == "{" || start == "[" ? ReadTarget(node) : nil
  }
}
