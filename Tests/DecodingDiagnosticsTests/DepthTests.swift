import DecodingDiagnostics
import Foundation
import Testing

private final class Link: Decodable {
  let id: Int
  let next: Link?
}

private enum Account {
  @TaskLocal static var name: String?
}

/// Decodes only where it can see the task's account.
private final class OwnedLink: Decodable {
  private enum CodingKeys: CodingKey { case next }
  private struct NoAccount: Error {}

  let next: OwnedLink?

  init(from decoder: any Decoder) throws {
    guard Account.name != nil else { throw NoAccount() }
    next = try decoder.container(keyedBy: CodingKeys.self).decodeIfPresent(OwnedLink.self, forKey: .next)
  }
}

struct DepthTests {
  /// About the most that `JSONDecoder` itself gets through on a small stack.
  private static let depth: Int = 300

  /// As on a background thread of iOS or macOS.
  private func onASmallStack(_ body: @escaping @Sendable () -> Int) async -> Int {
    await withCheckedContinuation { continuation in
      let thread = Thread { continuation.resume(returning: body()) }
      thread.stackSize = 512 << 10
      thread.start()
    }
  }

  private func chain(of id: String, depth: Int = Self.depth) -> Data {
    let opening = String(repeating: "{\"id\": \(id), \"next\": ", count: depth)
    return Data((opening + "null" + String(repeating: "}", count: depth)).utf8)
  }

  @Test(arguments: [40, 41, depth]) func aDocumentThatJSONDecoderGetsThroughFitsASmallStack(depth: Int) async {
    let good = chain(of: "1", depth: depth)
    let bad = chain(of: "true", depth: depth)
    let decoder = DiagnosingDecoder()
    #expect(await onASmallStack { (try? decoder.decode(Link.self, from: good))?.id ?? 0 } == 1)
    #expect(await onASmallStack { decoder.diagnose(Link.self, from: good).value?.id ?? 0 } == 1)
    #expect(await onASmallStack { decoder.diagnose(Link.self, from: bad, recovery: .exhaustive).errors.count } == depth)
    #expect(await onASmallStack { decoder.trace(Link.self, from: good).count } == 1 + depth * 3)
  }

  @Test func aModelSeesItsTaskAtEveryDepth() {
    let data = chain(of: "1", depth: 200)
    Account.$name.withValue("ada") {
      #expect((try? DiagnosingDecoder().decode(OwnedLink.self, from: data))?.next != nil)
      #expect(DiagnosingDecoder().diagnose(OwnedLink.self, from: data).verdict == .decodes)
    }
    #expect(DiagnosingDecoder().diagnose(OwnedLink.self, from: data).verdict == .fails)
  }
}
