package enum KeyRule: String, CaseIterable, Codable, Sendable {
  case useDefaultKeys, convertFromSnakeCase, convertFromKebabCase, convertFromPascalCase

  var setting: Settings.Keys {
    switch self {
    case .useDefaultKeys: .unchanged
    case .convertFromSnakeCase: .snakeCase
    case .convertFromKebabCase:
      .renamed { key in
        let words = key.split(separator: "-")
        return words.count < 2
          ? key : words[0].lowercased() + words.dropFirst().map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined()
      }
    case .convertFromPascalCase: .renamed { $0.prefix(1).lowercased() + $0.dropFirst() }
    }
  }
}
