extension String {
  /// The count and the noun, as in "1 error" and "1,200 errors".
  package init(counting count: Int, _ noun: String, plural: String? = nil) {
    self = "\(count.grouped) \(count == 1 ? noun : plural ?? noun + "s")"
  }
}

extension Int {
  /// With commas between thousands.
  package var grouped: String {
    self < 1000 ? String(self) : "\((self / 1000).grouped),\(String(1000 + self % 1000).dropFirst())"
  }
}
