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
      "A.swift":
        "enum API { static let decoder = JSONDecoder() }\nclass Client { let decoder = JSONDecoder(); init() { decoder.allowsJSON5 = true } }"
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
}
