import Foundation

/// Threads with room to recurse. Those that Apple's systems and Dispatch give out have 512 KB, which parsing Swift
/// overflows at about 18 nested closures.
package enum Threads {
  /// Asked once, as on Linux each asking reads several files.
  package static let processorCount: Int = ProcessInfo.processInfo.activeProcessorCount
  private static let stackSize: Int = 32 << 20

  package static func start(_ body: @escaping @Sendable () -> Void) {
    let thread = Thread(block: body)
    thread.stackSize = stackSize
    thread.start()
  }

  /// The results in order, worked out on every processor.
  package static func map<Input: Sendable, Output: Sendable>(
    _ inputs: [Input], _ transform: @escaping @Sendable (Input) -> Output
  ) -> [Output] {
    guard !inputs.isEmpty else { return [] }
    let waiting = Locked(inputs.indices)
    let outputs = Locked([Output?](repeating: nil, count: inputs.count))
    let group = DispatchGroup()
    for _ in 0..<min(inputs.count, processorCount) {
      group.enter()
      start {
        while let index = waiting.withValue({ $0.popFirst() }) {
          let output = transform(inputs[index])
          outputs.withValue { $0[index] = output }
        }
        group.leave()
      }
    }
    group.wait()
    return outputs.withValue { $0.compactMap(\.self) }
  }
}
