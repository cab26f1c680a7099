import ModelBuilder
import Support
import Testing

@Suite(.serialized) struct FailureTests {
  @Test(arguments: [
    ("Ordre", "there is no type named 'Ordre' in the sources; did you mean 'Order'?"),
    ("[Draft]", "Draft (A.swift:4) is not Decodable"),
    ("Page", "Page is generic: give its arguments, as in 'Page<T>'"),
    ("Line", "'Line' could be any of these; name one in full:\n  Order.Line  A.swift:1\n  Bill.Line  A.swift:2"),
    ("Order.self); exit(0", "'Order.self); exit(0' is not a Swift type"),
    ("(Int, Int)", "'(Int, Int)' is not a Decodable type"),
    ("Box<Draft>", "'Box<Draft>' is not a Decodable type"),
  ])
  func explainsBadModels(model: String, message: String) throws {
    let project = try Project([
      "A.swift": """
      struct Order: Decodable { struct Line: Decodable {} }
      struct Bill { struct Line: Decodable {} }
      struct Page<T>: Decodable {}
      struct Draft {}
      struct Box<T> {}
      extension Box: Decodable where T: Decodable {}
      """
    ])
    #expect(project.failure { try project.build(model) } == message)
  }

  @Test(arguments: [
    ("JSONDecoder() }; func f() {", "this is not one Swift expression"),
    ("API.decodre", "type 'API' has no member 'decodre'; did you mean 'API.decoder'?"),
    (
      "Client.decoder",
      "decoder (A.swift:2) depends on an instance; make one in the expression, or write the decoder in a --replace file"
    ),
  ])
  func explainsBadDecoders(expression: String, message: String) throws {
    let project = try Project([
      "A.swift": "enum API { static let decoder = JSONDecoder() }\nclass Client { let decoder = JSONDecoder() }"
    ])
    #expect(project.failure { try project.build(decoder: expression) } == "--decoder \(expression): \(message)")
  }

  @Test func showsCompilerErrorsAtTheUsersLine() throws {
    let project = try Project(["A.swift": "// A model.\nstruct A: Decodable {\n  var id: Int = \"one\"\n}"])
    #expect(
      project.failure { try project.build("A") } == """
        A.swift:3:17: error: cannot convert value of type 'String' to specified type 'Int'
          3 |   var id: Int = "one"
            |                 ^
        """)
  }

  @Test func aSlipGetsNoReplacement() throws {
    let project = try Project(["A.swift": "struct A: Decodable { let id: Strng }"])
    let message = project.failure { try project.build("A") }
    #expect(message.contains("did you mean 'String'?") && !message.contains("--replace"))
  }

  @Test func halfWrittenFileIsNotSliced() throws {
    let project = try Project(["A.swift": "struct A: Decodable {\n  let id: Int\n  let na"])
    #expect(project.failure { try project.build("A") }.hasPrefix("A.swift:3:9: error: expected '}' to end struct"))
  }

  @Test func missingTypeComesWithAReplacementThatWorks() throws {
    let project = try Project([
      "App/A.swift":
        "import Money\nstruct Order: Decodable { let line: Line }\nstruct Line: Decodable { let price: Price }"
    ])
    let starter = """
      import Foundation

      struct Price: Codable, Hashable {
        init(from decoder: any Decoder) throws {}  // Accepts any value.
      }
      """
    #expect(
      project.failure { try project.build("Order") } == """
        App/A.swift:3:37: error: cannot find type 'Price' in scope
          3 | struct Line: Decodable { let price: Price }
            |                                     ^
          needed through Order → Order.line → Line → Line.price

        Not available here: Money.
        A package is used once the project has checked it out (swift package resolve).
        To do without what is missing, pass --replace a file that starts from this:

        \(starter)
        """)
    try project.write(starter, to: "Fix.swift")
    let models = try project.load("Line", from: project.index(["App"], replacing: ["Fix.swift"]))
    #expect(try models.decode(#"{"price": 1}"#) == "Line(price: Price())")
  }

  @Test func blamesTheHelperRatherThanItsAbsence() throws {
    let project = try Project([
      "A.swift": """
      struct A: Decodable { let text: String; init(from decoder: any Decoder) throws { text = clean("") } }
      func clean(_ text: String) -> String { Soup.clean(text) }
      """
    ])
    let message = project.failure { try project.build("A") }
    #expect(message.hasPrefix("A.swift:2:40: error: cannot find 'Soup' in scope"))
    #expect(message.contains("needed through A → A.init(from:) → clean(_:)"))
    #expect(message.contains("\nfunc clean(_ text: String) -> String {\n"))
  }

  @Test(arguments: [
    ("@Coded struct A: Decodable { let id: Int }", "unknown attribute 'Coded'"),
    ("struct A: Decodable { @Lossy var id: Int }", "unknown attribute 'Lossy'"),
    ("struct A: Resource {}", "note: A: Resource (A.swift:1) is left out: Resource is not in the sources"),
    (
      "struct A: Decodable { let id: Int }\n"
        + "extension KeyedDecodingContainer { func decode(_: Int.Type, forKey: Key) -> Int { Lossy.int() } }",
      "cannot find 'Lossy' in scope"
    ),
    ("private extension Absent { struct A: Decodable {} }", "--model A: cannot find 'Absent' in scope"),
    ("import Money\nstruct A: Decodable { let price: Money.Price }", "enum Money {\n  struct Price: Codable"),
    ("import Text\nstruct A: Decodable { var name = \"\".slug() }", "extension String {\n  // Declare slug here."),
    (
      "import SwiftUI\n#if canImport(UIKit)\ntypealias Tint = UIColor\n#endif\nstruct A: Decodable { let tint: Tint }",
      "#if was resolved for ios; --platform"
    ),
  ])
  func refusesToDecodeDifferently(source: String, cause: String) throws {
    let project = try Project(["A.swift": source])
    #expect(project.failure { try project.build("A") }.contains(cause))
  }
}
