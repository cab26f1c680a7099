import Foundation
import JSONDocument

/// Decodes JSON as `JSONDecoder` does, and can say everything that is wrong with a document in one run.
///
/// ```swift
/// let diagnosis = DiagnosingDecoder(JSONDecoder()).diagnose(Feed.self, from: data)
/// print(diagnosis)
/// ```
public struct DiagnosingDecoder: Sendable {
  /// How far to look behind an error.
  public enum Recovery: Sendable {
    /// Finds the first error of every array element and dictionary entry. A model is given only values that
    /// are in the document, so this is safe inside an app.
    case perElement
    /// Finds the rest too, by running initializers again with stand-ins. A model that traps on a made-up
    /// value will trap, so this is for tests.
    case exhaustive
  }

  private let settings: Settings

  /// Takes the strategies, options and `userInfo` that `decoder` has now.
  public init(_ decoder: JSONDecoder = JSONDecoder()) { settings = Settings(decoder) }

  /// Gives the value or the `DecodingError` case that `JSONDecoder` gives, and the error's true coding path.
  public func decode<Value: Decodable>(_ type: Value.Type, from data: Data) throws -> Value {
    try session(for: data).decodeTop(type, at: .root)
  }

  /// Decodes a model that takes a configuration.
  public func decode<Value: DecodableWithConfiguration>(
    _ type: Value.Type, from data: Data, configuration: Value.DecodingConfiguration
  ) throws -> Value {
    let session = try session(for: data)
    session.configuration = configuration
    return try session.decodeTop(Configured<Value>.self, at: .root).model
  }

  /// Decodes, and collects errors, warnings and notes.
  ///
  /// - Parameters:
  ///   - type: The model.
  ///   - data: The JSON.
  ///   - recovery: How far to look behind an error.
  ///   - now: The time against which dates are judged plausible.
  public func diagnose<Value: Decodable>(
    _ type: Value.Type, from data: Data, recovery: Recovery = .perElement, now: Date = Date()
  ) -> Diagnosis<Value> {
    diagnosis(of: examination(Model(type), data, recovery, now))
  }

  /// Diagnoses a model that takes a configuration.
  public func diagnose<Value: DecodableWithConfiguration>(
    _ type: Value.Type, from data: Data, configuration: Value.DecodingConfiguration, recovery: Recovery = .perElement,
    now: Date = Date()
  ) -> Diagnosis<Value> {
    diagnosis(of: examination(Model(type, configuration: configuration), data, recovery, now))
  }

  /// Like `diagnose`, with ``Finding/fixes`` filled in. This decodes again under other strategies.
  public func diagnoseWithFixes<Value: Decodable>(
    _ type: Value.Type, from data: Data, recovery: Recovery = .perElement, now: Date = Date()
  ) -> Diagnosis<Value> {
    diagnosis(of: examination(Model(type), data, recovery, now), withFixes: true)
  }

  /// Strategies for this model and document, the best first. Each was tried.
  public func suggestions<Value: Decodable>(
    for type: Value.Type, from data: Data, recovery: Recovery = .perElement, now: Date = Date()
  ) -> [Suggestion] {
    Suggester(examination(Model(type), data, recovery, now)).suggestions()
  }

  /// The calls that the model makes in a plain decode, from the first and up to `limit`.
  public func trace<Value: Decodable>(_ type: Value.Type, from data: Data, limit: Int = 100_000) -> [TraceStep] {
    examination(Model(type), data, .perElement, Date()).trace(window: 0..<max(0, limit), near: nil).steps
  }

  /// Finds the place in `data` of an error that was already caught, without decoding.
  ///
  /// - Returns: Nil if the error has no path that leads anywhere in this document.
  public func place(_ error: DecodingError, in data: Data) -> Finding? {
    let document = Document(data, dialect: settings.dialect)
    guard let verdict = try? PrintedError(error).verdict(in: document, at: "") else { return nil }
    return Diagnosis<Never>(value: nil, document: document, verdict: verdict, model: nil).errors.first
  }

  private func examination(_ model: Model, _ data: Data, _ recovery: Recovery, _ now: Date) -> Examination {
    var examination = Examination(Document(data, dialect: settings.dialect), model: model, settings: self.settings)
    (examination.usesStandIns, examination.now) = (recovery == .exhaustive, now)
    return examination
  }

  private func diagnosis<Value>(of examination: Examination, withFixes: Bool = false) -> Diagnosis<Value> {
    var result = examination.run()
    if withFixes { result.verdict.addFixes(Suggester(examination).fixes(for: result), hasSources: false) }
    return Diagnosis(
      value: result.verdict.count(of: .error) == 0 ? result.value.flatMap { $0 as? Value } : nil,
      document: examination.document,
      verdict: result.verdict, model: TypeName.sugared(Value.self))
  }

  private func session(for data: Data) throws -> Session {
    let document = Document(data, dialect: settings.dialect)
    if let problem = DocumentProblem(document) {
      throw DecodingError.dataCorrupted(
        .init(codingPath: [], debugDescription: DecodingError.invalidJSONText, underlyingError: problem))
    }
    return Session(document: document, settings: settings)
  }
}

/// The detail under "The given data was not valid JSON."
private struct DocumentProblem: Error, CustomStringConvertible {
  let description: String

  init?(_ document: Document) {
    if let limit = document.refusal {
      description = limit.description
    } else if let fault = document.faults.first {
      var lines = LineMap(document)
      let location = lines.location(at: fault.offset)
      description = "line \(location.line), column \(location.column): \(fault.cause.wording.message)"
    } else {
      return nil
    }
  }
}
