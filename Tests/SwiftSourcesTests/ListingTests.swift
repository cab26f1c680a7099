import Support
import Testing

@testable import SwiftSources

struct ListingTests {
  @Test func findsEveryWayToBeDecodable() throws {
    let project = try Project([
      "A.swift": """
      struct Plain: Decodable { struct Inner: Codable {} }
      private enum Hidden: String, Codable { case one }
      struct Page<Element: Decodable>: Decodable {}
      struct Late {}
      protocol Resource: Swift.Decodable {}
      struct Adopter: Resource {}
      class Base: Codable {}
      final class Child: Base {}
      typealias Model = Decodable & Sendable
      struct Aliased: Model {}
      struct Tuned: DecodableWithConfiguration {}
      struct Outgoing: Encodable {}
      enum API {}
      """,
      "B.swift": "extension API.Visit.Stop: Decodable {}\nextension Late: Decodable {}\n"
        + "extension API { struct Visit { struct Stop {} } }",
    ])
    let models = try project.index().listing.models
    #expect(
      models.map { project.local("\($0.name) \($0.file):\($0.line)") } == [
        "Plain A.swift:1", "Plain.Inner A.swift:1", "Hidden A.swift:2", "Page A.swift:3", "Late A.swift:4",
        "Adopter A.swift:6", "Base A.swift:7", "Child A.swift:8", "Aliased A.swift:10", "Tuned A.swift:11",
        "API.Visit.Stop B.swift:3",
      ])
    #expect(models.flatMap(\.genericParameters) == ["Element"])
    #expect(models.filter(\.needsConfiguration).map(\.name) == ["Tuned"])
  }

  @Test func readsKeysFromSyntax() throws {
    let project = try Project([
      "A.swift": """
      struct Plain: Decodable { let a, b: Int; let fixed = 1; static var shared = 1; var computed: Int { 1 } }
      class Renamed: Decodable { var id = 1; enum CodingKeys: String, CodingKey { case id = "user_id", `in` } }
      @Observable class Watched: Decodable { var taps = 0 }
      """
    ])
    let index = try project.index()
    let layouts = index.listing.models.map { ModelGraph(index.catalog).layout(of: .declared($0.item, arguments: [])) }
    #expect(layouts.map { $0.fields.keys.sorted() } == [["a", "b"], ["in", "userid"], ["taps"]])
  }

  @Test func offersDecodersThatStandAlone() throws {
    let project = try Project([
      "A.swift": """
      let global = { let decoder = JSONDecoder(); return decoder }()
      extension JSONDecoder { static var api: JSONDecoder { JSONDecoder() } }
      final class Lenient: JSONDecoder {}
      enum Factory {
        static func make(strict: Bool = true) throws -> JSONDecoder { JSONDecoder() }
        static func make(version: Int) -> JSONDecoder { JSONDecoder() }
      }
      class Client {
        let format = ""
        let setUpLater = JSONDecoder()
        var dependent: JSONDecoder { make(format) }
        private var independent: JSONDecoder { Lenient() }
        init() { setUpLater.allowsJSON5 = true }
      }
      """
    ])
    #expect(
      try project.index().listing.decoders.map { "\($0.expression):\($0.line)" } == [
        "global:1", "JSONDecoder.api:2", "Lenient():3", "Factory.make():5", "Client.independent:12",
      ])
  }

  @Test(
    arguments: [
      ("Order", nil, "1 - class Order: Base {"),
      ("Order", "order_id", "2 id let id: Int"),
      ("Order", "created", "8 created class Base: Decodable { var created: Date }"),
      ("Order.Customer", "name", "5 name let name: String"),
      ("Page<Order.Customer>", "items", "9 items struct Page<T: Decodable>: Decodable { let items: [T] }"),
      ("(unknown context at $7f00).Hand", "cents", "14 price price = try container.decode(Int.self, forKey: .cents)"),
      ("Hand", "unused", "12 - enum Keys: CodingKey { case cents, unused }"),
      ("Order", "absent", nil), ("Absent", nil, nil),
    ] as [(String, String?, String?)])
  func findsDeclarations(type: String, key: String?, expected: String?) throws {
    let project = try Project([
      "A.swift": """
      class Order: Base {
        let id: Int
        enum CodingKeys: String, CodingKey { case id = "order_id" }
        struct Customer: Decodable {
          let name: String\r
        }
      }
      class Base: Decodable { var created: Date }
      struct Page<T: Decodable>: Decodable { let items: [T] }
      private struct Hand: Decodable {
        let price: Int
        enum Keys: CodingKey { case cents, unused }
        init(from decoder: any Decoder) throws { let container = try decoder.container(keyedBy: Keys.self)
          price = try container.decode(Int.self, forKey: .cents)
        }
      }
      """
    ])
    let found = try project.index().map.declaration(ofType: type, key: key)
    #expect(found.map { "\($0.line) \($0.property ?? "-") \($0.text)" } == expected)
  }

  @Test func anEnumDoesNotInheritFromItsRawType() throws {
    let source =
      "protocol Stored: Codable {}\nextension String: Stored {}\n"
      + "enum A: String { case a }\nenum B: String, Stored { case b }"
    #expect(try Project(["A.swift": source]).index().listing.models.map(\.name) == ["B"])
  }
}
