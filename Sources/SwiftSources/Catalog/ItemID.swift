/// An item in one of a catalog's files.
struct ItemID: Hashable, Comparable, Sendable {
  let file: Int
  let index: Int

  static func < (left: ItemID, right: ItemID) -> Bool { (left.file, left.index) < (right.file, right.index) }
}

/// A type or protocol, whether or not the sources declare it.
enum TypeID: Hashable, Sendable {
  case declared(ItemID)
  /// By its dotted name.
  case foreign(String)

  var declaration: ItemID? { if case .declared(let item) = self { item } else { nil } }
  var foreignName: String? { if case .foreign(let name) = self { name } else { nil } }

  /// Whether it is `Decodable` or `Codable`.
  var isPlainDecodingProtocol: Bool { foreignName == "Decodable" || foreignName == "Codable" }

  /// Whether conforming to it lets a type be decoded, with a configuration or without.
  var isDecodingProtocol: Bool {
    isPlainDecodingProtocol || foreignName == "DecodableWithConfiguration" || foreignName == "CodableWithConfiguration"
  }
}
