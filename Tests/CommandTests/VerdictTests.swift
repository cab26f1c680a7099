import DecodingDiagnostics
import Foundation
import Support
import Testing

/// Hand-written models and damaged documents, with `JSONDecoder` as the judge.
@Suite(.serialized) struct VerdictTests {
  struct Sample: Sendable, CustomTestStringConvertible {
    let testDescription: String
    let json: String
    let decode: @Sendable (Data) throws -> Void
    let diagnose: @Sendable (Data) -> (verdict: Verdict, errors: [Finding])

    init<Model: Decodable & SendableMetatype>(_: Model.Type, _ elements: String...) {
      testDescription = "[\(Model.self)]"
      json = "[" + elements.joined(separator: ", ") + "]"
      decode = { _ = try JSONDecoder().decode([Model].self, from: $0) }
      diagnose = { data in
        let diagnosis = DiagnosingDecoder().diagnose([Model].self, from: data, recovery: .exhaustive)
        return (diagnosis.verdict, diagnosis.errors)
      }
    }
  }

  /// An error as either interface reports it.
  private struct Reported {
    let kind: String
    /// With the key, if that is missing.
    let place: String
    let isThrown: Bool

    init(kind: String, pointer: String, key: String?, isThrown: Bool) {
      self.kind = kind
      place = key.map { "\(pointer)/\($0)" } ?? pointer
      self.isThrown = isThrown
    }
  }

  private static let home: String = #"{"street": "Elm", "zip": 12}"#
  static let samples: [Sample] = [
    Sample(
      Rethrowing.self, #"{"id": 1, "home": \#(home), "tags": ["a"]}"#, #"{"id": 2, "home": \#(home), "tags": []}"#),
    Sample(Wrapping.self, #"{"id": 1, "home": \#(home), "name": "a"}"#, #"{"id": 2, "home": \#(home), "name": "b"}"#),
    Sample(
      Tagged.self, #"{"id": 1, "type": "circle", "radius": 2, "note": "a"}"#,
      #"{"id": 2, "type": "text", "label": "b"}"#, #"{"id": 3, "type": "pin", "home": \#(home)}"#),
    Sample(Delegating.self, #"{"kind": "circle", "radius": 2}"#, #"{"kind": "address", "street": "Elm", "zip": 12}"#),
    Sample(Untagged.self, "1", home, #"["a", "b"]"#),
    Sample(
      Bird.self, #"{"flies": true, "span": 0.4, "name": "tern", "legs": 2}"#,
      #"{"flies": false, "name": "kiwi", "legs": 1, "ring": "k"}"#),
    Sample(
      Validating.self, #"{"low": 10, "high": 20, "code": "EUR", "name": "a"}"#,
      #"{"low": -30, "high": -20, "code": "USD", "name": "b"}"#),
    Sample(Lenient.self, #"{"id": 1, "size": 2, "title": "a"}"#, #"{"id": "b", "name": "c"}"#),
    Sample(
      Versioned.self, #"{"version": 2, "meta": {"count": 2}, "rows": [\#(home), \#(home)]}"#,
      #"{"version": 1, "meta": {"count": 0}, "old": "a"}"#),
    Sample(Tuple.self, #"["n", 1, true]"#, #"["a", \#(home), false]"#),
    Sample(Helped.self, #"{"unit": "m", "metres": 2, "id": 1}"#, #"{"unit": "ft", "feet": 6, "id": 2}"#),
    Sample(Page.self, #"{"items": [\#(home), \#(home)], "side": 77, "left": {"total": 2}, "right": {}}"#),
    Sample(
      Forum.self,
      #"{"authors": [{"id": 4, "name": "a"}, {"id": 5, "name": "b"}], "posts": [{"author": 5, "text": "c"}]}"#),
  ]

  private func documents(for sample: Sample) -> [DamagedDocument] {
    var random = Seeded(sample.json.utf8.count)
    return (0..<150).map { _ in DamagedDocument(sample.json, using: &random) }
  }

  @Test(arguments: samples) func theProgramReportsOnlyWhatJSONDecoderThrows(sample: Sample) throws {
    let documents = documents(for: sample)
    let names = documents.indices.map { "\($0).json" }
    let scratch = try Scratch(Dictionary(uniqueKeysWithValues: zip(names, documents.map(\.text))))
    let source = Scratch.project + "/Tests/CommandTests/HandWrittenModels.swift"
    let arguments = names + ["--source", source, "--model", sample.testDescription]
    let files = try scratch.check(arguments).files
    try #require(files.count == documents.count)
    for (document, file) in zip(documents, files) {
      let errors = file.findings.filter { $0.severity == "error" }.map {
        Reported(kind: $0.kind, pointer: $0.pointer, key: $0.key, isThrown: $0.isThrown == true)
      }
      expect(file.verdict, errors, toBeTrueOf: document, sample)
    }
    #expect(files.count { $0.findings.count { $0.severity == "error" } > 1 } > 10)
    let outputs = try (0..<2).map { _ in try scratch.shell("codascope check \"$@\"", arguments).output }
    #expect(outputs[0] == outputs[1])
  }

  @Test(arguments: samples) func soDoesTheLibrary(sample: Sample) {
    for document in documents(for: sample) {
      let data = Data(document.text.utf8)
      let (verdict, errors) = sample.diagnose(data)
      // Without the source, nothing shows that a model keeps state in a global.
      let isStateful = sample.testDescription == "[Forum]"
      let certain = errors.filter { $0.isThrown || $0.follows == nil && !isStateful }.map {
        Reported(kind: $0.kind.rawValue, pointer: $0.pointer, key: $0.key, isThrown: $0.isThrown)
      }
      expect(verdict.rawValue, certain, toBeTrueOf: document, sample)
      #expect(sample.diagnose(data).errors == errors)
    }
  }

  private func expect(_ verdict: String, _ errors: [Reported], toBeTrueOf document: DamagedDocument, _ sample: Sample) {
    let context = Comment(rawValue: "\(document.text) gave \(errors)")
    guard let real = error(decoding: document.text, sample) else {
      #expect(verdict == "decodes" && errors.isEmpty, context)
      return
    }
    #expect(verdict == "fails", context)
    #expect(errors.filter(\.isThrown).map { matches($0, real, document.damages) } == [true], context)
    for reported in errors where !reported.isThrown {
      let isReal = document.remainders.contains { damages in
        guard let real = error(decoding: document.text(keeping: damages), sample) else { return false }
        return (real is DecodingError || damages.count == 1) && matches(reported, real, damages)
      }
      #expect(isReal, context)
    }
  }

  private func error(decoding text: String, _ sample: Sample) -> (any Error)? {
    do {
      try sample.decode(Data(text.utf8))
      return nil
    } catch {
      return error
    }
  }

  private func matches(_ reported: Reported, _ real: any Error, _ damages: [DamagedDocument.Damage]) -> Bool {
    func place(_ keys: [any CodingKey]) -> String {
      keys.map { "/\($0.intValue.map(String.init) ?? $0.stringValue)" }.joined()
    }
    func isNested(_ one: String, _ other: String) -> Bool {
      (one + "/").hasPrefix(other + "/") || (other + "/").hasPrefix(one + "/")
    }
    switch real as? DecodingError {
    case .keyNotFound(let key, let context):
      return reported.kind == "keyNotFound" && reported.place == place(context.codingPath + [key])
    case .typeMismatch(_, let context):
      return reported.kind == "typeMismatch" && reported.place == place(context.codingPath)
    case .valueNotFound(_, let context):
      // The path of a read past the end of an array names an element that is not there.
      return reported.kind == "valueNotFound" && isNested(reported.place, place(context.codingPath))
    case .dataCorrupted(let context):
      // Foundation gives no path for a number that does not fit.
      return reported.kind == "dataCorrupted"
        && (context.codingPath.isEmpty || reported.place == place(context.codingPath))
    default:
      // An error of the model's own has no path, so the finding must be in or around a damaged value.
      return damages.contains { isNested(reported.place, $0.pointer) }
    }
  }
}
