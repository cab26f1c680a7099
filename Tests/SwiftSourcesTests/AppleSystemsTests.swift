import Support
import Testing

@testable import SwiftSources

struct AppleSystemsTests {
  @Test func aDroppedFrameworkLeavesCoreGraphicsBehind() {
    #expect(SystemNames.imports(replacing: ["UIKit"], on: .macos) == ["Foundation", "CoreGraphics"])
    #expect(SystemNames.imports(replacing: ["Combine"], on: .macos) == ["Foundation", "Combine"])
    #expect(SystemNames.imports(replacing: ["UIKit"], on: .linux) == ["Foundation"])
  }

  /// As in a SwiftUI view. It overflows a thread of 512 KB.
  @Test func deeplyNestedClosuresAreIndexed() throws {
    let view = "let view = " + String(repeating: "stack { ", count: 19) + String(repeating: "}", count: 19)
    let files = (0..<8).map { ("\($0).swift", "struct M\($0): Decodable {}\nenum V\($0) { static \(view) }") }
    #expect(try Project(Dictionary(uniqueKeysWithValues: files)).index().listing.models.count == 8)
  }
}
