/// One of the things that a set of strategies decides.
struct StrategyChange: Sendable {
  /// Copies this part from the first strategies into the second.
  let apply: @Sendable (Strategies, Strategies) -> Strategies
  let title: @Sendable (Strategies) -> String

  init<Part>(
    _ part: any WritableKeyPath<Strategies, Part> & Sendable, title: @escaping @Sendable (Strategies) -> String
  ) {
    apply = { source, target in
      var result = target
      result[keyPath: part] = source[keyPath: part]
      return result
    }
    self.title = title
  }

  static let all: [StrategyChange] = [
    StrategyChange(\.allowsJSON5) { _ in "Allow JSON5" },
    StrategyChange(\.keys) {
      let styles: [KeyRule?: String] = [
        .convertFromSnakeCase: "snake", .convertFromKebabCase: "kebab", .convertFromPascalCase: "Pascal",
      ]
      return styles[$0.keys].map { "Convert keys from \($0) case" } ?? "Leave keys as they are"
    },
    StrategyChange(\.dates) {
      "Read dates as " + ($0.dates ?? []).map { $0 == .iso8601 ? "ISO 8601" : $0.meaning }.joined(separator: ", or ")
    },
    StrategyChange(\.data) {
      "Read data as \($0.data == .deferredToData ? "an array of bytes" : $0.data?.rawValue ?? "")"
    },
    StrategyChange(\.floats) { _ in "Read NaN and the infinities from strings" },
  ]
}
