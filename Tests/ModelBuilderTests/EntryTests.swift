import Foundation
import ModelBuilder
import Support
import SwiftSources
import Testing

@Suite(.serialized) @MainActor struct EntryTests {
  @Test func standardTypesNeedNoSource() throws {
    let project = try Project([:])
    let models = try project.load("[String: Int]", "[URL?]", from: project.index([]))
    #expect(models.types.map(ObjectIdentifier.init) == [[String: Int].self, [URL?].self].map(ObjectIdentifier.init))
  }

  @Test func reachesNestedPrivateAndGenericTypes() throws {
    let project = try Project([
      "A.swift": """
      enum API { private struct Key: Decodable {}; private struct Visit: Decodable { let id: Int; let key: Key? } }
      struct Page<Item: Decodable>: Decodable { let items: [Item] }
      @MainActor final class Screen: Decodable { let title: String }
      """,
      "B.swift": "struct Item { let view: UIView }\nprivate struct Song: Decodable { let name: String }",
    ])
    let models = try project.load("Visit", "[String: Page<Song>]", "Screen")
    #expect(try models.decode(#"{"id": 1}"#) == "Visit(id: 1, key: nil)")
    #expect(try models.decode(#"{"a": {"items": [{"name": "x"}]}}"#, model: 1).contains(#"Song(name: "x")"#))
    #expect(try models.decode(#"{"title": ""}"#, model: 2) == "Screen")
  }

  @Test func everyListedNameLoads() throws {
    let twin = "private struct Twin: Decodable {}"
    let project = try Project([
      "A.swift": twin + "\nstruct Lamp: Decodable { enum `Type`: Int, Decodable { case oil } }",
      "B/Twin.swift": twin, "C/Twin.swift": twin + "\nstruct MainActor: Decodable {}",
    ])
    let index = try project.index()
    #expect(
      index.listing.models.map(\.name) == ["A.Twin", "Lamp", "Lamp.Type", "B.Twin.Twin", "C.Twin.Twin", "MainActor"])
    for model in index.listing.models { #expect(try project.load(model.name, from: index).types.count == 1) }
  }

  @Test func scriptSetsUpItsDecoderAndRunsNothingElse() throws {
    let script = """
      \u{FEFF}#!/usr/bin/env swift
      struct User: Decodable { let firstName: String; let born: Date }
      let decoder = JSONDecoder()
      decoder.keyDecodingStrategy = .convertFromSnakeCase; decoder.dateDecodingStrategy = .secondsSince1970
      let user = try decoder.decode(User.self, from: Data())
      exit(1)
      @main struct Tool { static func main() {} }
      """
    let project = try Project(["-odd \"name\\\n/main.swift": script.replacingOccurrences(of: "\n", with: "\r\n")])
    let models = try project.load("User", decoder: "decoder")
    #expect(
      try models.decode(#"{"first_name": "A", "born": 0}"#) == #"User(firstName: "A", born: 1970-01-01 00:00:00 +0000)"#
    )
  }

  @Test(arguments: ["API.isolated", "try API.make()", "try! API.make()", "Client.decoder"])
  func evaluatesDecoderExpressions(expression: String) throws {
    let project = try Project([
      "A.swift": """
      import Alamofire
      enum API {
        @MainActor static let isolated = try! make()
        static func make() throws -> JSONDecoder { let decoder = JSONDecoder(); decoder.allowsJSON5 = true; return decoder }
      }
      final class Client { let session: Session; private lazy var decoder: JSONDecoder = try! API.make() }
      """
    ])
    #expect(try project.load("[Int]", decoder: expression).decode("[0x10]") == "[16]")
  }

  @Test func configurationHasTheModelsType() throws {
    let project = try Project([
      "A.swift": """
      struct Price: DecodableWithConfiguration {
        struct Scale { let factor: Int; static let cents = Scale(factor: 100) }
        init(from decoder: any Decoder, configuration: Scale) throws {}
      }
      """
    ])
    let models = try project.load("[Price]", configuration: ".cents")
    let configuration = try #require(models.entry["configuration"] as? () throws -> Any)
    #expect("\(try configuration())" == "Scale(factor: 100)")
  }

  @Test func trapsNameTheUsersLine() throws {
    let project = try Project([
      "A.swift":
        "import UIKit\nclass Other: UIView {}\n\nstruct Spot: Decodable { let place = \"\\(#file):\\(#line)\" }"
    ])
    #expect(project.local(try project.load("Spot").decode("{}")) == #"Spot(place: "A.swift:4")"#)
  }
}
