import DecodingDiagnostics
import Foundation
import Support
import Testing

private struct Box<Value: Decodable>: Decodable { let value: Value }

private struct Lenient<Value: Decodable>: Decodable {
  enum CodingKeys: CodingKey { case value }

  init(from decoder: any Decoder) throws {
    _ = try? decoder.container(keyedBy: CodingKeys.self).decode(Value.self, forKey: .value)
  }
}

private enum Anything: Decodable {
  case scalar
  case list([Anything])
  case map([String: Anything])

  init(from decoder: any Decoder) throws {
    let container = try decoder.singleValueContainer()
    if let list = try? container.decode([Anything].self) {
      self = .list(list)
    } else if let map = try? container.decode([String: Anything].self) {
      self = .map(map)
    } else {
      if !container.decodeNil(), (try? container.decode(Double.self)) == nil { _ = try container.decode(String.self) }
      self = .scalar
    }
  }
}

@Suite struct WarningTests {
  @Test func aLostValueIsSwallowedButAnAbsentOneIsNot() {
    let json = #"[{"value": {"value": "x"}}, {"value": null}, {}, {"value": {"value": 1}}]"#
    #expect(diagnose([Lenient<Box<Int>>].self, json).findings.brief == ["swallowed /0/value/value"])
  }

  @Test func aDirectInitializerThatIsCaughtLosesTheWholeValue() {
    struct Failable<Value: Decodable>: Decodable {
      let value: Value?

      init(from decoder: any Decoder) { value = try? Value(from: decoder) }
    }
    struct Caption: Decodable { let text: String }
    enum Block: Decodable {
      case box(Box<Int>)
      case caption(Caption)
      case unknown

      init(from decoder: any Decoder) {
        self = (try? Box(from: decoder)).map(Block.box) ?? (try? Caption(from: decoder)).map(Block.caption) ?? .unknown
      }
    }
    #expect(
      diagnose([Failable<Box<Int>>].self, #"[{"other": 1}, {"value": null}, {"value": 1}]"#).warnings.brief == [
        "swallowed /0 value", "swallowed /1/value",
      ])
    #expect(diagnose(Failable<Lenient<Int>>.self, "{}").findings.isEmpty)
    struct Photo: Decodable {
      let box: Box<Int>
      let caption: Caption?

      init(from decoder: any Decoder) throws {
        box = try Box(from: decoder)
        caption = try? Caption(from: decoder)
      }
    }
    #expect(diagnose(Photo.self, #"{"value": 1}"#).findings.isEmpty)
    #expect(diagnose([Block].self, #"[{"value": "1"}, {"text": "a"}]"#).warnings.brief == ["swallowed /0/value"])
  }

  @Test func healthyDataRaisesNothing() {
    struct Circle: Decodable { let radius: Int }
    struct Square: Decodable { let side: Int }
    struct Either: Decodable {
      init(from decoder: any Decoder) throws {
        if (try? Circle(from: decoder)) == nil { _ = try Square(from: decoder) }
      }
    }
    struct Person: Decodable {
      let born: Date
      let expires: Date
      let address2: String?
      let tags: [String]?
      let isRead: Bool?
    }
    #expect(diagnose(Anything.self, #"{"a": [1, "b", null, {"c": []}]}"#).findings.isEmpty)
    #expect(diagnose([Either].self, #"[{"side": 1, "radius": "none"}, {"radius": 1}]"#).warnings.isEmpty)
    let person = #"{"born": -631152000, "expires": 4070908800, "address1": "x", "tag": "y", "isReady": true}"#
    #expect(diagnose(Person.self, person, decoder(dates: .secondsSince1970)).warnings.isEmpty)
  }

  @Test func nearMissesAreFoundAndUnreadKeysCountedOnce() {
    struct User: Decodable {
      let avatarURL: URL?
      let nickname: String?
    }
    let findings = diagnose(
      [User].self, #"[{"avatar_url": "a", "nicknmae": "b", "x": 1}, {"x": 2, "nickname": "c"}]"#,
      decoder(keys: .convertFromSnakeCase)
    ).findings
    #expect(findings.brief == ["nearMissKey /0/avatar_url", "nearMissKey /0/nicknmae", "unreadKey /0/x x"])
    #expect(findings.last?.count == 2)
  }

  @Test func aWrongUnitOrEpochIsImplausible() {
    #expect(diagnose([Date].self, "[1741600800]").warnings.brief == ["implausibleDate /0"])
    #expect(
      diagnose([Date].self, "[1741600800]", decoder(dates: .millisecondsSince1970)).warnings.brief == [
        "implausibleDate /0"
      ])
    #expect(diagnose([Date].self, "[1741600800000, 1741600800]", decoder(dates: .secondsSince1970)).warnings.isEmpty)
  }

  @Test func oneOldTimestampDoesNotExcuseTheRest() {
    let json = "[0, 1741600800000, 1741600900000, 1741601000000]"
    let seconds = decoder(dates: .secondsSince1970)
    #expect(diagnose([Date].self, json, seconds).warnings.map(\.pointer) == ["/1", "/2", "/3"])
    #expect(diagnose([Date].self, json, decoder(dates: .millisecondsSince1970)).warnings.isEmpty)
  }

  @Test(arguments: [
    ("MMM dd YYYY", "Apr 17 2021", true), ("yyyy-MM-DD", "2024-03-15", true), ("yyyy-mm-dd", "2024-03-15", true),
    ("yyyy-MM-dd", "2024-12-30", false), ("dd/MM/yyyy", "03/04/2024", false), ("MM/dd/yyyy", "03/04/2024", false),
  ])
  func aPatternThatGivesAnotherDateThanTheTextIsAMisreading(pattern: String, text: String, isMisread: Bool) {
    let formatter = DateFormatter()
    formatter.locale = Locale(identifier: "en_US_POSIX")
    formatter.timeZone = TimeZone(secondsFromGMT: 0)
    formatter.dateFormat = pattern
    let diagnosis = diagnose([Date].self, "[\"\(text)\"]", decoder(dates: .formatted(formatter)))
    #expect(diagnosis.verdict == .decodes)
    #expect(diagnosis.warnings.map(\.kind) == (isMisread ? [.misreadDate] : []))
  }

  @Test(arguments: [("altitude", false), ("longitude", false), ("lattitude", true), ("Latitude", true)])
  func anotherWordIsNoNearMiss(key: String, isNearMiss: Bool) {
    struct Place: Decodable {
      let id: Int
      let latitude: Double?
    }
    #expect(
      diagnose(Place.self, "{\"id\": 1, \"\(key)\": 2}").warnings.map(\.kind) == (isNearMiss ? [.nearMissKey] : []))
  }

  @Test(arguments: [#""""#, "[]", "{}"]) func anEmptyValueLosesNothing(value: String) {
    struct Lossy: Decodable {
      init(from decoder: any Decoder) { _ = try? decoder.singleValueContainer().decode(Int.self) }
    }
    #expect(diagnose([Lossy].self, #"["x"]"#).warnings.brief == ["swallowed /0"])
    #expect(diagnose([Lossy].self, "[\(value)]").warnings.isEmpty)
  }

  @Test func aModelThatReadsNothingOfADocumentSaysSo() {
    struct Profile: Decodable { let name: String?, age: Int? }
    #expect(diagnose(Profile.self, #"{"error": "expired"}"#).warnings.brief == ["nothingRead"])
    #expect(diagnose(Profile.self, #"{"error": "expired", "age": 1}"#).warnings.isEmpty)
    #expect(diagnose(Profile.self, "{}").warnings.isEmpty)
  }

  @Test func otherMisreads() {
    #expect(diagnose([Float].self, "[16777216, 16777217, 0.1]").warnings.brief == ["precisionLoss /1"])
    #expect(
      diagnose([Date].self, #"["2025-01-01T00:00:00.5Z"]"#, decoder(dates: .iso8601)).findings.brief == [
        SystemFoundation.acceptsFractionalSeconds ? "olderSystems /0" : "dataCorrupted /0"
      ])
    struct Named: Decodable { let aB: Int }
    #expect(
      diagnose(Named.self, #"{"a_b": 1, "aB": 2, "n": 01,}"#, decoder(keys: .convertFromSnakeCase)).warnings.brief
        == ["duplicateKey /aB", "nonStandard /n", "nonStandard"])
    #expect(diagnose([Int].self, "[01]").findings.brief == ["dataCorrupted /0"])
  }

  @Test func hintsNameTheLikelyCause() {
    enum Color: String, Decodable { case red, green }
    enum Plain: Decodable { case on, off }
    struct Snake: Decodable {
      enum CodingKeys: String, CodingKey { case userName = "user_name" }
      let userName: String
    }
    func hint<Value: Decodable>(_ type: Value.Type, _ json: String, _ decoder: DiagnosingDecoder = decoder()) -> String
    {
      diagnose(type, json, decoder).errors.first?.hint ?? ""
    }
    let expectations = [
      (hint(Color.self, #""Red""#), #"allowed: "red", "green"; spelling and case must match "red" exactly"#),
      (hint(Box<Int>.self, #"{"vaule": 1}"#), #"the object has "vaule""#),
      (
        hint(Snake.self, #"{"user_name": "a"}"#, decoder(keys: .convertFromSnakeCase)),
        #"has turned it into "userName""#
      ),
      (hint(Box<Int>.self, #"{"data": {"value": 1}}"#), #"one level deeper, under "data""#),
      (hint(Box<Int>.self, #"{"value": null}"#), "null is a value"), (hint(Int.self, #""41""#), "in quotes"),
      (hint(Bool.self, "1"), "0 and 1"),
      (hint(Box<Int>.self, "[]"), "empty object as []"), (hint(Box<Int>.self, "[{}]"), "probably [Box<Int>]"),
      (hint([Int].self, #"{"results": []}"#), #"under "results""#),
      (hint(Box<Int>.self, #"{"error": "denied"}"#), "error response"),
      (hint(Box<Int>.self, #""{\"value\":1}""#), "holds JSON"), (hint(Int.self, "88.01"), "fraction"),
      (hint(UInt8.self, "256"), "from 0 to 255"),
      (hint(Plain.self, #""on""#), #"{"on": {}}"#), (hint([Color: Int].self, #"{"red": 1}"#), "CodingKeyRepresentable"),
    ]
    for (found, wanted) in expectations { #expect(found.contains(wanted)) }
  }

  @Test func anIntegerThatIsAlsoReadExactlyLosesNothing() {
    struct Both<First: Decodable, Second: Decodable>: Decodable {
      init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        _ = try (container.decode(First.self), container.decode(Second.self))
      }
    }
    let json = "9007199254740993"
    #expect(
      diagnose(Both<Double, Int>.self, json).warnings == [] && diagnose(Both<Int64, Double>.self, json).warnings == [])
    #expect(diagnose(Both<Double, Double>.self, json).warnings.first?.kind == .precisionLoss)
  }

  @Test func anAttemptBeforeOneThatThrowsIsNotSwallowed() {
    struct Replies: Decodable {
      enum CodingKeys: CodingKey { case list }

      init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        if (try? container.decode(String.self, forKey: .list)) == nil {
          _ = try container.decode([Int].self, forKey: .list)
        }
      }
    }
    let diagnosis = diagnose(Replies.self, #"{"list": [null]}"#)
    #expect(diagnosis.errors.brief == ["valueNotFound /list/0"] && diagnosis.warnings == [])
  }
}
