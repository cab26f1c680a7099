import CodascopeBasics
import Foundation
import JSONDocument

/// Reads the types that `JSONDecoder` reads itself.
struct ScalarReader {
  let session: Session

  @inline(__always) private var document: Document { session.document }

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
  func plainText(at target: ReadTarget) -> Bytes? {
    guard session.kind(at: target) == .string, document.spelling(of: target.node) == .plain else { return nil }
    let range = document.range(of: target.node)
    return document.text[range.lowerBound + 1..<range.upperBound - 1]
  }

  private func askFoundation<Value: Decodable>(_ type: Value.Type, at node: Node) throws -> Value {
    let token = document.text[document.range(of: node)]
    guard let value = FoundationReader.value(type, token: token, json5: document.dialect.allowsJSON5) else {
      throw session.errors.unreadable(node)
    }
    return value
  }

  func bool(at target: ReadTarget) throws -> Bool {
    let kind = session.kind(at: target)
    guard kind == .true || kind == .false else { throw session.errors.unexpectedKind(at: target, wanting: Bool.self) }
    return kind == .true
  }

  func string(at target: ReadTarget) throws -> String {
    guard session.kind(at: target) == .string else {
      throw session.errors.unexpectedKind(at: target, wanting: String.self)
    }
    return document.spelling(of: target.node) == .odd
      ? try askFoundation(String.self, at: target.node) : document.string(at: target.node)
  }

  func integer<Value: FixedWidthInteger & Decodable>(_ type: Value.Type, at target: ReadTarget) throws -> Value {
    guard session.kind(at: target) == .number else { throw session.errors.unexpectedKind(at: target, wanting: type) }
    return try plainInteger(at: target.node) ?? askFoundation(type, at: target.node)
  }

  func otherInteger<Value: Decodable>(_ type: Value.Type, at target: ReadTarget) throws -> Value {
    if type == Int64.self { return reinterpret(try integer(Int64.self, at: target)) }
    if type == Int32.self { return reinterpret(try integer(Int32.self, at: target)) }
    if type == Int16.self { return reinterpret(try integer(Int16.self, at: target)) }
    if type == Int8.self { return reinterpret(try integer(Int8.self, at: target)) }
    if type == UInt.self { return reinterpret(try integer(UInt.self, at: target)) }
    if type == UInt64.self { return reinterpret(try integer(UInt64.self, at: target)) }
    if type == UInt32.self { return reinterpret(try integer(UInt32.self, at: target)) }
    if type == UInt16.self { return reinterpret(try integer(UInt16.self, at: target)) }
    if type == UInt8.self { return reinterpret(try integer(UInt8.self, at: target)) }
    guard session.kind(at: target) == .number else { throw session.errors.unexpectedKind(at: target, wanting: type) }
    return try askFoundation(type, at: target.node)
  }

  @inline(__always)
  func float<Value: BinaryFloatingPoint & LosslessStringConvertible & Decodable>(
    _ type: Value.Type, at target: ReadTarget
  )
    throws -> Value
  {
    guard session.kind(at: target) == .number else { return try nonConformingFloat(type, at: target) }
    let value: Value = try plainFloat(at: target.node) ?? longFloat(type, at: target.node)
    if value.magnitude >= Value(sign: .plus, exponent: .init(Value.significandBitCount + 1), significand: 1) {
      noteIfRounded(Double(value), as: type, at: target.node)
    }
    return value
  }

  private func noteIfRounded(_ value: Double, as type: Any.Type, at node: Node) {
    guard let recorder = session.recorder, recorder.frame.type?.form != .date, document.spelling(of: node) == .plain,
      String(format: "%.0f", value) != document.text.string(document.range(of: node))
    else { return }
    recorder.noteRounding(to: session.types.info(for: type), at: node, in: session)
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

  private func nonConformingFloat<Value: BinaryFloatingPoint>(_ type: Value.Type, at target: ReadTarget) throws -> Value
  {
    if case .convertFromString(let infinity, let negativeInfinity, let nan) = session.settings.floats,
      let text = plainText(at: target)
    {
      if text.elementsEqual(infinity.utf8) { return .infinity }
      if text.elementsEqual(negativeInfinity.utf8) { return -.infinity }
      if text.elementsEqual(nan.utf8) { return .nan }
    }
    throw session.errors.unexpectedKind(at: target, wanting: type)
  }

  func decimal(at target: ReadTarget) throws -> Decimal {
    guard session.kind(at: target) == .number else {
      throw session.errors.unexpectedKind(at: target, wanting: Decimal.self)
    }
    let range = document.range(of: target.node)
    if document.spelling(of: target.node) != .odd, range.count < 30,
      !document.text[range].contains(where: \.isExponentMark),
      let value = Decimal(string: document.text.string(range))
    {
      return value
    }
    return try askFoundation(Decimal.self, at: target.node)
  }

  func url(at target: ReadTarget) throws -> URL {
    guard session.kind(at: target) != .null else { throw session.errors.unexpectedKind(at: target, wanting: URL.self) }
    guard let url = URL(string: try string(at: target)) else {
      throw session.errors.corrupted(target, "Invalid URL string.")
    }
    return url
  }

  func date(_ request: Request) throws -> Date {
    let target = request.target
    guard session.kind(at: target) != .null else { throw session.errors.unexpectedKind(at: target, wanting: Date.self) }
    let date: Date
    switch session.settings.dates {
    case .secondsSince1970: date = Date(timeIntervalSince1970: try float(Double.self, at: target))
    case .millisecondsSince1970: date = Date(timeIntervalSince1970: try float(Double.self, at: target) / 1000)
    case .iso8601:
      guard let parsed = try plainText(at: target)?.plainISO8601Date ?? DateReader.iso8601Date(from: string(at: target))
      else {
        throw session.errors.corrupted(target, DateReader.iso8601FailureText)
      }
      date = parsed
    case .custom(let decode): date = try decode(session.decoder(for: request))
    default: date = try dateUnderOtherStrategy(request)
    }
    session.recorder?.log.add(.date(target.node, seconds: date.timeIntervalSinceReferenceDate))
    return date
  }

  /// `.formatted` is not named, as it is a case of its own on Apple platforms only, and later systems may add more.
  private func dateUnderOtherStrategy(_ request: Request) throws -> Date {
    if case .deferredToDate = session.settings.dates { return try Date(from: session.decoder(for: request)) }
    let target = request.target
    let decoder = JSONDecoder()
    decoder.dateDecodingStrategy = session.settings.dates
    let token = Data(try string(at: target).jsonQuoted.utf8)
    guard let date = try? decoder.decode(Date.self, from: token) else {
      throw session.errors.corrupted(target, DateReader.patternFailureText)
    }
    return date
  }

  func data(_ request: Request) throws -> Data {
    guard session.kind(at: request.target) != .null else {
      throw session.errors.unexpectedKind(at: request.target, wanting: Data.self)
    }
    switch session.settings.data {
    case .deferredToData: return try Data(from: session.decoder(for: request))
    case .custom(let decode): return try decode(session.decoder(for: request))
    default:
      guard let data = Data(base64Encoded: try string(at: request.target)) else {
        throw session.errors.corrupted(request.target, "Encountered Data is not valid Base64.")
      }
      return data
    }
  }
}
