import CodascopeBasics
import Foundation
import JSONDocument

/// The property that a finding is about.
struct Subject {
  let owner: String?
  let property: String?
  let isElement: Bool
  let expected: Plan?

  var title: String {
    guard let property else { return isElement && owner == nil ? "the model" : owner ?? "the value" }
    return (isElement ? "an element of " : "") + (owner.map { "\($0).\(property)" } ?? property)
  }
}

/// What became of an error.
enum Fate {
  case escaped, swallowed
  /// Caught, after which another reading was tried and failed too.
  case abandoned

  var kind: Finding.Kind? { self == .swallowed ? .swallowed : self == .abandoned ? .caveat : nil }

  fileprivate func preface(_ kind: Finding.Kind) -> String? {
    switch self {
    case .escaped: nil
    case .swallowed: "a \(kind.rawValue) error was caught and the value lost: "
    case .abandoned: "the model's first attempt failed here, which may be the real cause of the errors after it: "
    }
  }
}

/// Says what was expected and what was found, and apart from that the likely cause.
struct Wording {
  let session: Session
  let subject: Subject
  let reason: Reason

  private var type: String {
    guard let expected = subject.expected else { return "a value" }
    return [.object: "an object", .array: "an array"][expected.form]
      ?? (expected.type == Any.self ? "a value" : expected.name)
  }

  func cause(for failure: Failure, fate: Fate) -> Cause {
    let message =
      (fate.preface(failure.kind).map { [.text($0)] } ?? [])
      + message(for: failure)
    var cause = Cause(fate.kind ?? failure.kind, message, hint: hint(at: failure.site.node))
      .about(owner: subject.owner ?? subject.expected?.name, property: subject.property, expected: type, reason: reason)
    cause.isElement = subject.isElement
    if failure.kind == .keyNotFound {
      cause.key =
        failure.site.missingName.map(session.names.string) ?? failure.error.asDecodingError?.missingKey?.stringValue
    }
    cause.foundationText = foundationText(of: failure)
    return cause
  }

  private func message(for failure: Failure) -> [Cause.Part] {
    let title = subject.title
    if case .model = failure.origin, reason != .unknownCase, reason != .enumWantsObject {
      let thrower = subject.expected?.form == .date ? "the date strategy" : failure.asker?.name ?? "the model"
      let place = subject.property == nil ? "" : " for \(title)"
      return failure.site.exists
        ? [.text("\(thrower) refuses "), .value, .text("\(place): "), .detail]
        : [.text("\(thrower) misses a value\(place): "), .detail]
    }
    if let name = failure.site.missingName {
      return [.text("\(subject.owner ?? "the model") needs the key \(session.names.string(name).jsonQuoted)")]
    }
    switch reason {
    case .shortArray: return [.text("\(title) wants \(type) past the end of "), .value]
    case .dictionaryKey:
      return [.text("\(failure.asker?.name ?? "the dictionary") cannot make this key into \(failure.plan.name)")]
    case .malformedToken where (failure.error as? UnreadableToken)?.isKey == true:
      return [.text("\(title) cannot read an object with a malformed key")]
    case .unknownCase: return [.text("\(title) wants \(type), which has no case "), .token]
    default: return [.text("\(title) wants \(type) but found "), .value]
    }
  }

  /// What a log shows, where that differs from our own error by a lost path.
  private func foundationText(of failure: Failure) -> String? {
    guard let error = failure.error.asDecodingError, let context = error.context else { return "\(failure.error)" }
    var path = context.codingPath
    if failure.error is UnreadableToken { path = [] }
    if context.debugDescription == DateReader.iso8601FailureText, session.settings.dateReader == nil {
      path = path.dropLast()
    }
    guard error.kind == .dataCorrupted else { return "\(error)" }
    return "\(DecodingError.dataCorrupted(.init(codingPath: path, debugDescription: context.debugDescription)))"
  }

  func hint(at node: Node) -> String? {
    switch reason {
    case .unknown, .ownError, .json5, .build, .absent: nil
    case .numberInQuotes: "the number is in quotes, and JSONDecoder never converts a string"
    case .boolInQuotes: "the Boolean is in quotes, and JSONDecoder never converts a string"
    case .bareNumberForString: "the number has no quotes, and JSONDecoder never makes it a string"
    case .numberForBool: "only true and false are Bool; 0 and 1 are not"
    case .nonFiniteFloat: "JSON has no NaN or infinity, so they come as strings, which need a float strategy"
    case .emptyArrayForObject: "some servers, PHP among them, write an empty object as []"
    case .arrayForObject(let holdsObjects):
      holdsObjects
        ? "this is a list; the model is probably [\(type)]"
        : "values given by position are read from an unkeyedContainer(), in an init(from:) of your own"
    case .objectForArray(let key):
      key.map { "the array is inside this object, under \($0.jsonQuoted)" } ?? "this is one object, not a list"
    case .jsonInString: "the string holds JSON of its own, which needs a second decode"
    case .errorEnvelope: "this looks like the server's error response; check the HTTP status before decoding"
    case .enumWantsObject:
      "an enum with no raw type wants an object with exactly one of its cases as the key, such as {\"\(exampleCase)\": {}}"
    case .dictionaryWantsArray:
      "a dictionary is read from an object only if its key is String, Int or CodingKeyRepresentable; "
        + "otherwise it wants [key, value, …]"
    case .dictionaryKey:
      session.settings.convertsKeys ? "the key strategy converts the keys of every dictionary but [String: T]" : nil
    case .fraction: "the number has a fraction; JSONDecoder calls this invalid JSON and gives no path"
    case .outOfRange: "\(type) cannot hold it\(range); JSONDecoder calls this invalid JSON and gives no path"
    case .malformedToken:
      Self.irregularity(at: session.document.range(of: node).lowerBound, in: session.document).message
    case .unknownCase: allowedValues(near: session.document.excerpt(of: node, limit: 80).text)
    case .date: dateHint
    case .data: dataHint
    case .null: "null is a value, not an absent key, and only an optional takes it; a default value does not"
    case .shortArray: "the array is shorter than the model expects"
    case .missingSuper:
      "superDecoder() reads an object under the key \"super\"; for a flat object call super.init(from: decoder)"
    case .keyStyle(let fileKey) where subject.property == "_" + fileKey:
      "the object has \(fileKey.jsonQuoted); @Observable, among others, stores a property under an underscore"
    case .keyStyle(let fileKey), .misspelled(let fileKey): "the object has \(fileKey.jsonQuoted)"
    case .acronym(let fileKey, let converted):
      "the key strategy turns \(fileKey.jsonQuoted) into \(converted.jsonQuoted); it knows no acronyms"
    case .convertedAway(let converted):
      "the key is in the file, but the key strategy has turned it into \(converted.jsonQuoted) before CodingKeys sees it"
    case .nested(let parent): "it is one level deeper, under \(parent.jsonQuoted)"
    }
  }

  private var exampleCase: String { subject.expected?.reflection.cases.first.map { "\($0)" } ?? "name" }

  private var range: String {
    func bounds<Integer: FixedWidthInteger>(_: Integer.Type) -> String {
      ", as it runs from \(Integer.min) to \(Integer.max)"
    }
    return (subject.expected?.type as? any FixedWidthInteger.Type).map { bounds($0) } ?? ""
  }

  private func allowedValues(near found: String) -> String? {
    let values = (subject.expected?.reflection.cases ?? []).compactMap { ($0 as? any RawRepresentable)?.rawValue }
    let spelled = values.prefix(12).map { ($0 as? String)?.jsonQuoted ?? "\($0)" }
    let near = values.compactMap { $0 as? String }.first { $0.looseSpelling == found.looseSpelling }
    return "allowed: \(spelled.joined(separator: ", "))\(values.count > 12 ? " and \(values.count - 12) more" : "")"
      + (near.map { "; spelling and case must match \($0.jsonQuoted) exactly" } ?? "")
  }

  private var dateHint: String? {
    let rules = session.settings.overrides.dates ?? DateRule(session.settings.dates).map { [$0] } ?? []
    return rules.isEmpty ? nil : "the date strategy wants " + rules.map(\.meaning).joined(separator: ", or ")
  }

  private var dataHint: String? {
    switch session.settings.data {
    case .base64: "the data strategy wants Base64 with padding, and no -, _ or line breaks"
    case .deferredToData: "the data strategy wants an array of bytes"
    default: nil
    }
  }

  static func value(at node: Node, in document: Document) -> String {
    switch document.kind(of: node) {
    case .string: "the string \(token(at: node, in: document))"
    case .number: "the number \(token(at: node, in: document))"
    case .array:
      document.childCount(of: node) == 0 ? "an empty array" : "an array of \(document.childCount(of: node).grouped)"
    case .object: document.childCount(of: node) == 0 ? "an empty object" : "an object"
    default: token(at: node, in: document)
    }
  }

  static func token(at node: Node, in document: Document) -> String {
    let (text, isWhole) = document.excerpt(of: node, limit: 48)
    let shown = isWhole ? text : text + "…"
    return document.kind(of: node) == .string ? shown.jsonQuoted : shown
  }
}
