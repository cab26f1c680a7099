import JSONDocument

// The errors that `JSONDecoder` throws, in its words but always with the whole path.
extension Session {
  private func context(_ target: ReadTarget, _ text: String) -> DecodingError.Context {
    DecodingError.Context(codingPath: codingPath(to: target), debugDescription: text)
  }

  /// For a read that the recorder notes with its place. Building a path is slow, so it is left out if nobody can see it.
  private func contextOfRead(_ target: ReadTarget, _ text: String) -> DecodingError.Context {
    let isUnseen = recorder?.frame.isInSinglePass == true && recorder?.singlePass?.needsCodingPaths == false
    return isUnseen ? DecodingError.Context(codingPath: [], debugDescription: text) : context(target, text)
  }

  /// The error for a value that is null or of the wrong kind.
  @inline(never)
  func unexpectedKind(at target: ReadTarget, wanting type: Any.Type) -> DecodingError {
    let kind = kind(at: target)
    let info = types.info(for: type)
    let isNullValue = kind == .null && info.form != .bool
    let text = info.errorTexts[kind] ?? Self.text(for: kind, wanting: info, isNullValue: isNullValue)
    info.errorTexts[kind] = text
    let context = contextOfRead(target, text)
    return isNullValue ? .valueNotFound(type, context) : .typeMismatch(type, context)
  }

  private static func text(for kind: Kind, wanting info: TypeInfo, isNullValue: Bool) -> String {
    if isNullValue {
      let wanted = [.object: "keyed decoding container", .array: "unkeyed decoding container"][info.form]
      return "Cannot get \(wanted ?? "value of type \(info.type)") -- found null value instead"
    }

    return info.form == .decimal ? "" : "Expected to decode \(info.type) but found \(kind.foundationName) instead."
  }

  /// The error for a keyed or unkeyed read that finds no value.
  @inline(never)
  func absence(_ request: Request, wanting type: Any.Type) -> DecodingError {
    guard let name = request.target.missingName else {
      return .valueNotFound(type, context(request.target, "Unkeyed container is at end."))
    }
    let keyType = ObjectIdentifier(request.keyType ?? PathKey.self)
    var known = missingKeyTexts[name]
    if known?.type != keyType {
      levels[request.depth].keyType = request.keyType
      let key = codingKey(names.string(name), depth: request.depth)
      known = (keyType, key, "No value associated with key \(key) (\"\(key.stringValue)\").")
      missingKeyTexts[name] = known
    }
    return .keyNotFound(
      known?.key ?? PathKey(stringValue: ""), contextOfRead(ReadTarget(request.target.node), known?.text ?? ""))
  }

  func corrupted(_ target: ReadTarget, _ text: String) -> DecodingError { .dataCorrupted(context(target, text)) }

  @inline(never)
  func unreadable(_ node: Node, isKey: Bool = false) -> UnreadableToken {
    let place = isKey ? document.parent(of: node) ?? node : node
    return UnreadableToken(
      node: node, isKey: isKey, decodingError: corrupted(ReadTarget(place), DecodingError.invalidJSONText))
  }
}
