import Support
import Testing

/// What the source shows about a model keeps one error from causing another.
@Suite(.serialized) struct SourceHintTests {
  /// In each, `size` is read only for some values of `mode`, and `name` always.
  static let branches: [String] = [
    #"if mode != "flat" { _ = try c.decode(Int.self, forKey: .size) }"#,
    #"_ = mode == Limits.flat ? 0 : try c.decode(Int.self, forKey: .size)"#,
    #"let isFlat = mode.hasPrefix("fl"); _ = try isFlat || c.decode(Int.self, forKey: .size) > 0"#,
    #"switch mode { case "flat": break; default: _ = try c.decode(Int.self, forKey: .size) }"#,
    #"_ = try (mode == "flat" ? nil : mode).map { _ in try c.decode(Int.self, forKey: .size) }"#,
    #"try Limits.read(c, unless: mode)"#,
    #"let size = Result { try c.decode(Int.self, forKey: .size) }; if mode != "flat" { _ = try size.get() }"#,
    #"func size() throws -> Int { try c.decode(Int.self, forKey: .size) }; if mode != "flat" { _ = try size() }"#,
    #"let int = { (k: CodingKeys) in try c.decode(Int.self, forKey: k) }; if mode != "flat" { _ = try int(.size) }"#,
    #"try { guard mode != "flat" else { return }; _ = try c.decode(Int.self, forKey: .size) }()"#,
    #"for _ in 0..<1 { if mode == "flat" { break }; _ = try c.decode(Int.self, forKey: .size) }"#,
    #"do { _ = try c.decode(Int.self, forKey: .size) } catch { if mode != "flat" { throw error } }"#,
    #"do { _ = try c.decode(Int.self, forKey: .size) } catch is DecodingError where mode == "flat" {}"#,
    #"self.mode = mode; if !isFlat { _ = try c.decode(Int.self, forKey: .size) }"#,
  ]

  private func model(_ body: String, mode: String = "try c.decode(String.self, forKey: .mode)") -> String {
    """
    enum Limits {
      static let flat = "flat"
      static func read(_ c: KeyedDecodingContainer<M.CodingKeys>, unless mode: String) throws {
        if mode != flat { _ = try c.decode(Int.self, forKey: .size) }
      }
    }
    struct Head: Decodable { let id: Int, mode: String }
    struct M: Decodable {
      enum CodingKeys: String, CodingKey { case mode = "m", size, name }
      var mode = "", size = 0, name = ""
      var isFlat: Bool { mode == "flat" }
      init(from decoder: any Decoder) throws {
        let c = try decoder.container(keyedBy: CodingKeys.self)
        let mode = \(mode)
        \(body)
        name = try c.decode(String.self, forKey: .name)
      }
    }
    """
  }

  @Test(arguments: branches) func aReadThatAFailedValueDecidesIsLeftUnchecked(body: String) throws {
    let scratch = try Scratch(["M.swift": model(body), "a.json": #"{"m": null, "size": "x", "name": 1}"#])
    let report = try scratch.check(model: "M")
    #expect(report.brief == ["valueNotFound /m", "typeMismatch /name"])
    #expect(report.files[0].findings.contains { $0.kind == "unchecked" })
    try scratch.write(#"{"m": "deep", "size": "x", "name": 1}"#, to: "a.json")
    #expect(try scratch.check(model: "M").brief == ["typeMismatch /size", "typeMismatch /name"])
  }

  @Test func soIsAllThatFollowsAnEarlyReturnOnAFieldOfAFailedObject() throws {
    let scratch = try Scratch([
      "M.swift": model(#"guard mode != "flat" else { return }"#, mode: "try c.decode(Head.self, forKey: .mode).mode"),
      "a.json": #"{"m": {"id": null, "mode": "flat"}}"#,
    ])
    #expect(try scratch.check(model: "M").brief == ["valueNotFound /m/id"])
  }

  @Test func aCheckThatOnlyThrowsHidesNothing() throws {
    let scratch = try Scratch([
      "M.swift": model("guard mode.count < 99 else { throw CancellationError() }"),
      "a.json": #"{"m": null, "name": 1}"#,
    ])
    #expect(try scratch.check(model: "M").brief == ["valueNotFound /m", "typeMismatch /name"])
  }

  @Test(arguments: [
    #"if mode != "flat", size < 1 { throw Limits.tooSmall(c) }"#,
    #"try Limits.check(size, in: mode, Limits.tooSmall(c))"#,
  ])
  func aCheckOfSeveralValuesIsNotMadeOnAStandIn(check: String) throws {
    let helpers = """

      extension Limits {
        static func tooSmall(_ c: KeyedDecodingContainer<M.CodingKeys>) -> DecodingError {
          .dataCorruptedError(forKey: .size, in: c, debugDescription: "too small")
        }
        static func check(_ size: Int, in mode: String, _ error: DecodingError) throws {
          if mode != flat, size < 1 { throw error }
        }
      }
      """
    let scratch = try Scratch([
      "M.swift": model("size = try c.decode(Int.self, forKey: .size); " + check) + helpers,
      "a.json": #"{"m": null, "size": 0, "name": ""}"#,
    ])
    #expect(try scratch.check(model: "M").brief == ["valueNotFound /m"])
    try scratch.write(#"{"m": "deep", "size": 0, "name": 1}"#, to: "a.json")
    #expect(try scratch.check(model: "M").brief.first == "dataCorrupted /size")
  }

  @Test func oneTurnOfALoopDecidesNothingInTheNext() throws {
    let source = """
      struct M: Decodable {
        enum CodingKeys: CodingKey { case isSized, size }
        init(from decoder: any Decoder) throws {
          var list = try decoder.unkeyedContainer()
          while !list.isAtEnd {
            let c = try list.nestedContainer(keyedBy: CodingKeys.self)
            if try c.decode(Bool.self, forKey: .isSized) { _ = try c.decode(Int.self, forKey: .size) }
          }
        }
      }
      """
    let scratch = try Scratch(["M.swift": source, "a.json": #"[{"isSized": 0}, {"isSized": true, "size": ""}]"#])
    #expect(try scratch.check(model: "M").brief == ["typeMismatch /0/isSized", "typeMismatch /1/size"])
  }

  @Test func whatLeadsToAnotherTypesInitializerDecidesNothingWithinIt() throws {
    let source = """
      extension KeyedDecodingContainer {
        func decodeTag(forKey key: Key) throws -> String { try decode(String.self, forKey: key).lowercased() }
      }
      struct Film: Decodable {
        enum CodingKeys: CodingKey { case title, year }
        init(from decoder: any Decoder) throws {
          let container = try decoder.container(keyedBy: CodingKeys.self)
          _ = try container.decode(String.self, forKey: .title)
          _ = try container.decode(Int.self, forKey: .year)
        }
      }
      struct M: Decodable {
        enum CodingKeys: CodingKey { case tag }
        init(from decoder: any Decoder) throws {
          if try decoder.container(keyedBy: CodingKeys.self).decodeTag(forKey: .tag) == "film" {
            _ = try Film(from: decoder)
          }
        }
      }
      """
    let scratch = try Scratch(["M.swift": source, "a.json": #"{"tag": "film", "title": 1, "year": "x"}"#])
    #expect(try scratch.check(model: "M").brief == ["typeMismatch /title", "typeMismatch /year"])
    try scratch.write(#"{"tag": 1, "title": 1, "year": "x"}"#, to: "a.json")
    #expect(try scratch.check(model: "M").brief == ["typeMismatch /tag"])
  }

  @Test func keysDeclaredOutsideTheTypeAreToldApart() throws {
    let source = """
      enum PageKeys: CodingKey { case rows }
      struct M: Decodable {
        init(from decoder: any Decoder) throws {
          var list = try decoder.container(keyedBy: PageKeys.self).nestedUnkeyedContainer(forKey: .rows)
          while !list.isAtEnd { _ = try list.decode([String: Int].self) }
        }
      }
      """
    let scratch = try Scratch(["M.swift": source, "a.json": #"{"rows": [{"a": ""}, {"a": null}]}"#])
    #expect(try scratch.check(model: "M").brief == ["typeMismatch /rows/0/a", "valueNotFound /rows/1/a"])
  }

  @Test(arguments: [
    #"if mode != "flat" { _ = try c.nestedContainer(keyedBy: Part.Keys.self, forKey: .part).decode(Int.self, forKey: .size) }"#,
    "_ = try c.decode(Part.self, forKey: .part, configuration: mode)",
  ])
  func aSuperclassReadsWhatDecidesAReadBeneathAKey(body: String) throws {
    let source = """
      import Foundation
      struct Part: DecodableWithConfiguration {
        enum Keys: CodingKey { case size }
        init(from decoder: any Decoder, configuration: String) throws {
          if configuration != "flat" { _ = try decoder.container(keyedBy: Keys.self).decode(Int.self, forKey: .size) }
        }
      }
      class Base: Decodable {
        enum CodingKeys: CodingKey { case mode }
        let mode: String
        required init(from d: any Decoder) throws {
          mode = try d.container(keyedBy: CodingKeys.self).decode(String.self, forKey: .mode)
        }
      }
      final class M: Base {
        enum Keys: CodingKey { case part }
        required init(from decoder: any Decoder) throws {
          try super.init(from: decoder)
          let c = try decoder.container(keyedBy: Keys.self)
          \(body)
        }
      }
      """
    let scratch = try Scratch(["M.swift": source, "a.json": #"{"mode": null, "part": {}}"#])
    #expect(try scratch.check(model: "M").brief == ["valueNotFound /mode"])
  }

  @Test(arguments: ["(d.userInfo[Schema.key] as? Schema)", "d.schema", "d.currentSchema()"])
  func stateInUserInfoMayDecideAReadInAnotherType(schema: String) throws {
    let source = """
      import Foundation
      final class Schema: @unchecked Sendable { static let key = CodingUserInfoKey(rawValue: "s")!; var version = 1 }
      func makeDecoder() -> JSONDecoder { let d = JSONDecoder(); d.userInfo[Schema.key] = Schema(); return d }
      extension Decoder {
        var schema: Schema? { userInfo[Schema.key] as? Schema }
        func currentSchema() -> Schema? { schema }
      }
      extension KeyedDecodingContainer { func int(forKey key: Key) throws -> Int { try decode(Int.self, forKey: key) } }
      struct Size: Decodable {
        enum CodingKeys: CodingKey { case width }
        init(from d: any Decoder) throws {
          _ = \(schema)
          _ = try d.container(keyedBy: CodingKeys.self).int(forKey: .width)
        }
      }
      struct Version: Decodable {
        init(from d: any Decoder) throws { \(schema)?.version = try Int(from: d) }
      }
      struct Key: Decodable {
        init(from d: any Decoder) throws {
          let c = try d.singleValueContainer()
          if \(schema)?.version == 1 { _ = try c.decode(Int.self) } else { _ = try c.decode(String.self) }
        }
      }
      struct M: Decodable { let version: Version, key: Key, size: Size }
      """
    let scratch = try Scratch(["M.swift": source, "a.json": #"{"version": null, "key": "a", "size": {}}"#])
    #expect(
      try scratch.check(model: "M", "--decoder", "makeDecoder()").brief == [
        "valueNotFound /version", "keyNotFound /size",
      ])
  }

  @Test(arguments: [
    "nonisolated(unsafe) var known: Set<Int> = []\n" + "func note(_ id: Int) -> Bool { known.insert(id).inserted }\n"
      + "func has(_ id: Int) -> Bool { known.contains(id) }",
    "final class Store { static let shared = Store(); var ids: Set<Int> = [] }\n"
      + "func note(_ id: Int) -> Bool { Store.shared.ids.insert(id).inserted }\n"
      + "func has(_ id: Int) -> Bool { Store.shared.ids.contains(id) }",
  ])
  func stateInGlobalsCausesNoFinding(store: String) throws {
    let model = """
      struct Refusal: Error {}
      struct Part: Decodable {
        enum CodingKeys: CodingKey { case id, parent }
        let id: Int
        init(from decoder: any Decoder) throws {
          let container = try decoder.container(keyedBy: CodingKeys.self)
          id = try container.decode(Int.self, forKey: .id)
          guard note(id) else { throw Refusal() }
          if let parent = try container.decodeIfPresent(Int.self, forKey: .parent) { precondition(has(parent)) }
        }
      }

      """
    let scratch = try Scratch([
      "M.swift": model + store, "good.json": #"[{"id": 1}]"#, "twice.json": #"[{"id": 1}, {"id": 1}]"#,
      "a.json": #"[{"id": "77"}, {"id": 1}, {"id": 2}, {"id": 99, "parent": 77}, {"id": null}]"#,
    ])
    #expect(try scratch.check(model: "[Part]").brief == ["typeMismatch /0/id", "valueNotFound /4/id"])
    #expect(
      try scratch.check(["good.json", "good.json", "twice.json", "--source", "M.swift", "--model", "[Part]"]).brief == [
        "thrown /1"
      ])
  }

  @Test func aModelThatKeepsStateIsSuggestedForWithTrueCounts() throws {
    let model = """
      struct Refusal: Error {}
      struct Ticket {
        static var issued: Set<Int> = []
        init(_ id: Int) throws { guard Self.issued.insert(id).inserted else { throw Refusal() } }
      }
      struct Row: Decodable {
        enum CodingKeys: CodingKey { case rowId }
        init(from decoder: any Decoder) throws {
          _ = try Ticket(decoder.container(keyedBy: CodingKeys.self).decode(Int.self, forKey: .rowId))
        }
      }
      """
    let scratch = try Scratch(["M.swift": model, "a.json": #"[{"row_id": 5}, {"row_id": 6}, {"row_id": 5}]"#])
    let output = try scratch.run("suggest", "a.json", "--source", "M.swift", "--model", "[Row]").output
    #expect(output.hasPrefix("1.  1 error, 0 warnings ") && output.contains("convertFromSnakeCase\n2.  3 errors"))
  }

  @Test func anOverloadIsNeverBlamedForAStandIn() throws {
    let source = """
      import Foundation
      extension KeyedDecodingContainer {
        func decode(_: Decimal.Type, forKey key: Key) throws -> Decimal { Decimal(string: try decode(String.self, forKey: key))! }
      }
      struct M: Decodable { let price: Decimal }
      """
    let report = try Scratch(["M.swift": source, "a.json": #"[{"price": 1}, {"price": 2}, {"price": 3}]"#]).check(
      model: "[M]")
    #expect(report.brief == ["typeMismatch /0/price", "typeMismatch /1/price", "typeMismatch /2/price"])
  }

  /// The first element is searched, and the later ones take a single pass.
  @Test(arguments: 0..<3) func likeElementsHaveLikeFindings(seed: Int) throws {
    let source = """
      enum Mood: String, Decodable { case calm }
      final class Owner: Decodable { let name: String, age: Int }
      struct Line: Decodable { let count: Int, mood: Mood, note: String? }
      struct M: Decodable { let id: Int, owner: Owner, lines: [Line], byName: [String: Line], last: Bool }
      """
    var random = Seeded(seed)
    func object(_ members: [(String, String)]) -> String {
      let kept = members.filter { _ in !random.chance(15) }
      return "{"
        + kept.map { "\"\($0)\": \(random.chance(25) ? random.pick(["null", "[]", "1.5"]) : $1)" }.joined(
          separator: ", ") + "}"
    }
    let lines = (0..<4).map { _ in object([("count", "1"), ("mood", #""calm""#), ("note", #""a""#)]) }
    let owner = object([("name", #""a""#), ("age", "1")])
    let element =
      #"{"id": "x", "owner": \#(owner), "lines": [\#(lines[0]), \#(lines[1]), \#(lines[2])], "byName": {"a": \#(lines[3])}}"#
    let report = try Scratch(["M.swift": source, "a.json": "[\(element), \(element)]"]).check(model: "[M]")
    let errors = report.files[0].findings.filter { $0.severity == "error" }
    let byElement = ["/0", "/1"].map { start in
      errors.filter { $0.pointer.hasPrefix(start) }.map { "\($0.pointer.dropFirst(2)) \($0.kind)" }.sorted()
    }
    #expect(byElement[0] == byElement[1] && byElement[0].count > 2)
  }
}
