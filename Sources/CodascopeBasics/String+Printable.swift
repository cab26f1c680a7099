extension String {
  /// With everything that could steer a terminal, or reorder a line, spelled as an escape.
  package var printable: String {
    guard utf8.contains(where: { $0 < .space || $0 >= 0x7F }) else { return self }
    var result = ""
    for scalar in unicodeScalars {
      if let escape = scalar.printableEscape { result += escape } else { result.unicodeScalars.append(scalar) }
    }
    return result
  }
}

extension Unicode.Scalar {
  /// How to show it if it must not reach a terminal as it is.
  package var printableEscape: String? {
    switch value {
    case 0x0A: return "\\n"
    case 0x09: return "\\t"
    case 0x0D: return "\\r"
    case 0..<0x20, 0x7F...0x9F, 0x061C, 0x200E, 0x200F, 0x2028...0x202E, 0x2066...0x2069, 0xFEFF: return hexEscape
    default: return nil
    }
  }

  package var hexEscape: String {
    utf16.map {
      "\\u" + String(repeating: "0", count: $0.leadingZeroBitCount / 4 - ($0 == 0 ? 1 : 0)) + String($0, radix: 16)
    }.joined()
  }
}
