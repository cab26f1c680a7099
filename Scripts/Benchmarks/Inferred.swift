// Called by the program that inferred.py writes.
import DecodingDiagnostics
import Foundation

/// Returns how many times as fast as `JSONDecoder` the library is.
func compare<Value: Decodable>(_ path: String, as type: Value.Type) throws -> Double {
  let file = URL(fileURLWithPath: path)
  let data = try Data(contentsOf: file)
  let ours = DiagnosingDecoder()
  let theirs = JSONDecoder()
  return try report(
    "decode \(file.lastPathComponent), inferred", ours: { try ours.decode(type, from: data) },
    theirs: { try theirs.decode(type, from: data) })
}

func printGeometricMean(of ratios: [Double]) {
  print(String(format: "their geometric mean: %.2fx", exp(ratios.map(log).reduce(0, +) / Double(ratios.count))))
}
