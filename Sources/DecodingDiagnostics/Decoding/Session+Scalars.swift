import CodascopeBasics
import Foundation
import JSONDocument

// The types that `JSONDecoder` reads itself.
extension Session {
  @inline(__always)
  func plainInteger<Value: FixedWidthInteger>(at node: Node) -> Value? {
    guard document.kind(of: node) == .number, document.spelling(of: node) == .plain else { return nil }
    return document.text.plainInteger(in: document.range(of: node))
  }

  @inline(__always)
  func plainFloat<Value: BinaryFloatingPoint>(at node: Node) -> Value? {
    guard document.kind(of: node) == .number, document.spelling(of: node) != .odd else { return nil }
    return document.text.plainFloat(in: document.range(of: node))
  }

  /// The bytes of a string that has no escapes.
  @inline(__always)
  func plainText(at site: Site) -> Bytes? {
    guard kind(at: site) == .string, document.spelling(of: site.node) == .plain else { return nil }
    let range = document.range(of: site.node)
    return document.text[range.lowerBound + 1..<range.upperBound - 1]
  }

  private func askFoundation<Value: Decodable>(_ type: Value.Type, at node: Node) throws -> Value {
    let token = document.text[document.range(of: node)]
    guard let value = FoundationReader.value(type, token: token, json5: document.dialect.allowsJSON5) else {
      throw unreadable(node)
    }
    return value
  }

  func bool(at site: Site) throws -> Bool {
    let kind = kind(at: site)
    guard kind == .true || kind == .false else { throw unexpectedKind(at: site, wanting: Bool.self) }
    return kind == .true
  }

  func string(at site: Site) throws -> String {
    guard kind(at: site) == .string else { throw unexpectedKind(at: site, wanting: String.self) }
    return document.spelling(of: site.node) == .odd
      ? try askFoundation(String.self, at: site.node) : document.string(at: site.node)
  }

  func integer<Value: FixedWidthInteger & Decodable>(_ type: Value.Type, at site: Site) throws -> Value {
    guard kind(at: site) == .number else { throw unexpectedKind(at: site, wanting: type) }
    return try plainInteger(at: site.node) ?? askFoundation(type, at: site.node)
  }

  func otherInteger<Value: Decodable>(_ type: Value.Type, at site: Site) throws -> Value {
    if type == Int64.self { return reinterpret(try integer(Int64.self, at: site)) }
    if type == Int32.self { return reinterpret(try integer(Int32.self, at: site)) }
    if type == Int16.self { return reinterpret(try integer(Int16.self, at: site)) }
    if type == Int8.self { return reinterpret(try integer(Int8.self, at: site)) }
    if type == UInt.self { return reinterpret(try integer(UInt.self, at: site)) }
    if type == UInt64.self { return reinterpret(try integer(UInt64.self, at: site)) }
    if type == UInt32.self { return reinterpret(try integer(UInt32.self, at: site)) }
    if type == UInt16.self { return reinterpret(try integer(UInt16.self, at: site)) }
    if type == UInt8.self { return reinterpret(try integer(UInt8.self, at: site)) }
    guard kind(at: site) == .number else { throw unexpectedKind(at: site, wanting: type) }
    return try askFoundation(type, at: site.node)
  }

  @inline(__always)
  func float<Value: BinaryFloatingPoint & LosslessStringConvertible & Decodable>(_ type: Value.Type, at site: Site)
    throws -> Value
  {
    guard kind(at: site) == .number else { return try nonConformingFloat(type, at: site) }
    let value: Value = try plainFloat(at: site.node) ?? longFloat(type, at: site.node)
    if value.magnitude >= Value(sign: .plus, exponent: .init(Value.significandBitCount + 1), significand: 1) {
      inquiry?.noteLargeFloat(Double(value), plans.plan(for: type), at: site.node, in: self)
    }
    return value
  }

  /// Foundation and the standard library round alike; they differ only over zeroes and overflow.
  private func longFloat<Value: BinaryFloatingPoint & LosslessStringConvertible & Decodable>(
    _ type: Value.Type, at node: Node
  ) throws -> Value {
    if document.spelling(of: node) != .odd, let value = Value(document.text.string(document.range(of: node))),
      value.isNormal
    {
      return value
    }
    return try askFoundation(type, at: node)
  }

  private func nonConformingFloat<Value: BinaryFloatingPoint>(_ type: Value.Type, at site: Site) throws -> Value {
    if case .convertFromString(let infinity, let negativeInfinity, let nan) = settings.floats,
      let text = plainText(at: site)
    {
      if text.elementsEqual(infinity.utf8) { return .infinity }
      if text.elementsEqual(negativeInfinity.utf8) { return -.infinity }
      if text.elementsEqual(nan.utf8) { return .nan }
    }
    throw unexpectedKind(at: site, wanting: type)
  }

  func decimal(at site: Site) throws -> Decimal {
    guard kind(at: site) == .number else { throw unexpectedKind(at: site, wanting: Decimal.self) }
    let range = document.range(of: site.node)
    if document.spelling(of: site.node) != .odd, range.count < 30,
      !document.text[range].contains(where: \.isExponentMark),
      let value = Decimal(string: document.text.string(range))
    {
      return value
    }
    return try askFoundation(Decimal.self, at: site.node)
  }

  func url(at site: Site) throws -> URL {
    guard kind(at: site) != .null else { throw unexpectedKind(at: site, wanting: URL.self) }
    guard let url = URL(string: try string(at: site)) else { throw corrupted(site, "Invalid URL string.") }
    return url
  }

  func date(_ request: Request) throws -> Date {
    let site = request.site
    guard kind(at: site) != .null else { throw unexpectedKind(at: site, wanting: Date.self) }
    let date: Date
    switch settings.dates {
    case .secondsSince1970: date = Date(timeIntervalSince1970: try float(Double.self, at: site))
    case .millisecondsSince1970: date = Date(timeIntervalSince1970: try float(Double.self, at: site) / 1000)
    case .iso8601:
      guard let parsed = try plainText(at: site)?.plainISO8601Date ?? DateReader.iso8601Date(from: string(at: site))
      else {
        throw corrupted(site, DateReader.iso8601FailureText)
      }
      date = parsed
    case .custom(let decode): date = try decode(decoder(for: request))
    default: date = try dateUnderOtherStrategy(request)
    }
    inquiry?.noteDate(date, at: site.node)
    return date
  }

  /// `.formatted` is not named, as it is a case of its own on Apple platforms only, and later systems may add more.
  private func dateUnderOtherStrategy(_ request: Request) throws -> Date {
    if case .deferredToDate = settings.dates { return try Date(from: decoder(for: request)) }
    let site = request.site
    let decoder = JSONDecoder()
    decoder.dateDecodingStrategy = settings.dates
    let token = Data(try string(at: site).jsonQuoted.utf8)
    guard let date = try? decoder.decode(Date.self, from: token) else {
      throw corrupted(site, DateReader.patternFailureText)
    }
    return date
  }

  func data(_ request: Request) throws -> Data {
    guard kind(at: request.site) != .null else { throw unexpectedKind(at: request.site, wanting: Data.self) }
    switch settings.data {
    case .deferredToData: return try Data(from: decoder(for: request))
    case .custom(let decode): return try decode(decoder(for: request))
    default:
      guard let data = Data(base64Encoded: try string(at: request.site)) else {
        throw corrupted(request.site, "Encountered Data is not valid Base64.")
      }
      return data
    }
  }
}
