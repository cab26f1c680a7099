extension String {
  /// Whether this path is `folder` or lies below it.
  func isInside(_ folder: String) -> Bool {
    utf8.starts(with: folder.utf8) && [nil, UInt8(ascii: "/")].contains(utf8.dropFirst(folder.utf8.count).first)
  }

  /// This absolute path, shortened if it lies below `folder`.
  func relative(to folder: String) -> String {
    guard isInside(folder) else { return self }
    return self == folder ? "." : String(decoding: utf8.dropFirst(folder.utf8.count + 1), as: UTF8.self)
  }

  /// This path as an absolute one with no `..`, if it is written in a file in `folder`.
  func resolved(from folder: String) -> String {
    var names: [Substring] = []
    for name in (hasPrefix("/") ? self : "\(folder)/\(self)").split(separator: "/") where name != "." {
      if name == ".." { _ = names.popLast() } else { names.append(name) }
    }
    return "/" + names.joined(separator: "/")
  }

  /// The name that code imports a target or project of this name by.
  var asModuleName: String { String(map { $0.isLetter || $0.isNumber ? $0 : "_" }) }

  var isCapitalized: Bool { drop { $0 == "_" }.first?.isUppercase ?? false }
}
