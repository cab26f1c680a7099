import Foundation
import Platform
import Support
import SwiftSources
import Testing

struct LayoutTests {
  private static let package: [String: String] = [
    "Package.swift": """
    let package = Package(name: "Shop", targets: [
      .target(name: "Shop", dependencies: [.target(name: "Core")], path: "Code", exclude: ["Old"]),
      .target(name: "Core"), .target(name: "Tool"), .testTarget(name: "Checks"),
    ])
    fatalError("never run")
    """,
    "Code/Basket.swift": "import Core\nstruct Basket: Decodable {}",
    "Code/Models/Order.swift": "struct Order: Resource {}\nimport Core",
    "Code/Old/Order.swift": "struct Stale: Decodable {}",
    "Sources/Core/Resource.swift": "public protocol Resource: Decodable {}\nstruct Basket: Decodable {}",
    "Sources/Tool/main.swift": "struct Flags: Decodable {}",
    "Tests/Checks/Mock.swift": "struct Mock: Decodable {}",
    ".build/Generated.swift": "struct Generated: Decodable {}",
  ]

  @Test func packageLeavesOutTestsAndBuildOutput() throws {
    let index = try Project(Self.package).index()
    #expect(index.listing.models.map(\.name) == ["Shop.Basket", "Order", "Core.Basket", "Flags"])
    #expect(index.notes == [])
  }

  @Test func pathInsideTargetBringsItsModule() throws {
    let project = try Project(Self.package)
    let index = try project.index(["Code/Models"])
    #expect(index.listing.models.map(\.name) == ["Order", "Basket"])
    #expect(
      index.notes.map(project.local) == [
        "Code/Models is part of the package target Shop, whose other files are used too"
      ])
    #expect(
      index.watchedPaths.map(project.local) == [
        "Code", "Code/Basket.swift", "Code/Models", "Code/Models/Order.swift", "Package.swift", "Sources/Core",
        "Sources/Core/Resource.swift",
      ])
  }

  @Test func xcodeProjectIsOneModuleForIOS() throws {
    let project = try Project([
      "App.xcodeproj/project.pbxproj": "",
      "App/Phone.swift": "#if os(iOS)\nstruct Phone: Decodable {}\n#else\nstruct Desk: Decodable {}\n#endif",
      "App/User.swift": "struct User: Decodable {}",
      "AppTests/Mock.swift": "struct Mock: Decodable {}",
      "Pods/Other/Other.swift": "struct Other: Decodable {}",
    ])
    #expect(try project.index(["App/User.swift"]).listing.models.map(\.name) == ["User", "Phone"])
    #expect(try project.index(["App.xcodeproj"], platform: .macos).listing.models.map(\.name) == ["Desk", "User"])
  }

  @Test func userInterfaceImportMeansIOS() throws {
    let project = try Project(["A.swift": "#if canImport(UIKit)\nstruct Phone: Decodable {}\n#endif"])
    #expect(try project.index().listing.models == [])
    try project.write("import SwiftUI", to: "View.swift")
    #expect(try project.index().listing.models.map(\.name) == ["Phone"])
  }

  @Test func cachedOutlinesFollowEditsAndSurviveDamage() throws {
    let project = try Project(["A.swift": "struct One: Decodable { let a: Int }"])
    #expect(try project.index().listing.models == project.index().listing.models)
    try project.write("struct Two: Decodable { let b: Int }", to: "A.swift")
    #expect(try project.index().listing.models.map(\.name) == ["Two"])
    for name in Files.names(in: project.cachePath) where !name.contains("digest") {
      try project.write("\u{7F}damaged", to: ".cache/" + name)
    }
    #expect(try project.index().listing.models.map(\.name) == ["Two"])
  }

  @Test func linkLoopsEnd() throws {
    let project = try Project(["Deep/A.swift": "struct One: Decodable {}"])
    try FileManager.default.createSymbolicLink(atPath: project.folder + "/Deep/Up", withDestinationPath: "..")
    #expect(try project.index().listing.models.map(\.name) == ["One"])
  }

  @Test func badPathsGetOneLine() throws {
    let project = try Project(["Empty/notes.txt": ""])
    #expect(
      project.failure { try project.index(["Gone.swift"]) } == "cannot read Gone.swift: no such file or directory")
    #expect(project.failure { try project.index(["Empty"]) } == "there are no Swift files in Empty")
  }
}
