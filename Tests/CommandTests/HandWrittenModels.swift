import Foundation

// The program compiles this file as a user's source, and the tests decode the same models with `JSONDecoder`.

/// An error that a model throws in place of a `DecodingError`, or about a value that it does not accept.
struct Refusal: Error {}

struct Address: Decodable {
  let street: String
  let zip: Int
}

struct Rethrowing: Decodable {
  private enum CodingKeys: CodingKey { case id, home, tags }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    do {
      _ = try container.decode(Int.self, forKey: .id)
      _ = try container.decode(Address.self, forKey: .home)
    } catch let error as DecodingError {
      throw error
    }
    _ = try container.decode([String].self, forKey: .tags)
  }
}

struct Wrapping: Decodable {
  private enum CodingKeys: CodingKey { case id, home, name }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    _ = try container.decode(Int.self, forKey: .id)
    do {
      _ = try container.decode(Address.self, forKey: .home)
    } catch {
      throw Refusal()
    }
    guard (try? container.decode(String.self, forKey: .name)) != nil else { throw Refusal() }
  }
}

struct Tagged: Decodable {
  private enum CodingKeys: CodingKey { case id, type, radius, label, home, note }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    _ = try container.decode(Int.self, forKey: .id)
    switch try container.decode(String.self, forKey: .type) {
    case "circle": _ = try container.decode(Double.self, forKey: .radius)
    case "text": _ = try container.decode(String.self, forKey: .label)
    default: _ = try container.decode(Address.self, forKey: .home)
    }
    _ = try container.decodeIfPresent(String.self, forKey: .note)
  }
}

enum Delegating: Decodable {
  struct Circle: Decodable { let radius: Double }
  enum Kind: String, Decodable { case circle, address }
  private enum CodingKeys: CodingKey { case kind }

  case circle(Circle)
  case address(Address)

  init(from decoder: any Decoder) throws {
    switch try decoder.container(keyedBy: CodingKeys.self).decode(Kind.self, forKey: .kind) {
    case .circle: self = .circle(try Circle(from: decoder))
    case .address: self = .address(try Address(from: decoder))
    }
  }
}

enum Untagged: Decodable {
  case number(Int)
  case address(Address)
  case list([String])

  init(from decoder: any Decoder) throws {
    let container = try decoder.singleValueContainer()
    if let number = try? container.decode(Int.self) {
      self = .number(number)
    } else if let address = try? container.decode(Address.self) {
      self = .address(address)
    } else if let list = try? container.decode([String].self) {
      self = .list(list)
    } else {
      throw Refusal()
    }
  }
}

class Animal: Decodable {
  private enum CodingKeys: CodingKey { case name, legs }

  let legs: Int

  required init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    _ = try container.decode(String.self, forKey: .name)
    legs = try container.decode(Int.self, forKey: .legs)
  }
}

final class Bird: Animal {
  private enum CodingKeys: CodingKey { case flies, span, ring }

  required init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    if try container.decode(Bool.self, forKey: .flies) { _ = try container.decode(Double.self, forKey: .span) }
    try super.init(from: decoder)
    if legs != 2 { _ = try container.decode(String.self, forKey: .ring) }
  }
}

struct Validating: Decodable {
  private enum CodingKeys: CodingKey { case low, high, code, name }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    let low = try container.decode(Int.self, forKey: .low)
    let high = try container.decode(Int.self, forKey: .high)
    guard low <= high else {
      throw DecodingError.dataCorruptedError(forKey: .high, in: container, debugDescription: "Below the low end.")
    }
    guard try container.decode(String.self, forKey: .code).count == 3 else {
      throw DecodingError.dataCorruptedError(forKey: .code, in: container, debugDescription: "Not three letters.")
    }
    _ = try container.decode(String.self, forKey: .name)
  }
}

struct Lenient: Decodable {
  private enum CodingKeys: CodingKey { case id, size, title, name }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    _ =
      try (try? container.decode(Int.self, forKey: .id)).map(String.init) ?? container.decode(String.self, forKey: .id)
    _ = try? container.decode(Int.self, forKey: .size)
    if try container.decodeIfPresent(String.self, forKey: .title) == nil {
      _ = try container.decode(String.self, forKey: .name)
    }
  }
}

struct Versioned: Decodable {
  private enum CodingKeys: CodingKey { case version, meta, old, count, rows }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    let meta = try container.nestedContainer(keyedBy: CodingKeys.self, forKey: .meta)
    let count = try meta.decode(Int.self, forKey: .count)
    guard try container.decode(Int.self, forKey: .version) > 1 else {
      _ = try container.decode(String.self, forKey: .old)
      return
    }
    var rows = try container.nestedUnkeyedContainer(forKey: .rows)
    for _ in 0..<max(0, min(count, 5)) { _ = try rows.decode(Address.self) }
  }
}

struct Tuple: Decodable {
  init(from decoder: any Decoder) throws {
    var container = try decoder.unkeyedContainer()
    let isNumber = try container.decode(String.self) == "n"
    if isNumber { _ = try container.decode(Int.self) } else { _ = try container.decode(Address.self) }
    _ = try container.decode(Bool.self)
  }
}

struct Helped: Decodable {
  enum CodingKeys: CodingKey { case unit, metres, feet, id }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    _ = try Self.length(in: container)
    _ = try container.decode(Int.self, forKey: .id)
  }

  private static func length(in container: KeyedDecodingContainer<CodingKeys>) throws -> Double {
    let isMetric = try container.decode(String.self, forKey: .unit).hasPrefix("m")
    return try container.decode(Double.self, forKey: isMetric ? .metres : .feet)
  }
}

/// Gets its container from a helper, which looks inside an envelope if there is one.
struct Page: Decodable {
  private enum CodingKeys: CodingKey { case page, side, left, right, items, total }

  init(from decoder: any Decoder) throws {
    let container = try Self.content(of: decoder)
    var items = try container.nestedUnkeyedContainer(forKey: .items)
    while !items.isAtEnd { _ = try items.decode(Address.self) }
    let key: CodingKeys = try container.decode(Int.self, forKey: .side) == 77 ? .left : .right
    let side = try container.nestedContainer(keyedBy: CodingKeys.self, forKey: key)
    _ = try side.decode(Int.self, forKey: .total)
  }

  private static func content(of decoder: any Decoder) throws -> KeyedDecodingContainer<CodingKeys> {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    for key in [CodingKeys.page] where container.contains(key) {
      return try container.nestedContainer(keyedBy: CodingKeys.self, forKey: key)
    }
    return container
  }
}

/// Its posts may name only the authors that came before them.
struct Forum: Decodable {
  struct Author: Decodable {
    private enum CodingKeys: CodingKey { case id, name }

    init(from decoder: any Decoder) throws {
      let container = try decoder.container(keyedBy: CodingKeys.self)
      _ = try container.decode(String.self, forKey: .name)
      Forum.authors.insert(try container.decode(Int.self, forKey: .id))
    }
  }

  struct Post: Decodable {
    private enum CodingKeys: CodingKey { case author, text }

    init(from decoder: any Decoder) throws {
      let container = try decoder.container(keyedBy: CodingKeys.self)
      _ = try container.decode(String.self, forKey: .text)
      guard Forum.authors.contains(try container.decode(Int.self, forKey: .author)) else {
        throw DecodingError.dataCorruptedError(forKey: .author, in: container, debugDescription: "No such author.")
      }
    }
  }

  private enum CodingKeys: CodingKey { case authors, posts }

  nonisolated(unsafe) private static var authors: Set<Int> = []

  init(from decoder: any Decoder) throws {
    Self.authors = []
    let container = try decoder.container(keyedBy: CodingKeys.self)
    _ = try container.decode([Author].self, forKey: .authors)
    _ = try container.decode([Post].self, forKey: .posts)
  }
}
