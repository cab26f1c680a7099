import DecodingDiagnostics
import Foundation
import Testing

private final class Link: Decodable {
  let id: Int
  let next: Link?
}

struct DepthTests {
  /// As on a background thread of iOS or macOS.
  private func onASmallStack(_ body: @escaping @Sendable () -> Int) async -> Int {
    await withCheckedContinuation { continuation in
      let thread = Thread { continuation.resume(returning: body()) }
      thread.stackSize = 512 << 10
      thread.start()
    }
  }

  private func chain(of id: String) -> Data {
    Data(
      (String(repeating: "{\"id\": \(id), \"next\": ", count: 512) + "null" + String(repeating: "}", count: 512)).utf8)
  }

  @Test func theDeepestDocumentFitsASmallStack() async {
    let (good, bad, decoder) = (chain(of: "1"), chain(of: "true"), DiagnosingDecoder())
    #expect(await onASmallStack { decoder.diagnose(Link.self, from: good).value?.id ?? 0 } == 1)
    #expect(await onASmallStack { decoder.diagnose(Link.self, from: bad, recovery: .exhaustive).errors.count } == 512)
    #expect(await onASmallStack { decoder.trace(Link.self, from: good).count } == 1 + 512 * 3)
  }
}
