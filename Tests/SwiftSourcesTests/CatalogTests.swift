import CodascopeBasics
import Support
import Testing

@testable import SwiftSources

struct CatalogTests {
  private func memberNames(of model: String, in files: [String: String]) throws -> [String] {
    let catalog = try Project(files).index().catalog
    let type = try #require(TypeNames(catalog).types(endingIn: model.pieces(separatedBy: ".")).first)
    return catalog.members(of: .declared(type)).map { catalog[$0].name }.sorted()
  }

  @Test func aSliceParsesOnlyTheFilesThatItsNamesLeadTo() throws {
    let project = try Project([
      "Order.swift": "struct Order: Decodable { let customer: Customer }\nprivate enum Constants {}",
      "Customer.swift": "struct Customer { let name: String; var tag: Int { Constants.tag } }",
      "Customer+Coding.swift": "extension Customer: Decodable {}",
      "Screen.swift": "final class Screen { var order: Order? }\nprivate enum Constants {}",
      "Screen+Layout.swift": "extension Screen { func layOut(for customer: Customer) {} }",
    ])
    let index = try project.index()
    _ = try Slice(ModelRequest(models: ["Order"]), in: index)
    let parsed = index.catalog.files.filter { $0.role != .builtIn && $0.hasOutline }.map(\.path.lastPathPart)
    #expect(parsed == ["Customer+Coding.swift", "Customer.swift", "Order.swift"])
  }

  @Test func extensionsAreFoundThroughAliasesInAnyOrder() throws {
    let files = [
      "A.swift": "extension Short { func viaAlias() {} }",
      "B.swift": "typealias Short = Longer\ntypealias Longer = Outer.Inner",
      "C.swift": "extension Outer { struct Inner {} }\nextension Outer.Inner { func direct() {} }",
      "D.swift": "enum Outer {}",
    ]
    #expect(try memberNames(of: "Outer.Inner", in: files) == ["direct", "viaAlias"])
  }

  @Test(arguments: [
    "extension Short { func found() {} }\ntypealias Short = API.V1.User",
    "extension Server.V1.User { func found() {} }\ntypealias Server = API",
    "extension API.V1.User { func found() {} }\nenum Other { typealias API = Other.API.V1 }",
  ])
  func anyPartOfAnExtendedNameMayBeAnAlias(source: String) throws {
    let declarations = "enum API {}\nextension API { enum V1 {} }\nextension API.V1 { struct User {} }"
    #expect(try memberNames(of: "API.V1.User", in: ["A.swift": source, "Z.swift": declarations]) == ["found"])
  }

  @Test func aTypeMayHoldOneOfItsOwnName() throws {
    let files = [
      "A.swift": """
      extension Page.Page.Item { func deep() {} }
      extension Page.Page { struct Item {} }
      extension Page { struct Page {}; typealias Item = Page.Item }
      enum Page {}
      """
    ]
    #expect(try memberNames(of: "Page.Page.Item", in: files) == ["deep"])
  }

  @Test func aWriterIsFoundThroughASubclassOfASubclass() throws {
    let project = try Project([
      "Base.swift": "class Base { static var mode = 0 }\nclass Middle: Base {}",
      "Leaf.swift": "final class Leaf: Middle {}",
      "Launch.swift": "func launch() { Leaf.mode = 1 }",
      "Other.swift": "enum Other { static var mode = 0; static func reset() { mode = 2 } }",
    ])
    let catalog = try project.index().catalog
    let mode = try #require(catalog.types(named: "Base").flatMap(catalog.children(of:)).first)
    #expect(GlobalWriters(in: catalog).writers(of: mode)[""]?.map(catalog.qualifiedName(of:)) == ["launch()"])
  }
}
