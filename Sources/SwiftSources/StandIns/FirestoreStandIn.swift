/// Firestore's Codable types as they behave under `JSONDecoder`.
///
/// `@DocumentID` throws under any decoder but Firestore's own. No wrapper excuses an absent key.
enum FirestoreStandIn {
  static let text: String = """
    import Foundation

    enum FirestoreDecodingError: Error { case decodingIsNotSupported(String) }
    struct Timestamp: Codable, Hashable {
      let seconds: Int64
      let nanoseconds: Int32
      init(seconds: Int64, nanoseconds: Int32) {
        self.seconds = seconds
        self.nanoseconds = nanoseconds
      }
      init(date: Date = Date()) { self.init(seconds: Int64(date.timeIntervalSince1970), nanoseconds: 0) }
      func dateValue() -> Date { Date(timeIntervalSince1970: Double(seconds) + Double(nanoseconds) / 1e9) }
    }
    struct GeoPoint: Codable, Hashable {
      let latitude: Double
      let longitude: Double
    }
    \(wrapper("DocumentID", decoding: #"throw FirestoreDecodingError.decodingIsNotSupported("@DocumentID needs Firestore.Decoder")"#))
    \(wrapper("ExplicitNull", decoding: "wrappedValue = try Value?(from: decoder)"))
    \(wrapper("ServerTimestamp", decoding: "wrappedValue = try Timestamp?(from: decoder).flatMap { $0 as? Value ?? $0.dateValue() as? Value }"))
    """

  private static func wrapper(_ name: String, decoding: String) -> String {
    """
    @propertyWrapper struct \(name)<Value: Codable>: Codable {
      var wrappedValue: Value?
      init(wrappedValue: Value?) { self.wrappedValue = wrappedValue }
      init(from decoder: any Decoder) throws { \(decoding) }
    }
    extension \(name): Equatable where Value: Equatable {}
    extension \(name): Hashable where Value: Hashable {}
    """
  }
}
