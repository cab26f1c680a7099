/// Type names as a programmer writes them: `[Order.Line]?`, not `Swift.Optional<Swift.Array<App.Order.Line>>`.
enum TypeName {
  static func sugared(_ type: Any.Type) -> String {
    var rest = Substring(String(reflecting: type))
    return parse(&rest)
  }

  /// Without generic arguments or sugar: `Page.Item` for `Page<Song>.Item`.
  static func declared(_ type: Any.Type) -> String {
    var rest = Substring(String(reflecting: type))
    return parse(&rest, keepsArguments: false)
  }

  /// Whether the standard library or one of Apple's frameworks for plain values declares it.
  static func isStandard(_ type: Any.Type) -> Bool {
    let module = String(reflecting: type).prefix { $0 != "." }
    return ["Swift", "Foundation", "FoundationEssentials", "CoreFoundation", "__C"].contains(module)
  }

  private static func parse(_ rest: inout Substring, keepsArguments: Bool = true) -> String {
    var parts: [String] = []
    repeat {
      // Runtime contexts: "(unknown context at $55d0)", "(extension in App):Swift.Int", "(Key in _A1B2)".
      var name = ""
      if rest.first == "(" {
        let context = rest.prefix { $0 != ")" }
        rest = rest.dropFirst(context.count + 1)
        if rest.first == ":" {
          rest = rest.dropFirst()
        } else if !context.hasPrefix("(unknown context") {
          name = String(context.dropFirst().prefix { $0 != " " })
        }
      }
      let plain = rest.prefix { !"<>,.".contains($0) }
      rest = rest.dropFirst(plain.count)
      name += plain
      var arguments: [String] = []
      while rest.first == (arguments.isEmpty ? "<" : ",") {
        rest = rest.dropFirst().drop { $0 == " " }
        arguments.append(parse(&rest))
      }
      if !arguments.isEmpty { rest = rest.dropFirst() }
      if !name.isEmpty { parts.append(spell(name, keepsArguments ? arguments : [], isStandard: parts == ["Swift"])) }
    } while rest.first == "." && rest.popFirst() != nil
    return parts.dropFirst(parts.count > 1 ? 1 : 0).joined(separator: ".")
  }

  private static func spell(_ name: String, _ arguments: [String], isStandard: Bool) -> String {
    switch (name, arguments.count) {
    case (_, 0): name
    case ("Array", 1) where isStandard: "[\(arguments[0])]"
    case ("Optional", 1) where isStandard: "\(arguments[0])?"
    case ("Dictionary", 2) where isStandard: "[\(arguments[0]): \(arguments[1])]"
    default: "\(name)<\(arguments.joined(separator: ", "))>"
    }
  }
}
