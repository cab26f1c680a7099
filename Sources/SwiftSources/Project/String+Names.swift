extension String {
  /// The name that code imports a target or project of this name by.
  var asModuleName: String { String(map { $0.isLetter || $0.isNumber ? $0 : "_" }) }

  var isOperator: Bool { first.map { !$0.isLetter && $0 != "_" } ?? false }

  var isCapitalized: Bool { drop { $0 == "_" }.first?.isUppercase ?? false }
}
