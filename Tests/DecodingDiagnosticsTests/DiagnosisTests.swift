import DecodingDiagnostics
import Foundation
import Testing

/// What a caller can take from a diagnosis.
@Suite struct DiagnosisTests {
  private struct User: Decodable, Equatable {
    let userId: Int
    let name: String
  }

  private final class EnvelopeDecoder: JSONDecoder, @unchecked Sendable {
    private struct Envelope<Value: Decodable>: Decodable { let data: Value }

    override func decode<Value: Decodable>(_ type: Value.Type, from data: Data) throws -> Value {
      try super.decode(Envelope<Value>.self, from: data).data
    }
  }

  private final class PlainSubclass: JSONDecoder, @unchecked Sendable {}

  @Test func theThrownErrorIsTheFirstReadAndNotTheFirstWritten() throws {
    let diagnosis = diagnose(User.self, #"{"name": 1, "userId": "x"}"#)
    #expect(diagnosis.verdict == .fails)
    #expect(diagnosis.errors.map(\.isThrown) == [false, true])
    let thrown = try #require(#expect(throws: DecodingError.self) { try diagnosis.get() })
    #expect("\(thrown)" == diagnosis.errors[1].decodingError.map { "\($0)" })
    guard case .typeMismatch(_, let context) = diagnosis.errors[0].decodingError else {
      throw CancellationError()
    }
    #expect(context.codingPath.map(\.stringValue) == ["name"])
  }

  @Test func aGoodDocumentGivesItsValue() throws {
    let diagnosis = diagnose(User.self, #"{"name": "a", "userId": 1}"#)
    #expect(diagnosis.verdict == .decodes)
    #expect(try diagnosis.get() == User(userId: 1, name: "a"))
  }

  @Test func aFindingKeepsItsIdentityInAnotherLayout() {
    let compact = diagnose([User].self, #"[{"name":1},{"name":2}]"#).findings.map(\.id)
    #expect(Set(compact).count == 4)
    #expect(diagnose([User].self, "[\n{ \"name\": 1 },\n{ \"name\": 2 }\n]").findings.map(\.id) == compact)
  }

  @Test func aSuggestionMakesADecoderThatWorks() throws {
    let data = Data(#"{"user_id": 1, "name": "a"}"#.utf8)
    let suggestion = try #require(DiagnosingDecoder().suggestions(for: User.self, from: data).first)
    #expect(try suggestion.makeDecoder().decode(User.self, from: data) == User(userId: 1, name: "a"))
  }

  @Test func aSubclassDecides() throws {
    let decoder = DiagnosingDecoder(EnvelopeDecoder())
    let bare = #"{"userId": 1, "name": "a"}"#
    let wrapped = #"{"data": \#(bare)}"#
    #expect(try diagnose(User.self, wrapped, decoder).get().name == "a")
    #expect(diagnose(User.self, wrapped, decoder).errors.isEmpty)
    #expect(try decoder.decode(User.self, from: Data(wrapped.utf8)).name == "a")
    #expect(diagnose(User.self, bare, decoder).errors.brief == ["keyNotFound data"])
  }

  @Test func aSubclassThatOnlyHoldsSettingsShowsEveryError() {
    #expect(diagnose(User.self, "{}", DiagnosingDecoder(PlainSubclass())).errors.count == 2)
  }

  @Test func anErrorThatTheModelReplacesShowsTheDamagedPlaces() {
    struct Refusal: Error {}
    struct Guarded: Decodable {
      init(from decoder: any Decoder) throws {
        guard (try? decoder.singleValueContainer().decode([User].self)) != nil else { throw Refusal() }
      }
    }
    let diagnosis = diagnose(Guarded.self, #"[{"userId": 1, "name": 2}, {"userId": "x", "name": "b"}]"#)
    #expect(diagnosis.errors.map(\.kind) == [.thrown])
    #expect(diagnosis.errors.first?.underlyingError is Refusal)
    #expect(diagnosis.warnings.brief == ["swallowed /0/name", "swallowed /1/userId"])
  }
}
