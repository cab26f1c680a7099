package enum FloatRule: Hashable, Codable, Sendable {
  case `throw`
  case convertFromString(infinity: String, negativeInfinity: String, nan: String)

  package static let usual: FloatRule = .convertFromString(
    infinity: "Infinity", negativeInfinity: "-Infinity", nan: "NaN")

  package var name: String {
    guard case .convertFromString(let infinity, let negativeInfinity, let nan) = self else { return "throw" }
    return "convertFromString:\(infinity),\(negativeInfinity),\(nan)"
  }
}

/// The words that servers write for numbers that JSON lacks.
enum FloatWords {
  static func meaning(of text: String) -> Double? {
    guard text.utf8.count <= 10 else { return nil }
    return switch text.lowercased() {
    case "nan": .nan
    case "inf", "+inf", "infinity", "+infinity", "∞": .infinity
    case "-inf", "-infinity", "-∞": -.infinity
    default: nil
    }
  }
}
