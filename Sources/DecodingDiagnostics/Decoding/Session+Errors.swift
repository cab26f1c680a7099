import JSONDocument

// The errors that `JSONDecoder` throws, in its words but always with the whole path.
extension Session {
  private func context(_ site: Site, _ text: String) -> DecodingError.Context {
    DecodingError.Context(codingPath: codingPath(to: site), debugDescription: text)
  }

  /// The error for a value that is null or of the wrong kind.
  @inline(never)
  func unexpectedKind(at site: Site, wanting type: Any.Type) -> DecodingError {
    let (kind, plan) = (kind(at: site), plans.plan(for: type))
    let isNullValue = kind == .null && plan.form != .bool
    let text = plan.errorTexts[kind] ?? Self.text(for: kind, wanting: plan, isNullValue: isNullValue)
    plan.errorTexts[kind] = text
    return isNullValue ? .valueNotFound(type, context(site, text)) : .typeMismatch(type, context(site, text))
  }

  private static func text(for kind: Kind, wanting plan: Plan, isNullValue: Bool) -> String {
    if isNullValue {
      let wanted = [.object: "keyed decoding container", .array: "unkeyed decoding container"][plan.form]
      return "Cannot get \(wanted ?? "value of type \(plan.type)") -- found null value instead"
    }

    return plan.form == .decimal ? "" : "Expected to decode \(plan.type) but found \(kind.foundationName) instead."
  }

  /// The error for a keyed or unkeyed read that finds no value.
  @inline(never)
  func absence(_ request: Request, wanting type: Any.Type) -> DecodingError {
    guard let name = request.site.missingName else {
      return .valueNotFound(type, context(request.site, "Unkeyed container is at end."))
    }
    let keyType = ObjectIdentifier(request.keyType ?? PathKey.self)
    var known = missingKeyTexts[name]
    if known?.type != keyType {
      levels[request.depth].keyType = request.keyType
      let key = codingKey(names.string(name), depth: request.depth)
      known = (keyType, key, "No value associated with key \(key) (\"\(key.stringValue)\").")
      missingKeyTexts[name] = known
    }
    return .keyNotFound(known?.key ?? PathKey(stringValue: ""), context(Site(request.site.node), known?.text ?? ""))
  }

  func corrupted(_ site: Site, _ text: String) -> DecodingError { .dataCorrupted(context(site, text)) }

  @inline(never)
  func unreadable(_ node: Node, isKey: Bool = false) -> UnreadableToken {
    let place = isKey ? document.parent(of: node) ?? node : node
    return UnreadableToken(
      node: node, isKey: isKey, decodingError: corrupted(Site(place), DecodingError.invalidJSONText))
  }
}
