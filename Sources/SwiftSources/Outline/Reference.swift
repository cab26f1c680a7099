/// A chain of names as code mentions it: `API.decoder`, `.decode(_:forKey:)`, `User(id:)`.
struct Reference: Hashable, Sendable {
  var path: [String]
  /// False if the chain follows an expression of unknown type, or a leading dot.
  var isRooted: Bool
  /// The labels with which the last name is called, where they are all known.
  var labels: [String]?

  init(path: [String], isRooted: Bool, labels: [String]? = nil) {
    self.path = path
    self.isRooted = isRooted
    self.labels = labels
  }

  init(_ spelling: String) {
    let parts = spelling.pieces(separatedBy: "(")
    path = parts.first?.pieces(separatedBy: ".") ?? []
    isRooted = spelling.utf8.first != UInt8(ascii: ".")
    labels = parts.count > 1 ? String(parts[1].dropLast()).pieces(separatedBy: ":") : nil
  }

  var spelling: String {
    (isRooted ? "" : ".") + path.joined(separator: ".") + (labels.map { "(\($0.map { $0 + ":" }.joined()))" } ?? "")
  }
}

/// References in one string, because most lists are loaded from the cache and never read.
struct ReferenceList: Sendable {
  var text: String = ""

  var references: [Reference] { text.pieces(separatedBy: "\n").map(Reference.init) }

  /// Whether some spelling holds this text, without taking the list apart.
  func mentions(_ piece: String) -> Bool {
    guard let first = piece.utf8.first else { return true }
    var rest = text.utf8[...]
    while let start = rest.firstIndex(of: first) {
      if rest[start...].starts(with: piece.utf8) { return true }
      rest = rest[start...].dropFirst()
    }
    return false
  }
}

extension String {
  /// `Customer` for `Order.Customer`.
  var lastNamePart: String { pieces(separatedBy: ".").last ?? "" }

  /// Splits at an ASCII character, which is much quicker than splitting by `Character`.
  func pieces(separatedBy separator: Unicode.Scalar) -> [String] {
    utf8.split(separator: UInt8(ascii: separator)).map { String(Substring($0)) }
  }
}
