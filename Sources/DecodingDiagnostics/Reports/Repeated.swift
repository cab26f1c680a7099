import CodascopeBasics
import JSONDocument

/// A part of a report that stands again in every finding of a cause. It is decoded once, and its storage shared.
struct Repeated<Value: Decodable & Sendable>: Decodable {
  let value: Value
  /// Of its text.
  let digest: Digest

  init(from decoder: any Decoder) throws {
    guard let place = decoder as? NodeDecoder else { throw Complaint("a report is read by this library's decoder") }
    let (document, seen) = (place.session.document, place.session.configuration as? RepeatedValues)
    digest = Digest(document.text[document.range(of: place.site.node)])
    value = try seen?.values[digest] as? Value ?? place.decode(Value.self)
    seen?.values[digest] = value
  }
}

/// The configuration under which they are shared.
final class RepeatedValues {
  fileprivate var values: [Digest: Any] = [:]
}
