import CodascopeBasics
import Foundation
import JSONDocument

/// Merges values into a shape. Each value is looked at once, together with the others at its place.
struct ShapeReader {
  private static let deepestSpelledLevel: Int = 24
  /// An object with more keys than this is taken for a table.
  private static let mostFields: Int = 400
  private static let exactIntegers: ClosedRange<Int> = -(1 << 53)...(1 << 53)

  let document: Document

  func shape(of values: [Node], depth: Int) -> Shape {
    guard depth < Self.deepestSpelledLevel else {
      let inner = values.lazy.flatMap { ($0.index..<document.end(of: $0).index).lazy.map { Node($0) } }
      return inner.allSatisfy { isReadable($0) && hasReadableKey($0) } ? .anything : .unreadable
    }
    let kinds = Dictionary(grouping: values) { document.kind(of: $0) }
    var variants: [Shape] = []
    if kinds[.true] != nil || kinds[.false] != nil { variants.append(.scalar("Bool")) }
    if let numbers = kinds[.number] { variants.append(numberShape(of: numbers)) }
    if let strings = kinds[.string] {
      variants.append(strings.allSatisfy(isReadable) ? .scalar("String") : .unreadable)
    }
    if let arrays = kinds[.array] {
      variants.append(.array(shape(of: arrays.flatMap { document.children(of: $0) }, depth: depth + 1)))
    }
    if let objects = kinds[.object] { variants.append(objectShape(of: objects, depth: depth)) }
    let merged: Shape =
      variants.contains(.unreadable) ? .unreadable : variants.count > 1 ? .union(variants) : variants.first ?? .anything
    return kinds[.null] == nil ? merged : merged.orNil
  }

  private func objectShape(of objects: [Node], depth: Int) -> Shape {
    var (places, columns): ([String: Int], [(key: String, values: [Node])]) = ([:], [])
    for object in objects {
      for member in document.children(of: object) {
        guard hasReadableKey(member), let key = document.key(of: member) else { return .unreadable }
        if let place = places[key] {
          // `JSONDecoder` ignores a later duplicate.
          let isDuplicate = columns[place].values.last.map { document.subtree(object, contains: $0) } == true
          if !isDuplicate { columns[place].values.append(member) }
        } else {
          places[key] = columns.count
          columns.append((key, [member]))
        }
      }
    }
    if columns.count > Self.mostFields || columns.allSatisfy({ Self.isIdentifier($0.key) }) {
      return .dictionary(shape(of: columns.flatMap(\.values), depth: depth + 1))
    }
    return .record(
      columns.map { key, values in
        let shape = shape(of: values, depth: depth + 1)
        return Shape.Field(key: key, shape: values.count < objects.count ? shape.orNil : shape)
      })
  }

  /// Whether a key looks like data: a number, date, UUID, hash or `user_1042`, but not `line2` or `sha256`.
  private static func isIdentifier(_ key: String) -> Bool {
    let digits = key.utf8.count(where: \.isDigit)
    return digits >= 4 || (digits > 0 && !key.contains(where: \.isLetter))
  }

  private func numberShape(of numbers: [Node]) -> Shape {
    if numbers.allSatisfy({ document.spelling(of: $0) == .plain && Int(token($0)) != nil }) { return .scalar("Int") }
    if numbers.allSatisfy({ document.spelling(of: $0) == .plain && UInt64(token($0)) != nil }) {
      return .scalar("UInt64")
    }
    let losesDigits = numbers.contains {
      document.spelling(of: $0) == .plain && Int(token($0)).map(Self.exactIntegers.contains) != true
    }
    if losesDigits, numbers.allSatisfy({ decodes($0, as: Decimal.self) }) { return .scalar("Decimal") }
    return numbers.allSatisfy(isReadable) ? .scalar("Double") : .unreadable
  }

  private func isReadable(_ value: Node) -> Bool {
    let isOdd = document.spelling(of: value) == .odd
    switch document.kind(of: value) {
    case .string: return !isOdd || decodes(value, as: String.self)
    case .number: return (!isOdd && Double(token(value))?.isNormal == true) || decodes(value, as: Double.self)
    default: return true
    }
  }

  private func hasReadableKey(_ member: Node) -> Bool {
    document.dialect.allowsJSON5 || document.keyToken(of: member)?.spelling != .odd
  }

  private func token(_ value: Node) -> String { document.text.string(document.range(of: value)) }

  private func decodes(_ value: Node, as type: (some Decodable).Type) -> Bool {
    let decoder = JSONDecoder()
    decoder.allowsJSON5 = document.dialect.allowsJSON5
    return (try? decoder.decode(type, from: Data(document.text[document.range(of: value)]))) != nil
  }
}
