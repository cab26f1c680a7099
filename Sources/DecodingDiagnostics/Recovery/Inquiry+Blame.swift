import JSONDocument

extension Inquiry {
  /// The failed read that an escaping error came from. An error of the model's own gets a failure made for
  /// it, at the value that its coding path names.
  func cause(of error: any Error, in session: Session) -> Failure {
    let own = failures[frame.failureStart...]
    if let read = own.last(where: { isSameThrow($0.error, error) }) { return read }
    let decodingError = error.asDecodingError
    // `catch let error as DecodingError` makes a copy.
    if let decodingError,
      let read = own.suffix(16).last(where: { $0.error.asDecodingError?.matches(decodingError) == true })
    {
      return read
    }
    let site = decodingError.map { self.site(of: $0, in: session) } ?? frame.site
    let type = site.exists && site != frame.site ? marks[site.node.index].type : 0
    let request = Request(
      site: site, depth: frame.depth,
      route: site.missingName != nil || session.document.hasKey(site.node) ? .keyed : .unkeyed)
    let plan = type > 0 ? session.plans.all[type - 1] : site == frame.site ? frame.plan : nil
    let isDecoders = frame.plan.map { $0.form != .model } == true && !session.settings.hasClosure(for: frame.plan?.form)
    return Failure(
      site == frame.site ? Request(site: site, depth: frame.depth, route: .direct) : request,
      plan: plan ?? session.plans.plan(for: Any.self), asker: frame.plan, error: error,
      kind: decodingError?.kind ?? .thrown,
      origin: isDecoders ? .decoder : .model)
  }

  private func site(of error: DecodingError, in session: Session) -> Site {
    let document = session.document
    guard let context = error.context, frame.site.exists, document.kind(of: frame.site.node).isContainer else {
      return frame.site
    }
    let own = session.codingPath(to: frame.site)
    guard context.codingPath.starts(with: own, by: { $0.stringValue == $1.stringValue }),
      context.debugDescription != DecodingError.invalidJSONText
    else { return embeddedJSON(in: session) ?? frame.site }
    var (node, depth) = (frame.site.node, frame.depth)
    let steps = context.codingPath.dropFirst(own.count) + (error.missingKey.map { [$0] } ?? [])
    for (index, key) in steps.enumerated() {
      depth += 1
      var child = key.intValue.flatMap { document.kind(of: node) == .array ? document.child(of: node, at: $0) : nil }
        .map(Site.init)
      if document.kind(of: node) == .object {
        child =
          marks[node.index].contains(.keyed)
          ? session.site(of: key.stringValue, in: node, depth: depth)
          : document.member(of: node, named: key.stringValue).map(Site.init)
      }
      let isLast = index == steps.count - 1
      if isLast, error.missingKey != nil, document.kind(of: node) == .object {
        if child?.exists != true, let embedded = embeddedJSON(in: session), own.isEmpty { return embedded }
        return Site(missing: session.names.name(key.stringValue), in: node)
      }
      guard let child, child.exists else { return embeddedJSON(in: session) ?? (isLast ? child : nil) ?? Site(node) }
      node = child.node
    }
    return Site(node)
  }

  /// The string just read, if it holds JSON: an error whose path fits nothing here is a second decoder's.
  private func embeddedJSON(in session: Session) -> Site? {
    let (document, node) = (session.document, Node(monitor.lastRead))
    guard document.subtree(frame.site.node, contains: node), document.kind(of: node) == .string else { return nil }
    return document.excerpt(of: node, limit: 8).text.first.map("{[".contains) == true ? Site(node) : nil
  }
}

extension DecodingError {
  fileprivate func matches(_ other: DecodingError) -> Bool {
    guard kind == other.kind, let context, let otherContext = other.context else { return false }
    return context.debugDescription == otherContext.debugDescription
      && context.codingPath.elementsEqual(otherContext.codingPath) { $0.stringValue == $1.stringValue }
  }
}

extension Settings {
  fileprivate func hasClosure(for form: Plan.Form?) -> Bool {
    if form == .date, case .custom = dates { return dateReader == nil }
    if form == .data, case .custom = data { return overrides.data == nil }
    return false
  }
}
