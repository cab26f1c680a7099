import Foundation
import Platform

/// Shares the files of a large slice among several compiler processes. A small one is quickest in a single process.
struct CompilationPlan {
  /// With less code than this, a further process costs more to start than it saves.
  private static let bytesPerProcess: Int = 20_000

  /// The numbers of the files, in the order in which the compiler must be given them.
  let order: [Int]
  let processCount: Int

  init(for files: [String], cores: Int = Threads.processorCount) {
    let sizes = files.map { file in file.utf8.count { $0 > UInt8(ascii: " ") } }
    processCount = max(1, min(cores, files.count, sizes.reduce(0, +) / Self.bytesPerProcess))
    order = processCount == 1 ? Array(files.indices) : Self.balance(sizes, among: processCount)
  }

  /// The compiler cuts its list of files into runs of equal length, so each run is filled to a like size.
  private static func balance(_ sizes: [Int], among count: Int) -> [Int] {
    var batches = [[Int]](repeating: [], count: count)
    var totals = [Int](repeating: 0, count: count)
    for file in sizes.indices.sorted(by: { sizes[$0] > sizes[$1] }) {
      let open = batches.indices.filter { batches[$0].count < sizes.count / count + ($0 < sizes.count % count ? 1 : 0) }
      let lightest = open.min { totals[$0] < totals[$1] } ?? 0
      batches[lightest].append(file)
      totals[lightest] += sizes[file]
    }
    return batches.flatMap(\.self)
  }

  /// The arguments that name the files and say how to share them. It may write a file of its own into the folder.
  func arguments(for names: [String], in folder: String) throws -> [String] {
    guard processCount > 1 else { return ["-wmo", "-num-threads", "4"] + names }
    // Left to name the object files itself, the driver loses those of a batch.
    var outputs = ["": ["swift-dependencies": "module.swiftdeps"]]
    for name in names { outputs[name] = ["object": name + ".o", "swift-dependencies": name + ".swiftdeps"] }
    let map = "outputs.json"
    try Files.create("\(folder)/\(map)", holding: try JSONEncoder().encode(outputs))
    let batching = [
      "-incremental", "-enable-batch-mode", "-j", "\(processCount)", "-driver-batch-count", "\(processCount)",
      "-driver-batch-size-limit", "\(names.count)", "-continue-building-after-errors", "-output-file-map", map,
    ]
    return batching + order.map { names[$0] }
  }
}
