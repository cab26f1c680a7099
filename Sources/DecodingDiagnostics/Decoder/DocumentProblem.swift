import JSONDocument

/// The detail under "The given data was not valid JSON."
struct DocumentProblem: Error, CustomStringConvertible {
  static let noValue: DocumentProblem = DocumentProblem(description: "the document has no value to decode")

  let description: String

  var decodingError: DecodingError {
    .dataCorrupted(.init(codingPath: [], debugDescription: DecodingError.invalidJSONText, underlyingError: self))
  }
}

extension DocumentProblem {
  /// Nil if `JSONDecoder` would start to decode the document.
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
