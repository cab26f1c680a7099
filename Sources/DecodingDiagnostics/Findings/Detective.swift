import CodascopeBasics
import JSONDocument

/// Works out the likely cause of a failed read from the value and what lies around it.
struct Detective {
  private struct Pair: Hashable {
    let wanted: Name
    let present: Name
  }

  private static let errorKeys: Set<String> = [
    "error", "errors", "errormessage", "errorcode", "errordescription", "statusmessage",
  ]

  let session: Session
  let marks: Storage<Mark>
  private var relations: [Pair: Reason] = [:]
  /// Bounds the comparing of names in objects with very many keys.
  private var comparisonsLeft: Int = 2_000_000

  init(session: Session, marks: Storage<Mark>) {
    self.session = session
    self.marks = marks
  }

  private var document: Document { session.document }

  /// - Parameters:
  ///   - failure: The read at which the error was first thrown.
  ///   - expected: The outermost type that was asked for at the same place.
  mutating func reason(for failure: Failure, expected: Plan) -> Reason {
    let site = failure.site
    if case .dictionaryKey = failure.origin {
      return failure.error is UnreadableToken ? .malformedToken : .dictionaryKey
    }
    if site.missingOrdinal != nil { return .shortArray }
    if let name = site.missingName {
      if failure.kind == .valueNotFound, session.names.string(name) == "super" { return .missingSuper }
      return nearMiss(for: name, in: site.node)?.reason ?? elsewhere(name, in: site.node)
    }
    let kind = document.kind(of: site.node)
    let subject = expected.unwrappingOptional(in: session)
    if case .model = failure.origin {
      let text = failure.error.asDecodingError?.context?.debugDescription ?? ""
      if text.hasPrefix("Cannot initialize "), !subject.reflection.cases.isEmpty { return .unknownCase }
      return text.hasPrefix("Invalid number of keys found")
        ? .enumWantsObject : subject.form == .date ? .date : .ownError
    }
    if kind == .null { return .null }
    if subject.form == .date { return .date }
    if subject.form == .data { return .data }
    if failure.kind == .dataCorrupted { return reasonForUnreadable(failure, kind: kind) }
    return reasonForMismatch(at: site.node, kind: kind, wanted: failure.plan.form, subject: subject)
  }

  private func reasonForUnreadable(_ failure: Failure, kind: Kind) -> Reason {
    guard failure.error is UnreadableToken else { return .unknown }
    guard kind == .number, document.spelling(of: failure.site.node) != .odd else { return .malformedToken }
    let number = Double(document.excerpt(of: failure.site.node, limit: 400).text) ?? 0
    return number != number.rounded() && [.int, .otherInteger].contains(failure.plan.form) ? .fraction : .outOfRange
  }

  private func reasonForMismatch(at node: Node, kind: Kind, wanted: Plan.Form, subject: Plan) -> Reason {
    let text = kind.isContainer ? "" : document.excerpt(of: node, limit: 64).text
    switch (wanted, kind) {
    case (.double, .string) where FloatWords.meaning(of: text) != nil,
      (.float, .string) where FloatWords.meaning(of: text) != nil:
      return .nonFiniteFloat
    case (.int, .string), (.otherInteger, .string):
      return Int64(text) != nil || UInt64(text) != nil ? .numberInQuotes : .unknown
    case (.double, .string), (.float, .string), (.decimal, .string):
      return Double(text)?.isFinite == true ? .numberInQuotes : .unknown
    case (.bool, .string) where text == "true" || text == "false": return .boolInQuotes
    case (.bool, .number) where text == "0" || text == "1": return .numberForBool
    case (.string, .number): return .bareNumberForString(isInteger: Int(text) != nil)
    case (.object, .string) where text.hasPrefix("{"), (.array, .string) where text.hasPrefix("["): return .jsonInString
    case (.object, .string) where !subject.reflection.cases.isEmpty: return .enumWantsObject
    case (.object, .array):
      return document.childCount(of: node) == 0
        ? .emptyArrayForObject : .arrayForObject(holdsObjects: document.kind(of: node.next) == .object)
    case (.array, .object):
      if let dictionary = subject.type as? any DictionaryType.Type {
        return .dictionaryWantsArray(keyHasRawValue: dictionary.keyHasRawValue)
      }
      if isErrorEnvelope(node) { return .errorEnvelope }
      return .objectForArray(
        key: document.children(of: node).prefix(50).first { document.kind(of: $0) == .array }.flatMap(document.key))
    default: return .unknown
    }
  }

  /// An unread member whose key is almost `name`.
  mutating func nearMiss(for name: Name, in object: Node) -> (member: Node, reason: Reason)? {
    var best: (member: Node, reason: Reason)?
    for member in document.children(of: object) where marks[member.index].isEmpty && comparisonsLeft > 0 {
      let spelled = document.plainKeyRange(of: member).map { session.names.name(document.text[$0]) } ?? .none
      guard spelled != .none, session.memberNames[member.index] != .none else { continue }
      let pair = Pair(wanted: name, present: spelled)
      let reason = relations[pair] ?? relation(pair, converted: session.memberNames[member.index])
      if case .misspelled = reason {
        best = best ?? (member, reason)
      } else if reason != .unknown {
        return (member, reason)
      }
    }
    return best
  }

  private mutating func relation(_ pair: Pair, converted: Name) -> Reason {
    let (wanted, fileKey, converted) = (
      session.names.string(pair.wanted), session.names.string(pair.present), session.names.string(converted)
    )
    var reason = Reason.unknown
    if wanted == fileKey {
      reason = .convertedAway(converted: converted)
    } else if wanted.looseSpelling == fileKey.looseSpelling {
      reason = fileKey == converted ? .keyStyle(fileKey: fileKey) : .acronym(fileKey: fileKey, converted: converted)
    } else if Self.isSlip(wanted.looseSpelling, fileKey.looseSpelling) {
      reason = .misspelled(fileKey: fileKey)
    }
    comparisonsLeft -= 1
    relations[pair] = reason
    return reason
  }

  /// One slip of the fingers. Short words, numbered keys and word endings differ by one letter on purpose.
  private static func isSlip(_ one: String, _ other: String) -> Bool {
    let length = min(one.utf8.count, other.utf8.count)
    guard length >= 4, one.editDistance(to: other, limit: 1) != nil else { return false }
    if one.utf8.sorted() == other.utf8.sorted() { return !one.utf8.contains(where: \.isDigit) }
    return max(one.utf8.count, other.utf8.count) >= 6 && one.utf8.filter(\.isDigit) == other.utf8.filter(\.isDigit)
      && one.dropLast() != other.dropLast() && !one.hasPrefix(other) && !other.hasPrefix(one)
      && one.first == other.first
  }

  private func elsewhere(_ name: Name, in object: Node) -> Reason {
    if isErrorEnvelope(object) { return .errorEnvelope }
    for member in document.children(of: object).prefix(200)
    where marks[member.index].isEmpty && document.kind(of: member) == .object {
      let wanted = session.names.string(name).looseSpelling
      if document.children(of: member).prefix(200).contains(where: { document.key(of: $0)?.looseSpelling == wanted }) {
        return .nested(under: document.key(of: member) ?? "")
      }
    }
    return .absent
  }

  private func isErrorEnvelope(_ object: Node) -> Bool {
    guard object == document.top(of: object), document.childCount(of: object) <= 6 else { return false }
    let unread = document.children(of: object).filter {
      marks[$0.index].isEmpty && ![.null, .false].contains(document.kind(of: $0))
    }
    let keys = Set(unread.compactMap { document.key(of: $0)?.looseSpelling })
    return !keys.isDisjoint(with: Self.errorKeys)
      || keys.contains("message") && !keys.isDisjoint(with: ["code", "status", "documentationurl"])
  }
}

private protocol DictionaryType {
  static var keyHasRawValue: Bool { get }
}

extension Dictionary: DictionaryType {
  static var keyHasRawValue: Bool { Key.self is any RawRepresentable.Type }
}
