import CodascopeBasics

extension Document {
  /// What is wrong with a malformed string.
  package enum StringFlaw: Sendable {
    case notUTF8, controlCharacter, badEscape, loneSurrogate
  }

  /// The first flaw in the string whose opening quote is at `start`, and its offset.
  package func flaw(inStringAt start: Int) -> (flaw: StringFlaw, offset: Int)? {
    var offset = start + 1
    while offset < text.count, text[offset] != text[start] {
      let byte = text[offset]
      if byte < .space { return (.controlCharacter, offset) }
      let length =
        byte == .backslash ? text.escape(at: offset)?.length ?? 0 : byte < 0x80 ? 1 : text.scalarLength(at: offset)
      if length == 0 {
        return (byte >= 0x80 ? .notUTF8 : text.codeUnit(at: offset) == nil ? .badEscape : .loneSurrogate, offset)
      }
      offset += length
    }
    return nil
  }
}
