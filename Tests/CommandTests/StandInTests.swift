import Testing

/// Models of frameworks that cannot run here. What is expected follows from those frameworks' own sources.
@Suite(.serialized) struct StandInTests {
  private func findings(_ source: String, _ documents: String..., options: [String] = []) throws -> [[String]] {
    let names = documents.indices.map { "\($0).json" }
    let scratch = try Scratch(Dictionary(uniqueKeysWithValues: zip(names + ["M.swift"], documents + [source])))
    return try scratch.check(names + ["--source", "M.swift", "--model", "M"] + options).files.map { file in
      file.findings.filter { !["unreadKey", "unchecked"].contains($0.kind) }.map { "\($0.kind) \($0.pointer)" }
    }
  }

  @Test func realmExcusesOnlyAnAbsentOptional() throws {
    let source = """
      import RealmSwift
      enum Mood: String, PersistableEnum, Codable { case calm }
      final class M: Object, Codable {
        @Persisted(primaryKey: true) var id: ObjectId
        @Persisted var note: String?
        @Persisted var count = 0
        @Persisted var moods: List<Mood>
      }
      """
    let id = #""id": "0123456789abcdef01234567""#
    #expect(
      try findings(
        source, #"{\#(id), "count": 1, "moods": ["calm"]}"#, #"{\#(id), "moods": []}"#,
        #"{\#(id), "count": null, "moods": []}"#, #"{"id": "r1", "count": 1, "moods": []}"#)
        == [[], ["keyNotFound "], ["typeMismatch /count"], ["thrown /id"]])
  }

  @Test func firestoreWrappersDecodeAsUnderJSONDecoder() throws {
    let source = """
      import FirebaseFirestore
      struct Keyed: Codable { @DocumentID var id: String? }
      struct M: Codable {
        @ServerTimestamp var at: Date?
        let place: GeoPoint?
        let keyed: Keyed?
      }
      """
    #expect(
      try findings(
        source, #"{"at": {"seconds": 1, "nanoseconds": 0}, "place": {"latitude": 1, "longitude": 2}}"#, "{}",
        #"{"at": null, "keyed": {"id": "a"}}"#) == [[], ["keyNotFound "], ["thrown /keyed/id"]])
  }

  @Test func aManagedObjectKnowsOnlyWhatItWasGiven() throws {
    let source = """
      import CoreData
      final class M: NSManagedObject, Decodable {
        convenience init(from decoder: any Decoder) throws {
          self.init(context: NSPersistentContainer(name: "Trips").viewContext)
          nights = try Int16(from: decoder)
          if nights == 2 { _ = title }
        }
      }
      extension M {
        @NSManaged var nights: Int16; @NSManaged var title: String?
      }
      """
    #expect(try findings(source, "1", "true", "2") == [[], ["typeMismatch "], ["notRun "]])
  }

  @Test func aSwiftDataModelDecodesByItsOwnInitializer() throws {
    let source = """
      import SwiftData
      import UIKit
      @Model final class M: Decodable {
        @Attribute(.unique) var id: Int
        @Transient var tint = UIColor(white: 0, alpha: 1)
        init(from decoder: any Decoder) throws { id = try Int(from: decoder) }
      }
      """
    #expect(try findings(source, "1", "true") == [[], ["typeMismatch "]])
  }
}
