import DecodingDiagnostics
import Foundation

/// 1 June 2025.
let now: Date = Date(timeIntervalSince1970: 1_748_736_000)

func decoder(
  keys: JSONDecoder.KeyDecodingStrategy = .useDefaultKeys, dates: JSONDecoder.DateDecodingStrategy = .deferredToDate
) -> DiagnosingDecoder {
  let decoder = JSONDecoder()
  decoder.keyDecodingStrategy = keys
  decoder.dateDecodingStrategy = dates
  return DiagnosingDecoder(decoder)
}

func diagnose<Value: Decodable>(_ type: Value.Type, _ json: String, _ decoder: DiagnosingDecoder = decoder())
  -> Diagnosis<Value>
{
  decoder.diagnose(type, from: Data(json.utf8), recovery: .exhaustive, now: now)
}

extension [Finding] {
  /// Those that no stand-in led to.
  var certain: [Finding] { filter { $0.follows == nil } }

  /// Such as "keyNotFound /items/1 title".
  var brief: [String] {
    map { [$0.kind.rawValue, $0.pointer, $0.key].compactMap(\.self).filter { !$0.isEmpty }.joined(separator: " ") }
  }
}
