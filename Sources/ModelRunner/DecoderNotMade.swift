import CodascopeBasics

/// The user's decoder, configuration or set-up has reached a stub, so that every verdict is undecided.
package struct DecoderNotMade: Error, CustomStringConvertible {
  package let missingCode: MissingCode

  package var description: String { "the decoder cannot be made: \(missingCode.reason); \(missingCode.advice)" }
}
