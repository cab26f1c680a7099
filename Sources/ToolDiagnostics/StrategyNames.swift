import DecodingDiagnostics

// From the spellings of the command line to strategies.

extension DateRule {
  package init?(name: String) {
    let prefix = DateRule.formatted("").name
    if name.hasPrefix(prefix), name != prefix {
      self = .formatted(String(name.dropFirst(prefix.count)))
    } else if let rule = Self.builtIns.first(where: { $0.name == name }) {
      self = rule
    } else {
      return nil
    }
  }
}

extension FloatRule {
  package init?(name: String) {
    let prefix = "convertFromString:"
    let words = name.dropFirst(prefix.count).split(separator: ",", omittingEmptySubsequences: false).map(String.init)
    if name == FloatRule.throw.name {
      self = .throw
    } else if name.hasPrefix(prefix), words.count == 3 {
      self = .convertFromString(infinity: words[0], negativeInfinity: words[1], nan: words[2])
    } else {
      return nil
    }
  }
}
