import JSONDocument

/// Makes the errors that `JSONDecoder` throws, in its words but always with the whole path.
struct DecodingErrors {
  let session: Session

  /// The error for a value that is null or of the wrong kind.
  @inline(never)
  func unexpectedKind(at target: ReadTarget, wanting type: Any.Type) -> DecodingError {
    let kind = session.kind(at: target)
    let info = session.types.info(for: type)
    let isNullValue = kind == .null && info.form != .bool
    let text = info.errorTexts[kind] ?? Self.text(for: kind, wanting: info, isNullValue: isNullValue)
    info.errorTexts[kind] = text
    let context = contextOfRead(target, text)
    return isNullValue ? .valueNotFound(type, context) : .typeMismatch(type, context)
  }

  /// The error for a keyed or unkeyed read that finds no value.
  @inline(never)
  func absence(_ request: Request, wanting type: Any.Type) -> DecodingError {
    guard let name = request.target.missingName else {
      return .valueNotFound(type, context(request.target, "Unkeyed container is at end."))
    }
    let (key, text) = missingKey(name, of: request)
    return .keyNotFound(key, contextOfRead(ReadTarget(request.target.node), text))
  }

  func corrupted(_ target: ReadTarget, _ text: String) -> DecodingError { .dataCorrupted(context(target, text)) }

  @inline(never)
  func unreadable(_ node: Node, isKey: Bool = false) -> UnreadableToken {
    let place = isKey ? session.document.parent(of: node) ?? node : node
    return UnreadableToken(
      node: node, isKey: isKey, decodingError: corrupted(ReadTarget(place), DecodingError.invalidJSONText))
  }

  /// Spelling a key is slow, and the same one may be missing from every element.
  private func missingKey(_ name: Name, of request: Request) -> (key: any CodingKey, text: String) {
    let keyType = ObjectIdentifier(request.keyType ?? PathKey.self)
    if let known = session.missingKeyTexts[name], known.type == keyType { return (known.key, known.text) }
    session.levels[request.depth].keyType = request.keyType
    let key = session.paths.key(session.names.string(name), depth: request.depth)
    let text = "No value associated with key \(key) (\"\(key.stringValue)\")."
    session.missingKeyTexts[name] = (keyType, key, text)
    return (key, text)
  }

  private func context(_ target: ReadTarget, _ text: String) -> DecodingError.Context {
    DecodingError.Context(codingPath: session.paths.path(to: target), debugDescription: text)
  }

  /// For a read that the recorder notes with its place. Building a path is slow, so it is left out if nobody can see it.
  private func contextOfRead(_ target: ReadTarget, _ text: String) -> DecodingError.Context {
    guard let recorder = session.recorder, recorder.frame.isInSinglePass, recorder.singlePass?.needsCodingPaths == false
    else { return context(target, text) }
    return DecodingError.Context(codingPath: [], debugDescription: text)
  }

  private static func text(for kind: Kind, wanting info: TypeInfo, isNullValue: Bool) -> String {
    if isNullValue {
      let wanted = [.object: "keyed decoding container", .array: "unkeyed decoding container"][info.form]
      return "Cannot get \(wanted ?? "value of type \(info.type)") -- found null value instead"
    }
    return info.form == .decimal ? "" : "Expected to decode \(info.type) but found \(kind.foundationName) instead."
  }
}
