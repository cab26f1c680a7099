import DecodingDiagnostics
import Foundation
import Support
import Testing

private enum Keys: CodingKey { case type, value, shape, radius, side, count, items, name, age, low, high }

private struct Parcel: Codable, Equatable {
  enum Size: String, Codable { case small, large }

  struct Address: Codable, Equatable {
    let town: String
    let code: Int?
  }

  let id: Int
  let size: Size
  let type: String
  let weight: Double
  let isFragile: Bool
  let sender: Address
  let stops: [Address]
  let labels: [String: Int]
}

@Suite struct RecoveryTests {
  /// Parcels in which each value is spoilt by chance, and the errors that this plants.
  private static func parcels(seed: Int) -> (json: String, planted: [String]) {
    var random = Seeded(seed)
    var planted = [String]()
    func object(_ pointer: String, _ members: [(String, (String) -> String)]) -> String {
      let spelled = members.compactMap { key, make -> String? in
        switch key == "code" ? 99 : random.number(0...29) {
        case 0: planted.append("keyNotFound \(pointer) \(key)")
        case 1: return spoil("valueNotFound", unless: key == "isFragile", "null")
        case 2: return spoil("typeMismatch", unless: false, ["sender", "stops", "labels"].contains(key) ? "7" : "[]")
        default: return "\"\(key)\":\(make("\(pointer)/\(key)"))"
        }
        return nil
        func spoil(_ kind: String, unless isBool: Bool, _ value: String) -> String {
          planted.append("\(isBool ? "typeMismatch" : kind) \(pointer)/\(key)")
          return "\"\(key)\":\(value)"
        }
      }
      return "{\(spelled.joined(separator: ","))}"
    }
    func address(_ pointer: String) -> String {
      object(pointer, [("town", { _ in "\"Elm\"" }), ("code", { _ in "null" })])
    }
    let parcels = (0..<[1, 3, 60][seed % 3]).map { index in
      object(
        "/\(index)",
        [
          ("id", { _ in "1" }), ("size", { _ in "\"small\"" }), ("type", { _ in "\"box\"" }),
          ("weight", { _ in "2.5" }), ("isFragile", { _ in "true" }),
          ("sender", address), ("stops", { "[\(address($0 + "/0")),\(address($0 + "/1"))]" }),
          ("labels", { _ in "{\"x\":1}" }),
        ])
    }
    return ("[" + parcels.joined(separator: ",") + "]", planted)
  }

  @Test(arguments: 0..<40) func findsExactlyThePlantedErrors(seed: Int) {
    let (json, planted) = Self.parcels(seed: seed)
    let diagnosis = diagnose([Parcel].self, json)
    #expect(diagnosis.errors.brief.sorted() == planted.sorted())
    #expect(diagnosis.warnings.isEmpty)
    #expect(diagnosis.value == (try? JSONDecoder().decode([Parcel].self, from: Data(json.utf8))))
    let safe = DiagnosingDecoder().diagnose([Parcel].self, from: Data(json.utf8)).errors.brief
    #expect(Set(safe).isSubset(of: planted) && safe.isEmpty == planted.isEmpty)
  }

  @Test func theDefaultGivesAModelOnlyRealValues() {
    struct Swatch: Decodable {
      init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: Keys.self)
        #expect(try container.decode(String.self, forKey: .name) == "real")
        _ = try container.decode(Int.self, forKey: .age)
      }
    }
    let json = #"{"1": [{"name": "real", "age": "x"}, {"name": "real"}], "2": [7], "x": []}"#
    #expect(
      DiagnosingDecoder().diagnose([Int: [Swatch]].self, from: Data(json.utf8)).errors.brief
        == ["typeMismatch /1/0/age", "keyNotFound /1/1 age", "typeMismatch /2/0", "typeMismatch /x"])
  }

  @Test func anErrorInADefaultBranchSaysWhatItFollows() {
    struct Figure: Decodable {
      var radius: Double?
      var side: Double?
      let shape: String

      init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: Keys.self)
        shape = try container.decode(String.self, forKey: .shape)
        if shape == "circle" {
          radius = try container.decode(Double.self, forKey: .radius)
        } else {
          side = try container.decode(Double.self, forKey: .side)
        }
      }
    }
    enum Setting: Decodable {
      case text(String)
      case number(Int)

      init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: Keys.self)
        let isText = try container.decode(String.self, forKey: .type) == "text"
        self =
          isText
          ? .text(try container.decode(String.self, forKey: .value))
          : .number(try container.decode(Int.self, forKey: .value))
      }
    }
    #expect(diagnose(Figure.self, #"{"radius": 2}"#).errors.certain.brief == ["keyNotFound shape"])
    #expect(diagnose([Setting].self, #"[{"type": 1, "value": "a"}]"#).errors.map(\.follows) == [nil, "/0/type"])
  }

  @Test func aBranchOnANumberOrUnderDynamicKeysIsNotGuessedAt() {
    struct Envelope: Decodable {
      var name: String = ""

      init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: Keys.self)
        if try container.decode(Int.self, forKey: .count) == 200 {
          _ = try container.decode([Int].self, forKey: .items)
        } else {
          name = try container.decode(String.self, forKey: .name)
        }
      }
    }
    struct AnyKey: CodingKey {
      let stringValue: String
      var intValue: Int? { nil }

      init(stringValue: String) { self.stringValue = stringValue }
      init?(intValue: Int) { nil }
    }
    struct Bill: Decodable {
      var paidAt: Double?

      init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: AnyKey.self)
        guard try container.decode(String.self, forKey: AnyKey(stringValue: "state")) != "pending" else { return }
        paidAt = try container.decode(Double.self, forKey: AnyKey(stringValue: "paid_at"))
      }
    }
    #expect(
      diagnose(Envelope.self, #"{"count": "200", "items": []}"#).findings.brief == ["unchecked", "typeMismatch /count"])
    #expect(diagnose(Bill.self, #"{"state": 1}"#).errors.certain.brief == ["typeMismatch /state"])
  }

  @Test(arguments: [(#"{"count": "204"}"#, "typeMismatch /8/count"), (#"{"Count": 204}"#, "keyNotFound /8 count")])
  func theValueThatTheDocumentMeansIsTried(last: String, error: String) {
    struct Reply: Decodable {
      let count: Int
      let items: [Int]

      init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: Keys.self)
        count = try container.decode(Int.self, forKey: .count)
        items = count == 204 ? [] : try container.decode([Int].self, forKey: .items)
      }
    }
    // So many harmless ones before it leave the last with a single stand-in.
    let json = "[" + String(repeating: #"{"count": "1", "items": []},"#, count: 8) + last + "]"
    #expect(diagnose([Reply].self, json).errors.brief.dropFirst(8) == [error])
  }

  @Test func stateInUserInfoCausesNoKnockOnError() {
    final class Registry: @unchecked Sendable {
      static let key: CodingUserInfoKey = CodingUserInfoKey(rawValue: "registry")!
      var known: Set<Int> = []
    }
    struct Author: Decodable {
      init(from decoder: any Decoder) throws {
        guard try (decoder.userInfo[Registry.key] as? Registry)?.known.insert(Int(from: decoder)).inserted == true
        else { throw CancellationError() }
      }
    }
    struct Book: Decodable {
      init(from decoder: any Decoder) throws {
        guard try (decoder.userInfo[Registry.key] as? Registry)?.known.contains(Int(from: decoder)) == true else {
          throw CancellationError()
        }
      }
    }
    struct Shelf: Decodable {
      let authors: [Author]
      let books: [Book]
    }
    func errors(_ json: String) -> [String] {
      let real = JSONDecoder()
      real.userInfo[Registry.key] = Registry()
      return diagnose(Shelf.self, json, DiagnosingDecoder(real)).errors.brief
    }
    #expect(errors(#"{"authors": ["2"], "books": [2]}"#) == ["typeMismatch /authors/0"])
    #expect(errors(#"{"authors": [2], "books": [3]}"#) == ["thrown /books/0"])
  }

  @Test func oneValueReadAsTwoTypesShowsTheFaultsOfBoth() {
    struct Low: Decodable { let low: Int }
    struct High: Decodable { let high: Int }
    struct Both: Decodable {
      init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: Keys.self)
        _ = try (container.decode([Low].self, forKey: .value), container.decode([High].self, forKey: .value))
      }
    }
    #expect(
      diagnose(Both.self, #"{"value": [{"low": "", "high": ""}]}"#).errors.brief == [
        "typeMismatch /value/0/low", "typeMismatch /value/0/high",
      ])
    #expect(diagnose(Both.self, #"{"value": 1}"#).errors.brief == ["typeMismatch /value"])
  }

  @Test func aFailedFallbackPointsBackAtTheFirstAttempt() {
    struct Inner: Decodable { let count: Int }
    struct OneOrMany: Decodable {
      init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        if (try? container.decode([Inner].self)) == nil { _ = try container.decode(Inner.self) }
      }
    }
    #expect(diagnose(OneOrMany.self, #"[{"count": "1"}]"#).findings.brief == ["typeMismatch", "swallowed /0/count"])
  }

  @Test func aLoneValueGetsPastCommonChecks() {
    struct Course: Decodable {
      let value: Date
      let count: Int
      let name: String

      init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: Keys.self)
        guard let date = try? Date(container.decode(String.self, forKey: .value), strategy: .iso8601) else {
          throw DecodingError.dataCorruptedError(forKey: .value, in: container, debugDescription: "No date")
        }
        value = date
        count = try container.decode(Int.self, forKey: .count)
        guard (5...40).contains(count) else { throw CancellationError() }
        name = try container.decode(String.self, forKey: .name)
      }
    }
    #expect(
      diagnose(Course.self, #"{"value": "soon", "count": "9"}"#).errors.brief == [
        "keyNotFound name", "dataCorrupted /value", "typeMismatch /count",
      ])
  }

  @Test func whatFollowsATagAtTheHeadOfATupleIsNotCertain() {
    struct Message: Decodable {
      init(from decoder: any Decoder) throws {
        var parts = try decoder.unkeyedContainer()
        if try parts.decode(String.self) == "trade" {
          _ = try parts.decode(Double.self)
        } else {
          _ = try parts.decode([Int].self)
        }
      }
    }
    #expect(diagnose(Message.self, "[null, 1.5]").errors.certain.brief == ["valueNotFound /0"])
  }

  @Test func aCheckAgainstAStandInIsNoError() {
    struct Page: Decodable {
      init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: Keys.self)
        guard try container.decode([Int].self, forKey: .items).count == container.decode(Int.self, forKey: .count)
        else {
          throw DecodingError.dataCorruptedError(forKey: .count, in: container, debugDescription: "Wrong count")
        }
      }
    }
    let json =
      #"[{"items": [1], "count": 1}, {"items": [1, "2", 3], "count": 3}, {"items": [], "count": 0}, {"items": [], "count": 5}]"#
    #expect(diagnose([Page].self, json).errors.brief == ["typeMismatch /1/items/1", "dataCorrupted /3/count"])
  }

  @Test func aCheckOfOneValueIsFoundBehindAnError() {
    struct Member: Decodable {
      let name: String
      let age: Int

      init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: Keys.self)
        name = try container.decode(String.self, forKey: .name)
        age = try container.decode(Int.self, forKey: .age)
        guard age >= 0 else {
          throw DecodingError.dataCorruptedError(forKey: .age, in: container, debugDescription: "Negative")
        }
      }
    }
    #expect(
      diagnose(Member.self, #"{"name": 1, "age": -4}"#).errors.brief == ["typeMismatch /name", "dataCorrupted /age"])
  }

  @Test func aHandWrittenLoopIsNotRunAgainForEachBadElement() {
    struct Sum: Decodable {
      nonisolated(unsafe) static var turns: Int = 0

      init(from decoder: any Decoder) throws {
        var container = try decoder.unkeyedContainer()
        while !container.isAtEnd {
          Self.turns = Self.turns + 1
          _ = try container.decode(Int.self)
        }
      }
    }
    #expect(diagnose(Sum.self, "[" + String(repeating: "1,\"x\",", count: 1_000) + "1]").errors.count == 1_000)
    #expect(Sum.turns < 10 * 2_001)
  }

  @Test func aDeepChainOfFailuresDecodesEachLevelAFewTimes() {
    final class Chain: Decodable {
      nonisolated(unsafe) static var runs: Int = 0

      init(from decoder: any Decoder) throws {
        Self.runs += 1
        let container = try decoder.container(keyedBy: Keys.self)
        _ = try container.decodeIfPresent(Chain.self, forKey: .value)
        _ = try container.decode(Int.self, forKey: .count)
      }
    }
    let json = String(repeating: #"{"count": "x", "value": "#, count: 60) + "null" + String(repeating: "}", count: 60)
    #expect(diagnose(Chain.self, json).errors.count == 60)
    #expect(Chain.runs < 60 * 12)
  }

  @Test func anEndlessLoopIsAHangAndTheRestIsJudged() {
    struct Numbers: Decodable {
      init(from decoder: any Decoder) throws {
        var container = try decoder.unkeyedContainer()
        while !container.isAtEnd { _ = try? container.decode(Int.self) }
      }
    }
    let diagnosis = diagnose([Numbers].self, #"[[1, "x", 2], 3]"#)
    #expect(diagnosis.findings.brief == ["hang /0/1", "typeMismatch /1"])
    #expect(diagnosis.value == nil)
  }

  @Test func aConfigurationReachesTheModel() throws {
    struct Scaled: DecodableWithConfiguration {
      let sum: Int

      init(from decoder: any Decoder, configuration: Int) throws {
        let container = try decoder.container(keyedBy: Keys.self)
        sum = try (container.decode(Int.self, forKey: .low) + container.decode(Int.self, forKey: .high)) * configuration
      }
    }
    #expect(try decoder().decode(Scaled.self, from: Data(#"{"low": 1, "high": 2}"#.utf8), configuration: 10).sum == 30)
    let broken = decoder().diagnose(
      [Scaled].self, from: Data(#"[{"low": "1"}, {"high": 2}]"#.utf8), configuration: 10, recovery: .exhaustive)
    #expect(broken.errors.brief == ["keyNotFound /0 high", "typeMismatch /0/low", "keyNotFound /1 low"])
  }

  @Test func aFindingHasBothPathsAndAPlace() throws {
    struct Post: Decodable { let postedAt: [String: [Int]] }
    let finding = try #require(
      diagnose(Post.self, "{\n  \"posted_at\": {\"a_b/é\": [1, true]}}", decoder(keys: .convertFromSnakeCase)).errors
        .first)
    #expect([finding.pointer, finding.codingPath] == ["/posted_at/a_b~1é/1", "postedAt.a_b/é[1]"])
    #expect(finding.line == 2 && finding.column == 30)
  }
}
