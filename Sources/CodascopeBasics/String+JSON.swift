extension [UInt8] {
  /// Appends `string` as a JSON string, with quotes.
  package mutating func appendJSON(_ string: String) {
    append(.quote)
    var string = string
    string.withUTF8 { bytes in
      var start = 0
      for (offset, byte) in bytes.enumerated()
      where byte < .space || byte == .quote || byte == .backslash || byte == 0x7F {
        self += UnsafeBufferPointer(rebasing: bytes[start..<offset])
        start = offset + 1
        switch byte {
        case .quote, .backslash: self += [.backslash, byte]
        case .newline: self += "\\n".utf8
        default: self += "\\u00\(byte < 16 ? "0" : "")\(String(byte, radix: 16))".utf8
        }
      }
      self += UnsafeBufferPointer(rebasing: bytes[start...])
    }
    append(.quote)
  }
}

extension String {
  /// This text as a JSON string, with quotes.
  package var jsonQuoted: String {
    var bytes: [UInt8] = []
    bytes.appendJSON(self)
    return String(decoding: bytes, as: UTF8.self)
  }
}
